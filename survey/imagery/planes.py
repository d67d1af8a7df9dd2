"""Where decoded pixels are kept: in memory, or as raw tiles in a file."""

from collections.abc import Callable
from math import prod
from threading import Lock
from typing import Protocol

import numpy as np

from survey.box import Box
from survey.imagery.cache import CacheFile
from survey.imagery.patch import Patch

_TILE_ROWS, _TILE_COLUMNS = 64, 128
_MOST_CACHED_BYTES = 2**29  # More would crowd the computer's memory, and little of it is read back soon.


class Plane(Protocol):
    """Bytes, rows × columns × channels, written once from top to bottom."""

    def append(self, rows: np.ndarray) -> None: ...

    def read(self, box: Box) -> np.ndarray: ...


class MemoryPlane:
    def __init__(self, box: Box, channels: int) -> None:
        self._pixels = np.empty((box.height, box.width, channels), np.uint8)
        self._rows_written = 0

    def append(self, rows: np.ndarray) -> None:
        self._pixels[self._rows_written : self._rows_written + len(rows)] = rows
        self._rows_written += len(rows)

    def read(self, box: Box) -> np.ndarray:
        return self._pixels[box.y0 : box.y1, box.x0 : box.x1].copy()


class FilePlane:
    """A row of tiles is contiguous, so it takes one call to write, and any part of it one call to read."""

    def __init__(self, file: CacheFile, box: Box, channels: int) -> None:
        self._file, self._channels = file, channels
        self._tile_shape = (_TILE_ROWS, _TILE_COLUMNS * channels)
        self._height = box.height
        self._tiles_across, tiles_down = -(-box.width // _TILE_COLUMNS), -(-box.height // _TILE_ROWS)
        self._size_bytes = self._tiles_across * tiles_down * prod(self._tile_shape)
        self._start = file.allot(self._size_bytes)
        self._rows_written = 0
        self._open_tiles: np.ndarray | None = None
        self._unfinished: dict[int, np.ndarray] = {}  # Readers follow row by row, before it is in the file.
        self._lock = Lock()

    def append(self, rows: np.ndarray) -> None:
        rows = rows.reshape(len(rows), -1)
        while len(rows):
            room = _TILE_ROWS - self._rows_written % _TILE_ROWS
            self._append_within_tiles(rows[:room])
            rows = rows[room:]
        if self._rows_written == self._height:
            self._open_tiles = None

    def _append_within_tiles(self, rows: np.ndarray) -> None:
        if self._open_tiles is None:
            self._open_tiles = np.zeros((self._tiles_across, *self._tile_shape), np.uint8)
        tile_row, top = divmod(self._rows_written, _TILE_ROWS)
        target = self._open_tiles[:, top : top + len(rows)].swapaxes(0, 1)
        whole_tiles, rest = divmod(rows.shape[1], self._tile_shape[1])
        split = rows.shape[1] - rest
        target[:, :whole_tiles] = rows[:, :split].reshape(len(rows), whole_tiles, self._tile_shape[1])
        target[:, -1, :rest] = rows[:, split:]
        self._rows_written += len(rows)
        is_finished = self._rows_written % _TILE_ROWS == 0 or self._rows_written == self._height
        if is_finished:
            self._file.write(self._offset(tile_row, 0), self._open_tiles)
            if self._size_bytes > _MOST_CACHED_BYTES:
                self._file.let_go(self._start, self._offset(tile_row + 1, 0) - self._start)
        with self._lock:
            self._unfinished = {} if is_finished else {tile_row: self._open_tiles}

    def read(self, box: Box) -> np.ndarray:
        grid = Box.around(
            box.x0 / _TILE_COLUMNS, box.y0 / _TILE_ROWS, box.x1 / _TILE_COLUMNS, box.y1 / _TILE_ROWS
        )
        tiles = np.empty((grid.height, grid.width, *self._tile_shape), np.uint8)
        for tile_row, target in enumerate(tiles, grid.y0):
            with self._lock:
                if tile_row in self._unfinished:
                    target[:] = self._unfinished[tile_row][grid.x0 : grid.x1]
                    continue
            self._file.read_into(self._offset(tile_row, grid.x0), target)
        pixels = tiles.swapaxes(1, 2).reshape(grid.height * _TILE_ROWS, -1, self._channels)
        top, left = box.y0 % _TILE_ROWS, box.x0 % _TILE_COLUMNS
        return np.ascontiguousarray(pixels[top : top + box.height, left : left + box.width])

    def _offset(self, tile_row: int, tile_column: int) -> int:
        return self._start + (tile_row * self._tiles_across + tile_column) * prod(self._tile_shape)


MakePlane = Callable[[Box, int], Plane]


class Layer:
    """The colour and validity of a picture at one size."""

    def __init__(self, make_plane: MakePlane, box: Box, is_masked: bool) -> None:
        self._valid = make_plane(box, 1) if is_masked else None
        self._rgb = make_plane(box, 3)

    def append(self, strip: Patch) -> None:
        self._rgb.append(strip.rgb)
        if self._valid is not None:
            valid = np.ones(strip.rgb.shape[:2], bool) if strip.valid is None else strip.valid
            self._valid.append(valid.view(np.uint8)[..., None])

    def read(self, box: Box) -> Patch:
        valid = None if self._valid is None else self._valid.read(box)[..., 0].view(bool)
        return Patch(self._rgb.read(box), None if valid is None or valid.all() else valid)
