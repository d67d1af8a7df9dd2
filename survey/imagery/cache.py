"""The files that hold large pictures' pyramids.

Each build writes a file of its own and seals it last, so a killed build is never mistaken for a whole one
and two processes never write to the same file. Deleting a file does not harm its readers: they keep it
open, and Windows refuses.
"""

import os
import shutil
import sys
import time
import uuid
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path
from threading import Lock
from typing import NamedTuple

import numpy as np

from survey.errors import InputError
from survey.folders import cache_folder

LIMIT_BYTES = 20 * 10**9
_SPARE_BYTES = 500 * 10**6  # Left free for the survey file.
_ABANDONED_AFTER_S = 600
_SEAL = b"Soffit pyramid 1"  # Change it with the layout or the decoding.


class CacheFile:
    """Allot its space, then `reuse` or `create` it."""

    def __init__(self, picture_path: Path, key: str) -> None:
        self._picture_path, self._key = picture_path, key
        self._size_bytes = 0
        self._lock = Lock()

    def allot(self, size_bytes: int) -> int:
        self._size_bytes += size_bytes
        return self._size_bytes - size_bytes

    def reuse(self) -> bool:
        with self._reporting():
            for entry in _entries():
                is_sealed = entry.size_bytes == self._size_bytes + len(_SEAL)
                if entry.path.name.startswith(self._key) and is_sealed and _is_sealed(entry.path):
                    with suppress(FileNotFoundError):  # Just evicted by another process.
                        os.utime(entry.path)
                        self._open(entry.path, "r")
                        return True
        return False

    def create(self) -> None:
        with self._reporting():
            _make_room(self._key, self._size_bytes)
            if _free_bytes() < self._size_bytes:
                raise no_room(
                    self._picture_path, f"it needs {(self._size_bytes + _SPARE_BYTES) / 1e9:.1f} GB free"
                )
            self._open(_folder() / f"{self._key}-{uuid.uuid4().hex[:8]}.pyramid", "x+")

    def write(self, offset: int, pixels: np.ndarray) -> None:
        rest = pixels.data.cast("B")
        with self._lock, self._reporting():
            self._file.seek(offset)
            while rest:
                rest = rest[self._file.write(rest) :]

    def let_go(self, offset: int, size_bytes: int) -> None:
        """Has Linux write these bytes out, and forget those that it has written out already."""
        if sys.platform == "linux":
            os.posix_fadvise(self._file.fileno(), offset, size_bytes, os.POSIX_FADV_DONTNEED)
            os.posix_fadvise(self._file.fileno(), 0, 0, os.POSIX_FADV_RANDOM)

    def read_into(self, offset: int, pixels: np.ndarray) -> None:
        with self._lock, self._reporting():
            self._file.seek(offset)
            if self._file.readinto(pixels.data) != pixels.nbytes:
                raise no_room(self._picture_path, "it was cut short")

    def seal(self) -> None:
        with self._reporting():
            os.fsync(self._file.fileno())  # Or a power cut could leave the seal without the pixels.
        self.write(self._size_bytes, np.frombuffer(_SEAL, np.uint8))

    def discard(self) -> None:
        with self._lock:
            self._file.close()
        _remove(Path(self._file.name))

    def _open(self, path: Path, mode: str) -> None:
        self._file = FileIO(path, mode)
        weakref.finalize(self, self._file.close).atexit = False  # It may yet be sealed on the way out.

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise no_room(self._picture_path, f"{error.strerror}") from error


def no_room(picture_path: Path, cause: str) -> InputError:
    remedy = "Free some space, or set SOFFIT_HOME to a folder on another disk."
    return InputError(picture_path, f"its cache cannot be kept: {cause}", remedy)


class _Entry(NamedTuple):
    used_at_s: float
    size_bytes: int
    path: Path


def cache_bytes() -> int:
    return sum(entry.size_bytes for entry in _entries())


def _make_room(key: str, needed_bytes: int) -> None:
    place = key.partition("-")[0]
    for used_at_s, _, path in _entries():
        is_outdated = path.name.startswith(place) and not path.name.startswith(key)
        if is_outdated or (time.time() - used_at_s > _ABANDONED_AFTER_S and not _is_sealed(path)):
            _remove(path)
    if _free_bytes() + cache_bytes() < needed_bytes:
        return
    for entry in _entries():
        if cache_bytes() + needed_bytes > LIMIT_BYTES or _free_bytes() < needed_bytes:
            _remove(entry.path)


def _entries() -> list[_Entry]:
    """Least recently used first."""
    entries = []
    for path in _folder().glob("*.pyramid"):
        with suppress(FileNotFoundError):  # Just evicted by another process.
            stat = path.stat()
            entries.append(_Entry(stat.st_mtime, stat.st_size, path))
    return sorted(entries)


def _is_sealed(path: Path) -> bool:
    with suppress(FileNotFoundError), path.open("rb") as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - len(_SEAL)))
        return file.read() == _SEAL
    return False


def _remove(path: Path) -> None:
    with suppress(PermissionError):  # In use, on Windows.
        path.unlink(missing_ok=True)


def _free_bytes() -> int:
    return shutil.disk_usage(_folder()).free - _SPARE_BYTES


def _folder() -> Path:
    folder = cache_folder() / "pyramids"
    folder.mkdir(exist_ok=True)
    return folder
