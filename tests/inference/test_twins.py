"""Integer twins, on the generated samples."""

import cv2
import numpy as np
import onnx
import pytest

from inference.models.metadata import with_metadata
from inference.runtime import Model
from inference.twins import bundled_models, for_cpu, twin_path
from resources import RESOURCES
from survey.video.reader import open_input
from training.integer.calibration import calibrate
from training.integer.graph import twin_of
from training.integer.layers import layers_of

each_model = pytest.mark.parametrize("path", bundled_models(), ids=lambda path: path.stem)


def sample_for(path):
    sample = min((RESOURCES / "samples").glob(f"generated-{path.stem.partition('-')[0]}.*"))
    with open_input(sample) as picture:
        return cv2.resize(picture.thumbnail(640), (448, 320), interpolation=cv2.INTER_AREA)


def without_twin(path, tmp_path):
    """Metadata in front makes it another file."""
    (own := tmp_path / "own.onnx").write_bytes(with_metadata(b"", {"note": 1}) + path.read_bytes())
    return own


def test_each_bundled_model_has_its_twin_and_no_other_is_left():
    wanted = {twin_path(path, path.read_bytes()) for path in bundled_models()}
    assert set((RESOURCES / "models").glob("*.int8")) == wanted


@each_model
def test_a_bundled_twin_gives_nearly_what_its_model_gives(path, tmp_path):
    rgb = sample_for(path)
    twin, exact = Model(path).predict(rgb), Model(without_twin(path, tmp_path)).predict(rgb)
    assert 0 < np.abs(twin - exact).mean() < 0.015
    assert ((twin > 0.5) == (exact > 0.5)).mean() > 0.985


@each_model
def test_a_twin_is_written_from_any_of_the_networks(path, tmp_path):
    own, rgb = without_twin(path, tmp_path), sample_for(path)
    planes, maps = Model(own).predict_with_maps(rgb)
    layers = layers_of(model := onnx.load(own))
    calibrate(model, layers, cv2.dnn.blobFromImage(rgb, 1 / 255))
    twin_path(own, own.read_bytes()).write_bytes(twin_of(model, layers))
    twin_planes, twin_maps = Model(own).predict_with_maps(rgb)
    assert 0 < np.abs(twin_planes - planes).mean() < 0.02
    assert np.linalg.norm(twin_maps - maps) <= 0.2 * np.linalg.norm(maps)


def test_a_taught_model_keeps_the_twin_and_its_own_name(tmp_path):
    path = RESOURCES / "models" / "wall.onnx"
    (taught := tmp_path / "taught.onnx").write_bytes(with_metadata(path.read_bytes(), {"name": "Mine"}))
    assert Model(taught).identity["name"] == "Mine"
    assert np.array_equal(Model(taught).predict(sample_for(path)), Model(path).predict(sample_for(path)))


def test_a_twin_never_stands_in_for_other_weights():
    path = RESOURCES / "models" / "wall.onnx"
    retrained = bytearray(path.read_bytes())
    retrained[len(retrained) // 2] ^= 1
    assert for_cpu(path, bytes(retrained)) == retrained
