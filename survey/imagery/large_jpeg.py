"""Reads a large JPEG from the program that decodes it in little memory."""

import socket
import subprocess
import sys
from collections.abc import Generator, Iterable
from contextlib import closing, suppress
from pathlib import Path

import numpy as np
from PIL.JpegImagePlugin import JpegImageFile

from survey.box import Box
from survey.folders import cache_folder
from survey.imagery import jpeg_program
from survey.imagery.cache import no_room
from survey.imagery.half_colour import HalfColourStrip
from survey.imagery.source import STRIP_ROWS, damaged, strip_boxes

# A frozen application has no Python to start, so it starts itself.
_PROGRAM = ["--jpeg-program"] if getattr(sys, "frozen", False) else ["-P", jpeg_program.__file__]


def stream_jpeg(path: Path, whole: Box, channels: int) -> Generator[np.ndarray]:
    return _decoded(path, ((box.height, box.width, channels) for box in strip_boxes(whole)))


def has_half_colour(path: Path) -> bool:
    """Whether it holds Y, Cb and Cr, sampled 4:2:0."""
    with suppress(SyntaxError, OSError), JpegImageFile(path) as header:  # The decoder names any fault.
        sampling = [component[:3] for component in header.layer]
        return sampling == [(1, 2, 2), (2, 1, 1), (3, 1, 1)] and header.info.get("adobe_transform") != 0
    return False


def stream_half_colour(path: Path, whole: Box) -> Generator[HalfColourStrip]:
    boxes, width = list(strip_boxes(whole)), whole.width + -whole.width % jpeg_program.BLOCK_PX
    with closing(_decoded(path, [(STRIP_ROWS * 3 // 2, width)] * len(boxes), str(STRIP_ROWS))) as strips:
        for box, planes in zip(boxes, strips, strict=True):
            half, colour = box.scaled(0.5), planes[STRIP_ROWS:].reshape(2, STRIP_ROWS // 2, -1)
            blue, red = colour[:, : half.height, : half.width]
            yield HalfColourStrip(planes[: box.height, : box.width], red, blue)


def _decoded(path: Path, shapes: Iterable[tuple[int, ...]], *options: str) -> Generator[np.ndarray]:
    command = [sys.executable, *_PROGRAM, str(path), str(cache_folder()), *options]
    # Unlike a pipe, a socket pair hands over a whole strip in one call, without the interpreter's lock.
    outlet, inlet = socket.socketpair()
    with inlet:
        inlet.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 2**22)
        # In a session of its own, so that Ctrl+C reaches only Soffit, which then ends it.
        program = subprocess.Popen(
            command, stdout=inlet.fileno(), stderr=subprocess.PIPE, start_new_session=True
        )
    with program, outlet:
        try:
            for shape in shapes:
                pixels = np.empty(shape, np.uint8)
                if not _receive(outlet, pixels.data.cast("B")):
                    cause = program.communicate()[1].decode(errors="replace").strip()
                    raise (no_room if program.returncode == jpeg_program.NO_ROOM else damaged)(path, cause)
                yield pixels
        finally:
            program.kill()


def _receive(outlet: socket.socket, rest: memoryview) -> bool:
    while rest and (count := outlet.recv_into(rest, 0, socket.MSG_WAITALL)):
        rest = rest[count:]
    return not rest
