"""Findings painted on the tiles of a raster map."""

from collections.abc import Callable, Iterable, Sequence

import cv2
import numpy as np
import shapely
from PIL import Image, ImageDraw
from shapely.geometry.base import BaseGeometry

from survey.box import Box
from survey.export.hatches import hatch_pixels
from survey.export.lettering import draw_text, text_width
from survey.export.looks import EXCLUDED, EXCLUSION_WASH, INK, REGION_TINT, UNIT_TINT, region_tint, rgb
from survey.export.shapes import label_point, paths, rings
from survey.export.subject import Layer, Subject
from survey.legend import Hatch, LegendClass
from survey.spatial import object_array

_SHIFT = 3  # OpenCV takes points in eighths of a pixel.
_WHITE = (255, 255, 255)
Colour = tuple[int, int, int]
Outlines = list[list[np.ndarray]]
Place = Callable[[np.ndarray], np.ndarray]


class Shapes:
    """Geometry in picture pixels, placed on the map and served in each tile's own pixels."""

    def __init__(self, geometries: Iterable[BaseGeometry | None], place: Place) -> None:
        self._tree = shapely.STRtree(place(object_array(geometries)))

    def rings_in(self, tile: Box) -> Outlines:
        return rings(self._near(tile))

    def paths_in(self, tile: Box) -> Outlines:
        return paths(self._near(tile))

    def _near(self, tile: Box) -> np.ndarray:
        found = np.sort(self._tree.query(shapely.box(*tile.grown(32))))
        # OpenCV puts whole numbers at pixel centres.
        return shapely.transform(self._tree.geometries[found], lambda points: points - tile[:2] - 0.5)


class _LayerShapes:
    def __init__(self, layer: Layer, place: Place) -> None:
        self.style, self.is_damage = layer.style, layer.is_damage
        self.units = Shapes((row.geometry for row in layer.units), place)
        self.regions = Shapes((row.geometry for row in layer.regions), place)
        self.lines = Shapes((row.lines for row in layer.regions), place)


class Overlay:
    def __init__(self, subject: Subject, place: Place, reduction: float, lettering_px: int) -> None:
        self._layers = [_LayerShapes(layer, place) for layer in subject.layers_from_below]
        self._exclusions = Shapes((area.geometry for area in subject.exclusions), place)
        self._zones = Shapes((area.geometry for area in subject.zones), place)
        zones = zip(subject.zones, place(object_array(zone.geometry for zone in subject.zones)), strict=True)
        self._labels = [
            (_label(zone.name, lettering_px), label_point(shape)) for zone, shape in zones if shape
        ]
        unit_px = subject.unit_height_px / reduction or 3 * lettering_px
        self._line_px = int(np.clip(round(unit_px / 40), 1, max(1, lettering_px // 8)))
        self._is_coarse = unit_px >= 30  # Bricks are large enough for bold outlines.
        self._hatch_px = 16 if self._line_px > 1 else 8  # Divides the side of a tile.
        self._zone_line_px = max(2, lettering_px // 8)

    def painted(self, picture: np.ndarray, tile: Box) -> np.ndarray:
        units = [(layer, layer.units.rings_in(tile)) for layer in self._layers]
        tints = [(outlines, rgb(layer.style.colour)) for layer, outlines in units if layer.is_damage]
        image = _tinted(picture.copy(), tints, UNIT_TINT)
        for layer, outlines in units:
            _stroke(
                image,
                outlines,
                rgb(layer.style.colour),
                self._line_px + (layer.is_damage and self._is_coarse),
            )
        regions = [(layer, layer.regions.rings_in(tile)) for layer in self._layers]
        for tint in (UNIT_TINT, REGION_TINT):
            alike = [
                (loops, rgb(one.style.colour)) for one, loops in regions if region_tint(one.style) == tint
            ]
            _tinted(image, alike, tint)
        for layer, outlines in regions:
            self._hatch(image, outlines, layer.style)
            _stroke(image, layer.lines.paths_in(tile), rgb(layer.style.colour), self._line_px + 1)
        self._paint_areas(image, tile)
        return image

    def _hatch(self, image: np.ndarray, outlines: Outlines, style: LegendClass) -> None:
        if outlines and style.hatch is not Hatch.NONE:
            height, width = image.shape[:2]
            ink = hatch_pixels(style.hatch, self._hatch_px, width, height) & coverage(outlines, width, height)
            image.reshape(-1, 3)[np.flatnonzero(ink.view(bool))] = rgb(style.colour)
        _stroke(image, outlines, rgb(style.colour), 1)

    def _paint_areas(self, image: np.ndarray, tile: Box) -> None:
        excluded, zones = self._exclusions.rings_in(tile), self._zones.rings_in(tile)
        _tinted(image, [(excluded, _WHITE)], EXCLUSION_WASH)
        self._hatch(image, excluded, EXCLUDED)
        _stroke(image, zones, _WHITE, 2 * self._zone_line_px)
        _stroke(image, zones, rgb(INK), self._zone_line_px)
        for label, (x, y) in self._labels:
            height, width = label.shape[:2]
            left, top = round(x - width / 2), round(y - height / 2)
            paste(image, tile, label, Box(left, top, left + width, top + height))


def coverage(outlines: Outlines, width: int, height: int) -> np.ndarray:
    mask = np.zeros((height, width), np.uint8)
    for loops in outlines:
        cv2.fillPoly(mask, _fixed_point(loops), (255,), shift=_SHIFT)
    return mask


def paste(image: np.ndarray, tile: Box, patch: np.ndarray, place: Box) -> None:
    """Copies the part of a patch that falls on the tile."""
    shared = place.clipped(tile)
    if shared.area:
        image[shared.slices_in(tile)] = patch[shared.slices_in(place)]


def _fixed_point(parts: Iterable[np.ndarray]) -> list[np.ndarray]:
    return [(points * 2**_SHIFT + 0.5).astype(np.int32) for points in parts]


def _tinted(image: np.ndarray, fills: Sequence[tuple[Outlines, Colour]], strength: float) -> np.ndarray:
    if any(outlines for outlines, _ in fills):
        ink = image.copy()
        for outlines, colour in fills:
            for loops in outlines:  # One at a time: shapes filled together cancel where they overlap.
                cv2.fillPoly(ink, _fixed_point(loops), colour, shift=_SHIFT)
        cv2.addWeighted(ink, strength, image, 1 - strength, 0, dst=image)
    return image


def _stroke(image: np.ndarray, outlines: Outlines, colour: Colour, width_px: int) -> None:
    lines = _fixed_point(points for parts in outlines for points in parts)
    cv2.polylines(image, lines, False, colour, width_px, shift=_SHIFT)


def _label(text: str, size_px: int) -> np.ndarray:
    text = text[:80]
    image = Image.new("RGB", (round(text_width(text, size_px, True)) + size_px, round(1.6 * size_px)), INK)
    draw_text(ImageDraw.Draw(image), size_px / 2, 1.17 * size_px, text, size_px, "white", True)
    return np.asarray(image)
