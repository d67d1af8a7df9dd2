"""A program that decodes a JPEG in little memory: `python THIS_FILE JPEG SCRATCH_FOLDER [STRIP_ROWS]`.

Pillow and OpenCV hold the whole picture, and libvips the whole file and a thousand rows. For a progressive
file, libjpeg also holds every coefficient, three to six bytes a pixel. It reaches those through two
functions of its memory manager, which are replaced here to keep them on disk.

This is a process of its own because libjpeg's error handler must never return.
Rows of pixels go to standard output, and the cause of a failure to standard error. With STRIP_ROWS, a file
that has colour at half size is given as stored: for each strip, its planes of Y, Cb and Cr, in whole blocks.
"""

import ctypes
import os
import re
import sys
import tempfile
from ctypes import CFUNCTYPE, POINTER, c_char_p, c_int, c_size_t, c_uint, c_void_p
from typing import NoReturn

from PIL import _imaging

# Faults that cameras write and that cost no pixel. Any other warning from libjpeg means lost rows.
HARMLESS_WARNINGS = re.compile("extraneous bytes|Invalid SOS parameters|unknown JFIF revision|bad ICC marker")
NO_ROOM = 3  # Exit status.
BLOCK_PX = 16  # Where colour is at half size.

# From jpeglib.h, version 6.2, on 64-bit systems. The library checks the first two.
_VERSION, _DECOMPRESSOR_BYTES, _BLOCK_BYTES = 62, 632, 128
_ERROR_EXIT, _EMIT_MESSAGE, _FORMAT_MESSAGE = 0, 1, 3  # Places in jpeg_error_mgr.
_REQUEST_BLOCKS, _ACCESS_BLOCKS = 5, 8  # Places in jpeg_memory_mgr.


class _Decompressor(ctypes.Structure):
    _fields_ = (
        ("errors", POINTER(c_void_p)),
        ("memory", POINTER(c_void_p)),
        ("unused", c_void_p * 4),
        ("width", c_uint),
        ("height", c_uint),
        ("components", c_int),
        ("settings", c_int * 8),
        ("gives_planes", c_int),
        ("rest", ctypes.c_byte * (_DECOMPRESSOR_BYTES - 96)),
    )


class _Blocks:
    """One component's coefficients, of which a few rows are in memory."""

    def __init__(self, folder: str, blocks_per_row: int, most_rows: int) -> None:
        self._file = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115 (kept until the process ends)
        self._row_bytes = blocks_per_row * _BLOCK_BYTES
        self._window = ctypes.create_string_buffer(self._row_bytes * most_rows)
        start = ctypes.addressof(self._window)
        self._rows = (c_void_p * most_rows)(*range(start, start + len(self._window), self._row_bytes))
        self._unsaved: tuple[int, memoryview] | None = None

    def load(self, first_row: int, row_count: int, will_change: bool) -> int:
        if self._unsaved:
            self._file.seek(self._unsaved[0])
            self._file.write(self._unsaved[1])
        offset, part = first_row * self._row_bytes, memoryview(self._window)[: row_count * self._row_bytes]
        self._file.seek(offset)
        found_bytes = self._file.readinto(part)
        ctypes.memset(ctypes.addressof(self._window) + found_bytes, 0, len(part) - found_bytes)
        self._unsaved = (offset, part) if will_change else None
        return ctypes.addressof(self._rows)


def _fail(cause: str, status: int = 1) -> NoReturn:
    print(cause, file=sys.stderr, flush=True)
    os._exit(status)


def _decode(path: str, folder: str, strip_rows: str = "") -> None:
    library = ctypes.CDLL(_imaging.__file__)  # Finds the libjpeg and C library that Pillow links.
    library.fopen.restype = c_void_p
    state, errors = _Decompressor(), (c_void_p * 64)()
    handle = ctypes.byref(state)
    components: list[_Blocks] = []

    def last_message() -> str:
        text = ctypes.create_string_buffer(200)
        CFUNCTYPE(None, c_void_p, c_char_p)(errors[_FORMAT_MESSAGE] or 0)(handle, text)
        return text.value.decode()

    @CFUNCTYPE(None, c_void_p)
    def on_error(_state: int) -> None:
        _fail(last_message())

    @CFUNCTYPE(None, c_void_p, c_int)
    def on_message(_state: int, trace_level: int) -> None:
        if trace_level < 0 and not HARMLESS_WARNINGS.search(last_message()):
            _fail(last_message())

    @CFUNCTYPE(c_void_p, c_void_p, c_int, c_int, c_uint, c_uint, c_uint)
    def request(
        _state: int, _pool: int, _zeroed: int, blocks_per_row: int, _rows: int, most_rows: int
    ) -> int:
        components.append(_Blocks(folder, blocks_per_row, most_rows))
        return len(components)

    @CFUNCTYPE(c_void_p, c_void_p, c_void_p, c_uint, c_uint, c_int)
    def access(_state: int, number: int, first_row: int, row_count: int, will_change: int) -> int:
        return components[number - 1].load(first_row, row_count, bool(will_change))

    # An exception cannot leave a callback; ctypes hands it to this hook.
    sys.unraisablehook = lambda failure: _fail(str(failure.exc_value), NO_ROOM)
    library.jpeg_std_error(errors)
    state.errors = errors
    errors[_ERROR_EXIT] = ctypes.cast(on_error, c_void_p)
    errors[_EMIT_MESSAGE] = ctypes.cast(on_message, c_void_p)
    library.jpeg_CreateDecompress(handle, _VERSION, c_size_t(ctypes.sizeof(state)))
    state.memory[_REQUEST_BLOCKS] = ctypes.cast(request, c_void_p)
    state.memory[_ACCESS_BLOCKS] = ctypes.cast(access, c_void_p)
    file = library.fopen(os.fsencode(path), b"rb") or _fail("it cannot be opened")
    library.jpeg_stdio_src(handle, c_void_p(file))
    library.jpeg_read_header(handle, True)
    state.gives_planes = bool(strip_rows)
    library.jpeg_start_decompress(handle)
    if strip_rows:
        _write_planes(library, state, int(strip_rows))
    else:
        _write_rows(library, state)


def _write_planes(library: ctypes.CDLL, state: _Decompressor, rows: int) -> None:
    width = -(-state.width // BLOCK_PX) * BLOCK_PX
    strip = ctypes.create_string_buffer(width * rows * 3 // 2)
    luma, lumas = ctypes.addressof(strip), width * rows
    planes = (
        (luma, width, BLOCK_PX),
        *((luma + lumas * quarters // 4, width // 2, BLOCK_PX // 2) for quarters in (4, 5)),
    )
    for top in range(0, state.height, rows):
        for block in range(-(-min(rows, state.height - top) // BLOCK_PX)):
            targets = [
                (c_void_p * count)(*(start + (block * count + row) * step for row in range(count)))
                for start, step, count in planes
            ]
            library.jpeg_read_raw_data(
                ctypes.byref(state), (c_void_p * 3)(*map(ctypes.addressof, targets)), BLOCK_PX
            )
        sys.stdout.buffer.write(strip)


def _write_rows(library: ctypes.CDLL, state: _Decompressor) -> None:
    row = ctypes.create_string_buffer(state.width * state.components)
    for _ in range(state.height):
        library.jpeg_read_scanlines(ctypes.byref(state), ctypes.byref(c_void_p(ctypes.addressof(row))), 1)
        sys.stdout.buffer.write(row)


if __name__ == "__main__":
    _decode(*sys.argv[1:])
