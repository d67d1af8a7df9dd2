"""The picture that the viewer, the models and the exports all read."""

from collections.abc import Sequence
from functools import cached_property
from math import floor, log2
from pathlib import Path
from threading import Lock
from typing import Protocol, cast
from weakref import WeakValueDictionary

import cv2
import numpy as np

from survey.box import Box
from survey.errors import CancelledError
from survey.imagery.georeference import Georeference
from survey.imagery.patch import Patch, box_at
from survey.imagery.pyramid import Pyramid
from survey.imagery.sidecars import metadata_sidecars, world_files
from survey.imagery.source import DecodedSource, Source
from survey.imagery.sources import open_source
from survey.progress import Progress
from survey.scale import Scale

_POLL_S = 0.05


class Pixels(Protocol):
    """A pyramid, or a file that is one already."""

    @property
    def levels(self) -> Sequence[int]: ...

    @property
    def ready_rows(self) -> int: ...

    @property
    def has_failed(self) -> bool: ...

    def wait_for(self, rows: int, timeout_s: float) -> bool: ...

    def read(self, box: Box, level: int) -> Patch: ...


# Pictures of the same file share its pixels for as long as one of them is open.
_shared: WeakValueDictionary[str, Pixels] = WeakValueDictionary()
_sharing = Lock()


def open_picture(path: Path | str) -> "Picture":
    """Reads the header only."""
    return Picture(open_source(Path(path)))


class Picture:
    """Upright, and safe to read from any thread. Level n is reduced by 2**n."""

    def __init__(self, source: Source) -> None:
        self.path = source.path
        self.box = source.box
        self.width, self.height = source.box.width, source.box.height
        self.position = source.position
        self.is_masked = source.is_masked
        self.is_large = source.is_large
        self._source = source
        self._key = source.fingerprint()
        self._pixels: Pixels | None = None
        self._is_closed = False

    @classmethod
    def of_pixels(cls, path: Path, rgb: np.ndarray) -> "Picture":
        """From upright 8-bit RGB that came from `path`, such as a frame of a video."""
        return cls(DecodedSource(path, rgb))

    def __enter__(self) -> "Picture":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Reads that are waiting, and later ones, raise CancelledError."""
        self._is_closed = True
        self._pixels = None

    @cached_property
    def georeference(self) -> Georeference | None:
        driver = self._source.gdal_driver
        if not driver or not (driver == "GTiff" or world_files(self.path) or metadata_sidecars(self.path)):
            return None
        from survey.imagery.rasters import read_georeference

        return read_georeference(self._source)

    @cached_property
    def scale(self) -> Scale | None:
        """At the centre, from georeferencing in known units."""
        return self.georeference.scale_at(self.width / 2, self.height / 2) if self.georeference else None

    @property
    def needs_unit(self) -> bool:
        """Whether only its unit is missing for a scale; see `Georeference.scale_in`."""
        return self.georeference is not None and self.scale is None

    @property
    def ready_rows(self) -> int:
        pixels = self._pixels
        return pixels.ready_rows if pixels else 0

    @property
    def is_ready(self) -> bool:
        return self.ready_rows == self.height

    def box_at(self, level: int) -> Box:
        return box_at(self.box, level)

    @staticmethod
    def level_for(reduction: float) -> int:
        """The coarsest level that is reduced by no more than this."""
        return floor(log2(max(1.0, reduction)))

    def read_ahead(self) -> None:
        """Has it decoded in the background. Any fault is told to whoever reads it."""
        self._start()

    def prepare(self, progress: Progress | None = None) -> None:
        """Returns when every row can be read. Raises InputError if the picture is not whole."""
        self._wait_for(self.height, progress)
        if progress:
            progress.report(1.0)

    def read(self, box: Box, level: int = 0) -> Patch:
        """Waits only for the rows of `box`, which is in the pixels of that level."""
        if level < 0 or box != box.clipped(self.box_at(level)):
            raise ValueError(f"{box} is outside level {level} of {self.path}")
        if not box.area:
            return Patch(np.empty((box.height, box.width, 3), np.uint8))
        pixels = self._wait_for(min(box.y1 << level, self.height))
        if level in pixels.levels:
            return pixels.read(box, level)
        return self.read(box.scaled(2).clipped(self.box_at(level - 1)), level - 1).halved()

    def crop(self, box: Box, longest_px: int) -> np.ndarray:
        """The part of a full-size box that is in the picture, reduced to fit, with nodata white."""
        box = box.clipped(self.box)
        if not box.area:
            return np.full((1, 1, 3), 255, np.uint8)
        reduction = max(1.0, max(box.width, box.height) / longest_px)
        level = self.level_for(reduction)
        rgb = self.read(box.scaled(0.5**level), level).on_white()
        size = max(1, round(box.width / reduction)), max(1, round(box.height / reduction))
        return cv2.resize(rgb, size, interpolation=cv2.INTER_AREA)

    def thumbnail(self, longest_px: int) -> np.ndarray:
        return self.crop(self.box, longest_px)

    def _wait_for(self, rows: int, progress: Progress | None = None) -> Pixels:
        pixels = self._pixels or self._start()
        while not self._is_closed:
            if pixels.wait_for(rows, _POLL_S):
                return pixels
            if progress:
                progress.report(pixels.ready_rows / rows)
        self._pixels = None
        raise CancelledError

    def _start(self) -> Pixels:
        with _sharing:
            if self._is_closed:
                raise CancelledError
            pixels = _shared.get(self._key)
            if pixels is None or pixels.has_failed:
                pixels = _shared[self._key] = self._own_overviews() or Pyramid(self._source, self._key)
            self._pixels = pixels
            return pixels

    def _own_overviews(self) -> Pixels | None:
        if not self.is_large or self._source.gdal_driver != "GTiff":
            return None
        from survey.imagery.overviews import Overviews
        from survey.imagery.tiff import TiffSource

        return Overviews.of(cast(TiffSource, self._source))
