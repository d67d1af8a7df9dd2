"""What every file format provides."""

import hashlib
import os
import uuid
from abc import ABC, abstractmethod
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import cv2
import numpy as np
from PIL import ExifTags, Image

from survey.box import Box
from survey.errors import InputError
from survey.imagery.orientation import Orientation
from survey.imagery.position import position_from
from survey.imagery.sidecars import metadata_sidecars, raster_sidecars

if TYPE_CHECKING:
    from survey.imagery.half_colour import HalfColourStrip

STRIP_ROWS = 64
IN_MEMORY_PIXELS = 52_000_000


class Samples(NamedTuple):
    """Pixels at the file's own depth."""

    colour: np.ndarray  # Rows × columns × 1 or 3.
    valid: np.ndarray | None = None


class Source(ABC):
    """The header of a file, and a way to decode it from top to bottom."""

    gdal_driver: str | None = None  # For formats that can be georeferenced.
    is_deep = False  # More than eight bits a sample.

    def __init__(self, path: Path, size: tuple[int, int], exif: Image.Exif, is_masked: bool) -> None:
        self.path = path
        self.is_masked = is_masked
        self.orientation = Orientation.from_exif(exif.get(ExifTags.Base.Orientation))
        self.position = position_from(exif.get_ifd(ExifTags.IFD.GPSInfo))
        self.stored_box = Box(0, 0, *size)
        self.box = Box(0, 0, *(size[::-1] if self.orientation.transposed else size))

    @property
    def is_large(self) -> bool:
        """Too large to keep in memory."""
        return self.box.area > IN_MEMORY_PIXELS

    def fingerprint(self) -> str:
        """Differs whenever the pixels may. The part before the hyphen depends on the path alone."""
        try:
            place = hashlib.sha256(os.fsencode(self.path.resolve())).hexdigest()
            return f"{place[:16]}-{_version_of(self.path)[:24]}"
        except OSError as error:
            raise unreadable(self.path, error) from error

    @abstractmethod
    def strips(self) -> Generator[Samples]:
        """The pixels as stored, in the boxes that `strip_boxes` gives."""

    def half_colour_strips(self) -> "Generator[HalfColourStrip] | None":
        """The same pixels, if they are upright and can be had in this smaller form."""
        return None


class DecodedSource(Source):
    """Pixels that are in memory already."""

    def __init__(self, path: Path, rgb: np.ndarray) -> None:
        super().__init__(path, (rgb.shape[1], rgb.shape[0]), Image.Exif(), is_masked=False)
        self._rgb, self._identity = rgb, uuid.uuid4().hex

    def fingerprint(self) -> str:
        return self._identity

    def strips(self) -> Generator[Samples]:
        return (Samples(self._rgb[box.y0 : box.y1]) for box in strip_boxes(self.box))


def _version_of(path: Path) -> str:
    stats = [file.stat() for file in [path, *raster_sidecars(path), *metadata_sidecars(path)]]
    versions = [(stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns, stat.st_ino) for stat in stats]
    content = hashlib.sha256(repr(versions).encode())
    # Copying can keep a file's size and times, so look at pieces of it too.
    with path.open("rb") as file:
        for piece in range(16):
            file.seek(stats[0].st_size * piece // 16)
            content.update(file.read(4096))
    return content.hexdigest()


def strip_boxes(whole: Box, rows: int = STRIP_ROWS) -> Iterator[Box]:
    for y in range(whole.y0, whole.y1, rows):
        yield Box(whole.x0, y, whole.x1, min(y + rows, whole.y1))


def split_alpha(pixels: np.ndarray, has_alpha: bool) -> Samples:
    if not has_alpha:
        return Samples(pixels)
    # OpenCV drops the fourth channel several times faster than a NumPy copy.
    is_rgba = pixels.shape[2] == 4 and pixels.dtype in (np.uint8, np.uint16)
    colour = cv2.cvtColor(pixels, cv2.COLOR_RGBA2RGB) if is_rgba else pixels[..., :-1]
    return Samples(colour, pixels[..., -1] > 0)


def damaged(path: Path, detail: object) -> InputError:
    return InputError(path, f"the file is cut short or damaged ({detail})", "Copy or export it again.")


def unreadable(path: Path, error: OSError) -> InputError:
    return InputError(path, error.strerror or str(error), "Check its name and permissions.")


class NoPixelsError(InputError):
    def __init__(self, path: Path) -> None:
        super().__init__(path, "every pixel is transparent or nodata", "Check the area that was exported.")


@contextmanager
def decoding(path: Path, *failures: type[Exception]) -> Iterator[None]:
    """Turns a decoder's failures into the message for a damaged file."""
    try:
        yield
    except failures as error:
        raise damaged(path, str(error.__cause__ or error).strip().rpartition("\n")[2].strip()) from error
