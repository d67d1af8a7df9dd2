"""CUDA, where it really loads. Whatever goes wrong here, the caller still has the CPU."""

import ctypes
import io
import logging
import os
from collections import Counter
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import cache
from math import prod
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from survey.folders import keep_traceback, log_file

Batch = NDArray[np.float32]
_PROVIDER = "CUDAExecutionProvider"
_OPTIONS = {"cudnn_conv_algo_search": "HEURISTIC", "use_tf32": 0, "arena_extend_strategy": "kSameAsRequested"}
_LEAST_CUDA = 13_000
_WORTH_PLANNING_PX = 8_000_000  # The CPU does about this much in the time that planning takes.
_LEAST_PX = 210_000
_MOST_SHAPES = 24
_log = logging.getLogger(__name__)
_starting = Lock()
_failure = ""


class NoGpuError(Exception):
    """Its text says why."""


class GpuModel:
    """Thread-safe.

    cuDNN takes about a second to plan each new shape of input, in which the CPU would do several tiles. So
    the GPU gets only large inputs, of a shape that keeps coming. See "Speed" in docs/install.md.
    """

    def __init__(self, content: bytes) -> None:
        self._content = content
        self._turn = Lock()  # Runs side by side would each take their own memory.
        self._is_planning = False
        self._session: Any
        self._forget()

    def run(self, shape: tuple[int, ...], batch: Callable[[], Batch]) -> list[Batch] | None:
        """None if the CPU is to do it, and then the batch is not made."""
        if prod(shape) // 3 < _LEAST_PX or self._is_planning:
            return None
        with self._turn:
            try:
                if not _failure:
                    return self._run_if_worth_it(shape, batch)
            except Exception as error:  # noqa: BLE001 - the runtime's errors share no narrower base.
                give_up(error)
            finally:
                self._is_planning = False
            self._forget()
        return None

    def _run_if_worth_it(self, shape: tuple[int, ...], batch: Callable[[], Batch]) -> list[Batch] | None:
        self._seen_px[shape] += prod(shape) // 3
        if self._seen_px[shape] < _WORTH_PLANNING_PX:
            return None
        if shape not in self._planned:
            self._is_planning = True  # Meanwhile other threads go on with the CPU.
            if len(self._planned) == _MOST_SHAPES:
                self._forget()
            self._session = self._session or _session(self._content)
            self._planned.add(shape)
        return _run(self._session, batch())

    def _forget(self) -> None:
        """Gives the GPU's memory back."""
        self._session = None
        self._planned: set[tuple[int, ...]] = set()
        self._seen_px: Counter[tuple[int, ...]] = Counter()


def _run(session: Any, batch: Batch) -> list[Batch]:
    return session.run(None, {session.get_inputs()[0].name: batch})


def prove(model: Path) -> str:
    """Runs a model on the GPU and gives the card's name."""
    if not _failure:
        try:
            with _starting:
                _card()
            _run(_session(model.read_bytes()), np.zeros((1, 3, 64, 64), np.float32))
        except Exception as error:  # noqa: BLE001 - as above.
            give_up(error)
    if _failure:
        raise NoGpuError(_failure)
    return _card()


def give_up(error: Exception) -> None:
    """For the rest of this process: CUDA cannot be relied on after an error."""
    global _failure
    if isinstance(error, NoGpuError):
        _failure = str(error)
    elif not _failure:
        _failure = f"The GPU failed or ran out of memory, and the CPU took over. See {log_file()}."
        keep_traceback(error)
        _log.warning(_failure)


def failure() -> str:
    """Why the GPU was given up, if it was. Answers at once."""
    return _failure


def _session(content: bytes) -> Any:
    import onnxruntime

    with _starting:
        _card()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    session = onnxruntime.InferenceSession(content, options, [(_PROVIDER, _OPTIONS)], enable_fallback=0)
    if _PROVIDER not in session.get_providers():
        raise NoGpuError("ONNX Runtime could not start CUDA.")
    return session


@cache
def _card() -> str:
    """Loads CUDA's libraries. The GPU build lists CUDA on every machine, so the driver is asked first."""
    import onnxruntime

    if os.environ.get("SOFFIT_DEVICE", "").strip().lower() == "cpu":
        raise NoGpuError("SOFFIT_DEVICE is set to cpu.")
    name = _ask_driver()
    if _PROVIDER not in onnxruntime.get_available_providers():
        raise NoGpuError(f"The {name} needs Soffit's CUDA edition.")
    onnxruntime.set_default_logger_severity(4)
    with redirect_stdout(io.StringIO()) as complaints:  # It prints its failures, and raises none.
        onnxruntime.preload_dlls()
    if "Failed" in complaints.getvalue():
        keep_traceback(OSError(complaints.getvalue()))
        raise NoGpuError(f"The {name} needs CUDA's libraries: install the CUDA edition or the `cuda` extra.")
    return name


def _ask_driver() -> str:
    try:
        driver = ctypes.CDLL("nvcuda.dll" if os.name == "nt" else "libcuda.so.1")
    except OSError as error:
        raise NoGpuError("There is no NVIDIA driver.") from error
    name, version = ctypes.create_string_buffer(256), ctypes.c_int()
    if driver.cuInit(0) or driver.cuDeviceGetName(name, len(name), 0):
        raise NoGpuError("NVIDIA's driver finds no GPU.")
    if driver.cuDriverGetVersion(ctypes.byref(version)) or version.value < _LEAST_CUDA:
        raise NoGpuError(f"The {name.value.decode()} needs NVIDIA's driver 580 or later.")
    return name.value.decode()
