import json

import numpy as np
import pytest
import shapely

from inference.runtime import cpu_session, load_model
from inference.task import Request
from inference.tasks import TASKS
from inference.tiling import View
from resources import RESOURCES
from survey.box import Box
from survey.imagery import Picture, open_picture
from survey.legend import bundled_legend
from survey.library import Entry, Example, Mark
from tests.library.conftest import photo
from training.dice import Dice
from training.tuning.patches import Patch, training_sample
from training.tuning.targets import Meanings, Targets


def labels(tmp_path, task, *marks, covers=(), added=()):
    meanings = Meanings(task, bundled_legend(task), load_model(task), added)
    with Picture.of_pixels(tmp_path, photo(1)) as picture:
        planes = Targets(meanings, Entry(0, tmp_path, marks, covers=covers), View(picture, 1)).labels(
            picture.box
        )
    return dict(zip(meanings.planes, planes, strict=True))


def test_a_reviewed_brick_says_nothing_beyond_its_face(tmp_path):
    classes = ("wall/moss", "wall/Spalling/deep")
    marks = (Mark(label, shapely.box(0, 0, 100, 40), is_unit=True) for label in classes)
    planes = labels(tmp_path, "wall", *marks, added=["moss"])
    assert (planes["moss"][20, 50], planes["crack"][20, 50]) == (1, 0)
    assert (planes["spalling"] == 1).sum() >= 0.3 * 4000 and not (planes["spalling"] == 0).any()
    assert all((plane[41:] == 255).all() for plane in planes.values())


def test_a_set_of_masks_labels_only_its_own_classes(tmp_path):
    planes = labels(tmp_path, "road", Mark("pothole", shapely.box(0, 0, 50, 20)), covers=("pothole",))
    assert planes["pothole"].sum() == 1000 and (planes["crack"] == 255).all()


def test_a_rare_class_is_drawn_as_often_as_a_common_one():
    patches = {"rare": [Patch.of(np.ones((4, 192, 192), np.uint8))]}
    patches["common"] = [Patch.of(np.zeros((4, 192, 192), np.uint8))] * 50
    assert 80 < sum(int(training_sample(Dice(n), patches)[3, 0, 0]) for n in range(200)) < 120


def test_without_pytorch_the_command_says_how_to_add_it(soffit, monkeypatch, tmp_path):
    monkeypatch.setattr("training.methods.find_spec", lambda name: None)
    status, said = soffit("train", "wall", "--out", tmp_path)
    assert status == 1 and '".[train]"' in said


@pytest.mark.parametrize("task", TASKS)
def test_a_bundled_file_becomes_the_same_network(task):
    torch = pytest.importorskip("torch")
    from training.tuning.graph import TunableNet

    rgb, model = photo(1, 96, 64), load_model(task)
    batch = torch.from_numpy(rgb).permute(2, 0, 1)[None] / 255
    exact = cpu_session(model.path.read_bytes()).run(None, {"rgb": batch.numpy()})[0]
    assert np.allclose(TunableNet(model.path, ["new"])(batch)[:, :-1].sigmoid().detach(), exact, atol=1e-3)


def test_a_library_with_a_new_class_trains_resumes_and_runs(library, soffit, tmp_path):
    pytest.importorskip("torch")
    with open_picture(RESOURCES / "samples/generated-wall.jpg") as sample:
        rgb = sample.crop(Box(0, 0, 900, 600), 450)
    library.add(Example(rgb, [Mark("wall/moss", shapely.box(100, 100, 210, 135), is_unit=True)], "a"))
    train = "train", "wall", "--data", library.folder, "--out", tmp_path / "run", "--workers", 0
    assert soffit(*train, "--steps", 1)[0] == 0
    assert "--resume" in soffit(*train, "--steps", 2)[1]
    status, said = soffit(*train, "--steps", 2, "--resume")
    assert status == 0
    assert {json.loads(line)["steps"] for line in said.splitlines() if line.startswith("{")} == {2}
    model = tmp_path / "run/wall.onnx"
    assert load_model("wall", model).metadata["added_classes"] == ["moss"]
    with Picture.of_pixels(tmp_path, rgb) as picture:
        assert len(TASKS["wall"].inspect(Request(picture, model_path=model)).findings) > 10


def test_the_same_seed_and_steps_give_the_same_model(library, soffit, tmp_path):
    pytest.importorskip("torch")
    library.add(Example(photo(1), [Mark("road/pothole", shapely.box(20, 20, 90, 60))], "a"))

    def trained(name, seed):
        options = "--steps", 3, "--seed", seed, "--workers", 0
        assert soffit("train", "road", "--data", library.folder, "--out", tmp_path / name, *options)[0] == 0
        return (tmp_path / name / "road.onnx").read_bytes()

    assert trained("first", 1) == trained("again", 1) != trained("other", 2)
