"""Opening, checking and calling a model that was not made for one of Soffit's own pipelines."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from inference import gpu
from inference.models.description import ULTRALYTICS_ROLES, Role, described
from inference.models.detections import Detections, decoded
from inference.models.metadata import value_of
from inference.runtime import Planes, cpu_session
from survey.errors import InputError

Pixels = NDArray[np.uint8]
_TYPES = {"tensor(float)": np.float32, "tensor(float16)": np.float16, "tensor(uint8)": np.uint8}
_EXPORT_AGAIN = "Export it again as one ONNX file."
_DESCRIBE = "Describe it in the window, under Tools > Models."


class UndescribedError(InputError):
    """The model may be sound, but it does not say what it is or names other classes than it gives."""

    def __init__(self, path: Path, cause: str, guess: Mapping[str, Any]) -> None:
        super().__init__(path, cause, _DESCRIBE)
        self.cause, self.guess = cause, guess


class Graph:
    """Any ONNX file that takes one picture. Thread-safe."""

    def __init__(self, path: Path, content: bytes) -> None:
        self.path = path
        try:
            self._session = cpu_session(content)
            self.metadata = dict(self._session.get_modelmeta().custom_metadata_map)
        except Exception as error:  # The runtime's errors share no narrower base.
            raise InputError(path, _why_unreadable(path, error), _EXPORT_AGAIN) from error
        self.values = {key: value_of(text) for key, text in self.metadata.items()}
        self._on_gpu = gpu.GpuModel(content)
        self.identity = {
            "name": str(self.values.get("name", path.stem))[:100],
            "version": str(self.values.get("version", ""))[:100],
            "sha256": sha256(content).hexdigest(),
        }
        inputs = self._session.get_inputs()
        shape = [side if isinstance(side, int) and side > 0 else 0 for one in inputs for side in one.shape]
        if len(inputs) != 1 or len(shape) != 4 or inputs[0].type not in _TYPES or not {1, 3} & {*shape[1::2]}:
            cause = "its input is not one colour or grey picture"
            raise InputError(path, cause, "Choose a model that takes [batch, 3, height, width].")
        self._input, self._batch_size = inputs[0], max(shape[0], 1)
        self._bands_last = shape[1] not in (1, 3)
        self._bands, height, width = (shape[3], *shape[1:3]) if self._bands_last else shape[1:]
        self.fixed_size_px = (width, height) if width and height else None
        self.takes_bytes = inputs[0].type == "tensor(uint8)"

    @property
    def is_soffits(self) -> bool:
        """Ultralytics has a task too, but not in JSON."""
        return self.metadata.get("task", "").startswith('"') and "class_names" in self.metadata

    def run(self, picture: np.ndarray) -> list[np.ndarray]:
        """From height x width x 3 to each output, without its batch."""
        if self._bands == 1:
            picture = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)[..., None]
        batch = np.stack([picture if self._bands_last else picture.transpose(2, 0, 1)] * self._batch_size)
        batch = np.ascontiguousarray(batch, _TYPES[self._input.type])
        try:
            outputs = self._on_gpu.run(batch.shape, lambda: batch)
            outputs = outputs or self._session.run(None, {self._input.name: batch})
            return [np.asarray(output, np.float32)[0] for output in outputs]
        except Exception as error:  # As above.
            cause = (
                f"it fails on a picture of {picture.shape[1]} × {picture.shape[0]} px ({str(error)[-160:]})"
            )
            raise UndescribedError(self.path, cause, self.guess(probe=False)) from error

    def guess(self, probe: bool = True) -> dict[str, Any]:
        """Metadata to start the user's description from."""
        size_px = self.fixed_size_px or (224, 224)
        guess: dict[str, Any] = {"tile_size": size_px[0], "is_fixed": bool(self.fixed_size_px)}
        if role := ULTRALYTICS_ROLES.get(self.metadata.get("task", "")):
            guess["model_type"] = role
        elif probe and max(size_px) <= 4096:
            output = self.run(np.zeros((*size_px[::-1], 3), np.float32))[0]
            is_flat = output.size == max(output.shape, default=1)
            guess["model_type"] = Role.CLASSIFIER if is_flat else Role.SEGMENTER
            guess["count"] = output.size if is_flat else min(output.shape) if output.ndim == 3 else 1
        return guess | {key: value for key, value in self.values.items() if key not in ("count", "is_fixed")}


class Foreign:
    def __init__(self, graph: Graph) -> None:
        self._graph, self.metadata, self.identity = graph, graph.metadata, graph.identity
        if not {"class_names", "names"} & {*graph.values} or not {"model_type", "names"} & {*graph.values}:
            raise UndescribedError(graph.path, "it does not say what it finds", graph.guess())
        try:
            self.description = described(graph.values, graph.fixed_size_px)
        except ValueError as error:
            raise InputError(
                graph.path, str(error), "Correct its metadata, or choose another model."
            ) from error
        blank = np.full((*self.description.size_px[::-1], 3), 114, np.uint8)
        trials = {Role.CLASSIFIER: self._classified, Role.SEGMENTER: self.segment, Role.DETECTOR: self.detect}
        trials[self.description.kind](blank)  # A wrong model is refused now, not an hour into a batch.

    def __reduce__(self) -> tuple[Any, tuple[Path]]:
        """It travels to a cluster's workers as its path."""
        return open_foreign, (self._graph.path.absolute(),)

    def classify(self, crops: Sequence[Pixels]) -> Planes:
        """For each crop, of any size, the probability of each class."""
        return np.array([self._classified(crop) for crop in crops], np.float32)

    def segment(self, rgb: Pixels) -> Planes:
        """A plane of probabilities for each class, of the picture's size."""
        planes, count = self._outputs(rgb)[0], len(self.description.classes)
        if planes.ndim == 2 and count > 2:  # Already the winning class of each pixel.
            planes = (planes == np.arange(count)[:, None, None]).astype(np.float32)
        planes = planes[None] if planes.ndim == 2 else planes
        if planes.ndim == 3 and len(planes) not in (1, count) and planes.shape[2] < len(planes):
            planes = planes.transpose(2, 0, 1)
        planes = self._probabilities(planes, 3)
        return np.stack([cv2.resize(plane, rgb.shape[1::-1]) for plane in planes])

    def detect(self, rgb: Pixels) -> Detections:
        try:
            return decoded(self._outputs(rgb), self.description)
        except ValueError as error:
            raise InputError(self._graph.path, str(error), "Check its class names and det_type.") from error

    def _classified(self, crop: Pixels) -> Planes:
        if self.description.crop == "centre":
            y, x = ((side - min(crop.shape[:2])) // 2 for side in crop.shape[:2])
            crop = crop[y : len(crop) - y, x : crop.shape[1] - x]
        scores = self._outputs(crop)[0]
        return self._probabilities(
            scores.ravel() if scores.size == max(scores.shape, default=1) else scores, 1
        )

    def _outputs(self, rgb: Pixels) -> list[np.ndarray]:
        wanted = self.description
        shrinks = rgb.shape[1] > wanted.size_px[0] and rgb.shape[0] > wanted.size_px[1]
        method = cv2.INTER_AREA if shrinks else cv2.INTER_LINEAR
        picture: np.ndarray = cv2.resize(rgb, wanted.size_px, interpolation=method)
        picture = np.ascontiguousarray(picture[..., ::-1]) if wanted.is_bgr else picture
        if not self._graph.takes_bytes:
            mean, spread = np.array([wanted.mean, wanted.spread], np.float32)
            picture = (picture / np.float32(255) - mean) / spread
        outputs = self._graph.run(picture)
        if not np.isfinite(outputs[0]).all():
            raise InputError(self._graph.path, "it gives values that are not numbers", _EXPORT_AGAIN)
        return outputs

    def _probabilities(self, scores: Planes, dimensions: int) -> Planes:
        """One score for two classes is that of the second."""
        kind, count = self.description.kind, len(self.description.classes)
        if scores.ndim != dimensions:
            cause = f"its output of shape {list(scores.shape)} is not that of a {kind.name.lower()}"
            raise UndescribedError(self._graph.path, cause, self._graph.guess(probe=False))
        if len(scores) != count and (len(scores), count) != (1, 2):
            cause = f"it gives {len(scores)} classes, but {count} are named"
            raise UndescribedError(self._graph.path, cause, self._graph.guess(probe=False))
        if self.description.gives_logits or scores.min() < -1e-3 or scores.max() > 1 + 1e-3:
            logits = np.concatenate([0 * scores, scores]) if len(scores) == 1 else scores
            odds = np.exp(logits - logits.max(axis=0))
            scores = (odds / odds.sum(axis=0))[-len(scores) :]
        return (scores if len(scores) == count else np.concatenate([1 - scores, scores])).clip(0, 1)


def read_model(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(path, f"cannot be read: {error.strerror}", "Check the path.") from error


def open_foreign(path: Path) -> Foreign | None:
    """None for a model of Soffit's own."""
    return _opened(path, path.stat().st_mtime_ns if path.exists() else 0)


@lru_cache(maxsize=2)
def _opened(path: Path, _changed_ns: int) -> Foreign | None:
    graph = Graph(path, read_model(path))
    return None if graph.is_soffits else Foreign(graph)


def _why_unreadable(path: Path, error: Exception) -> str:
    if path.suffix.lower() in (".pt", ".pth"):
        return "it is a PyTorch file, not ONNX"
    if "external" in str(error).lower() or path.with_name(f"{path.name}.data").exists():
        return "its weights are in a separate file"
    if "protobuf" in str(error).lower() or "No graph" in str(error):
        return "it is not an ONNX model, or it is damaged or cut short"
    return f"ONNX Runtime cannot load it ({str(error)[-160:]})"
