"""Tiny hand-made models, which find what is red."""

import json

import numpy as np
import onnx
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from onnx import helper, numpy_helper
from PIL import Image

from inference.models import shelf
from inference.models.description import described
from inference.models.detections import Detection, decoded
from inference.models.foreign import open_foreign
from inference.models.metadata import value_of, with_metadata
from inference.models.regions import _merged, _Sighting
from inference.task import Request
from inference.tasks import TASKS
from survey.box import Box
from survey.errors import InputError, SoffitError
from survey.imagery import Picture
from survey.scale import Scale

node = helper.make_node


def write(path, nodes, constants, metadata, side=64):
    tensors = [
        numpy_helper.from_array(np.array(value, np.int64 if name[0] == "#" else np.float32), name)
        for name, value in constants.items()
    ]
    ends = [
        [helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, shape)]
        for name, shape in (("x", [1, 3, side, side]), ("y", None))
    ]
    model = helper.make_model(
        helper.make_graph(nodes, "tiny", *ends, tensors),
        opset_imports=[helper.make_opsetid("", 17)],
        ir_version=9,
    )
    helper.set_model_props(model, metadata)
    onnx.save(model, path)
    return path


def as_json(**values):
    return {key: json.dumps(value) for key, value in values.items()}


def segmenter(path, metadata):
    constants = {"w": np.reshape([40, -40, 0], (1, 3, 1, 1)), "b": [-20]}
    return write(
        path, [node("Conv", ["x", "w", "b"], ["z"]), node("Sigmoid", ["z"], ["y"])], constants, metadata
    )


def green_classifier(path, metadata):
    nodes = [node("ReduceMean", ["x"], ["z"], axes=[2, 3], keepdims=0), node("MatMul", ["z", "w"], ["y"])]
    return write(path, nodes, {"w": [[90, -90], [-90, 90], [0, 0]]}, metadata)


def detector(path, metadata):
    """Ultralytics' layout. It boxes all that is red in the tile."""
    nodes = [node("Conv", ["x", "w", "b"], ["z"]), node("Clip", ["z", "zero", "one"], ["red"])]
    for axis in "xy":
        for end, place in (("last", f"{axis}s"), ("first", f"back_{axis}s")):
            nodes += [
                node("Mul", ["red", place], [f"{place}_red"]),
                node("ReduceMax", [f"{place}_red"], [f"{end}_{axis}"], axes=[2, 3], keepdims=0),
            ]
    nodes += [
        node("ReduceMax", ["red"], ["score"], axes=[2, 3], keepdims=0),
        node("Concat", ["last_x", "last_y", "first_x", "first_y", "score"], ["ends"], axis=1),
        node("Gemm", ["ends", "mix", "shift"], ["row"]),
        node("Reshape", ["row", "#shape"], ["y"]),
    ]
    steps = np.arange(1, 65)
    mix = [[0.5, 0, 1, 0, 0], [0, 0.5, 0, 1, 0], [-0.5, 0, 1, 0, 0], [0, -0.5, 0, 1, 0], [0, 0, 0, 0, 1]]
    constants = {
        "w": np.reshape([40, -40, 0], (1, 3, 1, 1)),
        "b": [-20],
        "zero": 0,
        "one": 1,
        "#shape": [1, 5, 1],
    }
    constants |= {"xs": steps, "ys": steps[:, None], "back_xs": steps[::-1], "back_ys": steps[::-1, None]}
    return write(path, nodes, constants | {"mix": mix, "shift": [32, 32, -64, -64, 0]}, metadata)


def found(model, task, box, size=(300, 200), scale=None):
    rgb = np.full((*size[::-1], 3), 90, np.uint8)
    rgb[box[1] : box[3], box[0] : box[2]] = 255, 0, 0
    with Picture.of_pixels(model.with_name("red.png"), rgb) as picture:
        return TASKS[task].inspect(Request(picture, model_path=model, scale=scale)).findings


@pytest.mark.parametrize("metres_per_pixel", [None, 0.05])
def test_a_deepness_segmenter_outlines_across_tiles(tmp_path, metres_per_pixel):
    metadata = as_json(
        model_type="Segmentor",
        class_names={0: "_background", 1: "Buildings"},
        resolution=10,
        tiles_overlap=10,
    )
    scale = metres_per_pixel and Scale.typed(metres_per_pixel)
    (roof,) = found(segmenter(tmp_path / "m.onnx", metadata), "buildings", (40, 30, 260, 150), scale=scale)
    assert roof.predicted == ("building",) and roof.geometry.equals(shapely.box(40, 30, 260, 150))


@pytest.mark.parametrize(
    ("box", "size"),
    [
        ((10, 8, 40, 30), (64, 48)),
        ((50, 50, 66, 62), (300, 200)),
        ((40, 30, 200, 150), (300, 200)),
        ((40, 30, 200, 150), (900, 200)),
    ],
)
def test_an_ultralytics_detector_finds_each_thing_once(tmp_path, box, size):
    model = detector(tmp_path / "m.onnx", {"task": "detect", "names": "{0: 'Pothole'}", "imgsz": "[64, 64]"})
    (hole,) = found(model, "road", box, size)
    assert hole.predicted == ("pothole",) and hole.geometry.bounds == pytest.approx(box, abs=5)


def test_parts_seen_at_two_zooms_are_joined():
    def part(x0, x1, zoom, tile):
        return _Sighting(Detection(shapely.box(x0, 10, x1, 30), 0.9, 0, is_box=True), zoom, tile, is_cut=True)

    (whole,) = _merged([part(60, 128, 1, Box(0, 0, 128, 64)), part(100, 200, 0.25, Box(25, 0, 64, 16))])
    assert whole.shape.bounds == pytest.approx((60, 10, 200, 30))


@pytest.mark.parametrize(
    ("values", "output"),
    [
        ({"task": "detect"}, np.transpose([[20, 30, 10, 20, 0.1, 0.8], [21, 30, 10, 20, 0, 0.7]])),
        ({"task": "detect", "end2end": True}, [[15, 20, 25, 40, 0.8, 1], [0, 0, 9, 9, 0.1, 0]]),
        ({"task": "obb"}, np.transpose([[20, 30, 20, 10, 0.1, 0.8, np.pi / 2]])),
        ({"model_type": "Detector"}, [[20, 30, 10, 20, 0.8, 0, 1], [50, 50, 9, 9, 0.1, 1, 0]]),
        ({"model_type": "Detector", "det_type": "YOLO_v6"}, [[20, 30, 10, 20, 0, 0, 0.8]]),
    ],
)
def test_each_yolo_layout(values, output):
    ((one,), is_capped) = decoded([np.array(output)], described({**values, "names": ["a", "b"]}, (64, 64)))
    assert (one.shape.bounds, one.confidence, one.class_index) == (pytest.approx((15, 20, 25, 40)), 0.8, 1)
    assert not is_capped


@pytest.mark.parametrize(
    ("metadata", "cause"),
    [
        ({}, "does not say what it finds"),
        (as_json(model_type="Segmentor", class_names=["a", "b", "c"]), "gives 1 classes, but 3 are named"),
        (as_json(model_type="Classifier", class_names=["a"]), "not that of a classifier"),
        (as_json(model_type="Detector", class_names=["a"]), "not a YOLO detector's"),
        (as_json(model_type="Regressor", class_names=["a"]), "is a Regressor model"),
        (
            as_json(model_type="Segmentor", class_names=["a"], standardization_std=0),
            "standardization_std must",
        ),
        ({"task": "pose", "names": "{0: 'person'}"}, "is a pose model"),
        ({"task": "semantic", "names": "{0: open('ran', 'w').name}"}, "class names are not a list"),
    ],
)
def test_a_wrong_model_is_refused_and_its_metadata_never_run(tmp_path, monkeypatch, metadata, cause):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=cause):
        open_foreign(segmenter(tmp_path / "m.onnx", metadata))
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("kept", [0, 100])
def test_a_damaged_file_is_refused(tmp_path, kept):
    path = segmenter(tmp_path / "m.onnx", {})
    path.write_bytes(path.read_bytes()[:kept])
    with pytest.raises(InputError, match="damaged or cut short"):
        open_foreign(path)


@given(st.dictionaries(st.text(min_size=1), st.text() | st.integers() | st.just("long" * 9000)))
def test_appended_metadata_reads_back(values):
    model = onnx.load_from_string(with_metadata(b"", values))
    assert {entry.key: value_of(entry.value) for entry in model.metadata_props} == values


def test_a_survey_can_only_point_into_the_list():
    with pytest.raises(SoffitError, match="not in your list"):
        shelf.chosen_path({"model": {"name": "Theirs", "sha256": "../../theirs"}})


def test_a_plain_classifier_is_described_listed_and_used(user, tmp_path, mossy_walls):
    with Image.open(mossy_walls[0]) as wall:
        wall.crop((0, 0, 700, 600)).save(tmp_path / "wall.png")
    user.drop(tmp_path / "wall.png")
    user.choose("models")
    listed = user.dialog
    with user.answering(green_classifier(tmp_path / "plain.onnx", {})):
        user.click(listed.add)
    user.type(user.dialog.classes, "intact, moss, lichen")
    user.confirm()
    assert "gives 2 classes, but 3 are named" in user.dialog.problem.text()
    user.type(user.dialog.name, "<b>Green")
    user.type(user.dialog.classes, "Background; Moss")
    user.confirm()
    assert "<b>Green" in listed.page.toPlainText() and "Background, Moss" in listed.page.toPlainText()
    listed.use.click()
    user.wait()
    user.press("F5")
    table = user.findings
    rgb = user.session.picture.read(user.session.picture.box).rgb
    for brick in table.in_rows(table.is_unit):
        red, green, _ = rgb[Box.around(*brick.geometry.bounds).slices_in(Box(0, 0, 700, 600))].mean((0, 1))
        assert abs(red - green) < 2 or brick.main_class == ("moss" if green > red else "intact")
    assert set(table.main_classes[table.is_unit]) == {"intact", "moss"}
    assert user.session.shown.input.model["name"] == "<b>Green"
    assert user.session.shown.legend["moss"].label == "Moss"
