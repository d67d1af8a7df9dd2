"""Labelled pictures. A class is a path in the tree, such as `wall/crack`."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from survey.box import Box
from survey.errors import InputError, SoffitError
from survey.imagery import open_picture

Bytes = NDArray[np.uint8]
UNKNOWN = 255  # In a mask.
TRAIN, VAL = "train", "val"
_MOST_PIXELS = 120e6


class LibraryError(SoffitError):
    """A class or a request of the library makes no sense."""


@dataclass(frozen=True)
class Mark:
    """A brick of several classes has a mark for each, the main class first."""

    label: str
    geometry: BaseGeometry | None = None  # None: the whole picture.
    is_unit: bool = False  # A brick or window, classed as a whole.
    is_box: bool = False  # Round the thing, not its outline.

    @property
    def name(self) -> str:
        return self.label.rpartition("/")[2]

    @property
    def is_outline(self) -> bool:
        return not (self.geometry is None or self.is_unit or self.is_box)

    def shape_in(self, frame: Box) -> BaseGeometry:
        return shapely.box(*frame) if self.geometry is None else self.geometry

    def box_in(self, frame: Box) -> Box:
        return Box.around(*self.shape_in(frame).bounds).clipped(frame)


@dataclass(frozen=True)
class Example:
    """A picture on its way into the library."""

    rgb: Bytes
    marks: Sequence[Mark]
    source: str  # Names the picture that it was cut from. All of one source share a split.
    origin: str = ""  # The same, for people.
    metres_per_pixel: float | None = None


@dataclass(frozen=True)
class Entry:
    """A picture in a library or in another labelled folder."""

    id: int
    path: Path
    marks: tuple[Mark, ...]
    source: str = ""
    split: str = ""
    origin: str = ""
    covers: tuple[str, ...] = ()  # The classes that are marked wherever they occur.
    ignored: BaseGeometry | None = None  # Except here.
    metres_per_pixel: float | None = None

    def rgb(self) -> Bytes:
        with open_picture(self.path) as picture:
            if picture.box.area > _MOST_PIXELS:
                raise InputError(self.path, "is too large to learn from whole", "Cut it into tiles.")
            picture.prepare()
            return picture.read(picture.box).on_white()

    def cases(self) -> list[Mark]:
        """The marks, less the further classes of a brick."""
        first = {(mark.geometry, mark.is_unit): mark for mark in reversed(self.marks)}
        return [mark for mark in self.marks if first[mark.geometry, mark.is_unit] is mark]

    def mask(self, names: Sequence[str]) -> Bytes:
        """0 for the background, then the names from 1. Where the labels say nothing, UNKNOWN."""
        with open_picture(self.path) as picture:
            frame = picture.box
        mask = np.full((frame.height, frame.width), 0 if self.covers else UNKNOWN, np.uint8)
        numbers = {name: number for number, name in enumerate(names, 1)}
        shapes = [(self.ignored, UNKNOWN)] if self.ignored else []
        for mark in sorted(self.cases(), key=lambda mark: -mark.shape_in(frame).area):
            value = numbers.get(mark.label) or numbers.get(mark.name, 0)
            shapes.append((mark.shape_in(frame), value))
        return painted(mask, shapes)


def frame_of(pixels: np.ndarray) -> Box:
    return Box(0, 0, pixels.shape[1], pixels.shape[0])


def painted(mask: Bytes, shapes: Sequence[tuple[BaseGeometry, int]]) -> Bytes:
    """The mask, with each shape's value wherever it holds a pixel's centre."""
    from rasterio.features import rasterize

    return rasterize(shapes, out=mask) if shapes else mask


def plain(name: str) -> str:
    """What is left of a class's name when case, spaces and punctuation do not count."""
    return "_".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name).casefold()))


def is_unnamed(label: str) -> bool:
    """A mask's number or colour."""
    return bool(re.fullmatch(r"\d+|#[0-9a-f]{6}", label.rpartition("/")[2]))


def is_under(label: str, branch: str) -> bool:
    return not branch or f"{label}/".startswith(f"{branch}/")


def split_of(source_number: int) -> str:
    """Every fifth source picture is held out, starting with the third."""
    return VAL if source_number % 5 == 2 else TRAIN
