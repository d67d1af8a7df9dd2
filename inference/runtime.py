"""Self-describing ONNX models, on CUDA where it really loads."""

import hashlib
import json
import os
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from inference import gpu
from inference.twins import for_cpu
from resources import RESOURCES
from survey.errors import InputError

STRIDE_PX = 32  # A network's input sides are multiples of this.
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
WORKERS = min(CORES, 4)  # Tiles in hand at once; more would cost memory, so further cores share each tile.
Planes = NDArray[np.float32]


class Model:
    """Thread-safe."""

    _planes_output = 0

    def __init__(self, path: Path, content: bytes | None = None) -> None:
        try:
            content = content or path.read_bytes()
            self._session = cpu_session(for_cpu(path, content))
            described = self._session.get_modelmeta().custom_metadata_map
            self.metadata: Mapping[str, Any] = {key: json.loads(value) for key, value in described.items()}
            self.planes = list(self.metadata["class_names"].values())
        except Exception as error:  # The runtime's errors share no narrower base.
            cause = error.strerror if isinstance(error, OSError) else "not an ONNX model that Soffit can read"
            raise InputError(path, str(cause), "Choose a model made by Soffit's training.") from error
        self.path = path.absolute()
        self._input = self._session.get_inputs()[0].name
        self._takes_bytes = self._session.get_inputs()[0].type == "tensor(uint8)"
        self._on_gpu = gpu.GpuModel(content)
        self.identity = {
            "name": str(self.metadata.get("name", path.stem)),
            "version": str(self.metadata.get("version", "")),
            "sha256": hashlib.sha256(content).hexdigest(),
        }

    def __reduce__(self) -> tuple[Any, tuple[Path]]:
        """It travels as its path. Another machine's bundled models may lie elsewhere."""
        is_bundled = self.path.is_relative_to(RESOURCES)
        return _arrived, (self.path.relative_to(RESOURCES) if is_bundled else self.path,)

    def predict(self, rgb: NDArray[np.uint8]) -> Planes:
        """Probabilities, planes first, covering the picture at the network's own output resolution."""
        return self.predict_with_maps(rgb)[0]

    @cached_property
    def feature_count(self) -> int:
        return self.predict_with_maps(np.zeros((STRIDE_PX, STRIDE_PX, 3), np.uint8))[1].shape[2]

    def predict_with_maps(self, rgb: NDArray[np.uint8]) -> tuple[Planes, Planes]:
        """Also the inner maps that Teach learns from, channels last. Some models have none."""
        height, width = rgb.shape[:2]
        below, beside = -height % STRIDE_PX, -width % STRIDE_PX
        padded = cv2.copyMakeBorder(rgb, 0, below, 0, beside, cv2.BORDER_REFLECT) if below or beside else rgb
        outputs = self._on_gpu.run((1, 3, *padded.shape[:2]), partial(_as_floats, padded))
        if not outputs:
            batch = padded[None] if self._takes_bytes else _as_floats(padded)
            outputs = self._session.run(None, {self._input: batch})
        planes = outputs[self._planes_output][0]
        maps = outputs[1][0] if self.metadata.get("teachable") else np.empty((1, 1, 0), np.float32)
        cell_px = padded.shape[0] // planes.shape[1]
        return planes[:, : -(-height // cell_px), : -(-width // cell_px)], maps


def _as_floats(rgb: NDArray[np.uint8]) -> NDArray[np.float32]:
    batch = np.empty((1, 3, *rgb.shape[:2]), np.float32)
    for band, plane in zip(cv2.split(rgb), batch[0], strict=True):
        np.multiply(band, np.float32(1 / 255), out=plane)
    return batch


def load_model(name: str, path: Path | None = None, planes: Sequence[str] | None = None) -> Model:
    """The bundled model of this name, or the user's file in its place, which must give these planes."""
    path = path or RESOURCES / "models" / f"{name}.onnx"
    model = _loaded(path, path.stat().st_mtime_ns if path.exists() else 0)
    if planes is not None and model.planes != list(planes):
        raise InputError(path, f"not a {name} model", f"Choose one that gives {', '.join(planes)}.")
    return model


def _arrived(path: Path) -> Model:
    return load_model(path.stem, RESOURCES / path)


def provider_in_use() -> tuple[str, str]:
    """CUDA and the card's name, or CPU and the reason. The first call may take seconds."""
    try:
        return "CUDA", gpu.prove(RESOURCES / "models" / "wall-screen.onnx")
    except gpu.NoGpuError as reason:
        return "CPU", str(reason)


@lru_cache(maxsize=8)
def _loaded(path: Path, _changed_ns: int) -> Model:
    return Model(path)


def cpu_session(content: bytes) -> Any:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = max(1, CORES // WORKERS)
    options.enable_mem_pattern = False  # Tiles come in many sizes, and each pattern would be kept.
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(content, options, providers=["CPUExecutionProvider"])
