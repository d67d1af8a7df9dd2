"""JPEG, PNG and WebP, which libvips decodes a few rows at a time."""

import os
import struct
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path

import numpy as np
import pyvips
from PIL import Image

from survey.box import Box
from survey.imagery.half_colour import HalfColourStrip
from survey.imagery.jpeg_program import HARMLESS_WARNINGS
from survey.imagery.source import Samples, Source, decoding, split_alpha, strip_boxes

pyvips.cache_set_max(0)  # It would keep files open, and serve the old pixels of a changed one.
pyvips.concurrency_set(1)  # It keeps more rows in memory for each thread.

_LOADERS = {"JPEG": "jpegload", "PNG": "pngload", "WebP": "webpload", "TIFF": "tiffload"}


class StreamedSource(Source):
    def __init__(self, path: Path, format_name: str) -> None:
        self._format_name = format_name
        self.gdal_driver = format_name.upper()
        with decoding(path, pyvips.Error):
            image = _load(path, format_name, "error")
        self.is_deep = image.format != "uchar"
        self._channels = image.bands
        self._is_plain_jpeg = format_name == "JPEG" and image.interpretation != "cmyk"
        super().__init__(path, (image.width, image.height), _exif_of(image), bool(image.hasalpha()))

    def strips(self) -> Generator[Samples]:
        if self._is_large_jpeg:
            from survey.imagery.large_jpeg import stream_jpeg

            strips = stream_jpeg(self.path, self.stored_box, self._channels)
        else:
            strips = stream(self.path, self._format_name, self.stored_box)
        for pixels in strips:
            yield split_alpha(pixels, self.is_masked)

    def half_colour_strips(self) -> Generator[HalfColourStrip] | None:
        if not self._is_large_jpeg or any(self.orientation):
            return None
        from survey.imagery.large_jpeg import has_half_colour, stream_half_colour

        return stream_half_colour(self.path, self.box) if has_half_colour(self.path) else None

    @property
    def _is_large_jpeg(self) -> bool:
        # Pillow's Windows build does not export libjpeg.
        return self._is_plain_jpeg and self.is_large and os.name == "posix"


def stream(path: Path, format_name: str, whole: Box) -> Generator[np.ndarray]:
    remaining = list(strip_boxes(whole))
    with decoding(path, pyvips.Error):
        try:
            image = _load(path, format_name, "error" if format_name == "PNG" else "warning")
            for pixels in _fetch(image, remaining.copy()):
                yield pixels
                del remaining[0]
        except pyvips.Error as error:
            if not HARMLESS_WARNINGS.search(str(error)):
                raise
            yield from _fetch(_load(path, format_name, "error"), remaining)


def _load(path: Path, format_name: str, fail_on: str) -> pyvips.Image:
    name = str(path) if os.name == "nt" else os.fsencode(path)
    return pyvips.Operation.call(_LOADERS[format_name], name, access="sequential", fail_on=fail_on)


def _fetch(image: pyvips.Image, boxes: list[Box]) -> Generator[np.ndarray]:
    image = _without_inks(image)
    region = pyvips.Region.new(image)
    depth = np.uint16 if image.format == "ushort" else np.uint8
    for box in boxes:
        # Asked for more than eight rows at once, libvips keeps twice as many.
        parts = strip_boxes(box, 8 if box.width > 16_000 else box.height)
        pixels = b"".join(region.fetch(part.x0, part.y0, part.width, part.height) for part in parts)
        yield np.frombuffer(pixels, depth).reshape(box.height, box.width, image.bands)


def _without_inks(image: pyvips.Image) -> pyvips.Image:
    if image.interpretation != "cmyk":
        return image
    if image.get_typeof("icc-profile-data"):
        return image.icc_transform("srgb", embedded=True)
    paper = image.invert()
    return (paper[:3] * paper[3] / 255 + 0.5).cast("uchar")


def _exif_of(image: pyvips.Image) -> Image.Exif:
    exif = Image.Exif()
    if image.get_typeof("exif-data"):
        # Editors leave unreadable EXIF in sound pictures, which every viewer then shows as stored.
        with suppress(SyntaxError, struct.error):
            exif.load(image.get("exif-data"))
    return exif
