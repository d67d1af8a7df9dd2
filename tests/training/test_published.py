import pickle

import numpy as np
import pytest
from PIL import Image

from app.cli import exit_status
from inference.models.dense_crf import refined
from inference.models.foreign import open_foreign
from training.dice import Dice
from training.published.labelled import crop_lessons, tile_lessons
from training.run import Run


@pytest.fixture
def torch():
    return pytest.importorskip("torch")


def stripes(seed, upright):
    rng = np.random.default_rng(seed)
    rgb = rng.integers(100, 160, (150, 150, 3), np.uint8)
    rgb[1::6] = 20
    return np.ascontiguousarray(rgb.transpose(1, 0, 2)) if upright else rgb


@pytest.fixture
def folder(tmp_path):
    for upright, name in enumerate(("transverse_crack", "longitudinal_crack")):
        (tmp_path / "data" / name).mkdir(parents=True)
        for seed in range(12):
            Image.fromarray(stripes(seed + 20 * upright, upright)).save(
                tmp_path / "data" / name / f"{seed}.png"
            )
    return tmp_path / "data"


def test_samplers_reach_workers_that_are_not_forked(folder, tmp_path):
    run = Run(folder, tmp_path / "run", minutes=1)
    for lessons in (crop_lessons(run, "road", 32, None), tile_lessons(run, 32)):
        arrived = pickle.loads(pickle.dumps(lessons.sampler))
        assert np.array_equal(arrived(Dice(0)), lessons.sampler(Dice(0)))


def test_the_layers_are_the_published_ones(torch):
    from training.published import networks

    def convolutions(network):
        return [layer for layer in network.modules() if isinstance(layer, torch.nn.Conv2d)]

    with torch.device("meta"):
        for filters, third in ((64, 18_496), (128, 36_992)):
            layers = convolutions(networks.vgg(5, filters))
            assert [layer.weight.numel() + layer.bias.numel() for layer in layers] == [896, 9_248, third]
        shapes = [(layer.out_channels, layer.kernel_size[0]) for layer in convolutions(networks.alexnet(5))]
    assert shapes == [(96, 11), (256, 5), (384, 3), (384, 3), (256, 3)]


@pytest.mark.parametrize("name", ["small-vgg", "svm-rbf"])
def test_a_published_classifier_learns_from_class_folders_and_loads(torch, folder, tmp_path, name):
    pytest.importorskip("sklearn")
    options = ["--data", str(folder), "--out", str(tmp_path / "run"), "--steps", "30", "--pool-size", "32"]
    assert exit_status(["train", name, *options, "--workers", "0"]) == 0
    model = open_foreign(tmp_path / "run" / f"{name}.onnx")
    found = model.classify([stripes(99, upright) for upright in (True, False)]).argmax(axis=1)
    assert [model.description.classes[index] for index in found] == ["longitudinal_crack", "transverse_crack"]


@pytest.mark.parametrize("kernel", ["rbf", "poly", "sigmoid"])
def test_the_kernel_network_gives_scikit_learns_margins(torch, kernel):
    pytest.importorskip("sklearn")
    from training.published.svm import Features, KernelMachine

    rgb = torch.rand(12, 3, 150, 150, generator=torch.Generator().manual_seed(0))
    features = Features()(rgb)
    machine = KernelMachine(kernel, features, np.arange(12) % 3)
    standard = ((features - features.mean(0)) / (features.std(0) + 1e-3)).numpy()
    assert machine(rgb).numpy() == pytest.approx(machine.machines.decision_function(standard), abs=1e-3)


def test_the_crf_pulls_a_vague_outline_onto_the_roof():
    pytest.importorskip("pydensecrf")
    rgb, planes = np.zeros((40, 40, 3), np.uint8), np.full((1, 40, 40), 0.1, np.float32)
    rgb[:, :20], planes[..., :17], planes[..., 17:23] = 200, 0.9, 0.55
    assert ((refined(planes, rgb)[0] > 0.5) == (rgb[..., 0] > 0)).all()
