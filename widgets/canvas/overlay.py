"""How findings look: the sources of the overlay's tiles."""

from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from math import log2

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QImage

from survey.findings import Finding, Kind, State
from survey.legend import Hatch, Legend, LegendClass
from widgets.canvas.raster import Raster, ink
from widgets.canvas.shapes import FindingFilter, Scene, Shapes
from widgets.canvas.tiles import TileKey, image_from

WHITE, BLACK, SELECTED = "#ffffff", "#101418", "#ffd400"
_SELECTED_AMONG_YELLOW = "#00e5ff"
_UNLISTED = LegendClass("unlisted", "unlisted", "#ff6a00")
_TICK = np.array([[4.0, 8], [7, 11], [13, 4]])  # Screen points from a shape's top left corner.
# Sizes on screen, in points.
_SPECK_BELOW = 6
_HATCHED_FROM = 12
_TICKED_FROM = 14


class Detail(IntEnum):
    SPECK = 0
    PLAIN = 1
    FULL = 2


@dataclass(frozen=True)
class Style:
    legend: Legend | None = None
    filter: FindingFilter = field(default_factory=FindingFilter)
    isolated: str | None = None
    pixel_ratio: float = 1.0
    shows_every_edge: bool = False  # For lining windows up with the joints.

    def entry(self, name: str) -> LegendClass:
        return self.legend[name] if self.legend and name in self.legend else _UNLISTED

    @property
    def selection_colour(self) -> str:
        is_taken = self.legend and any(entry.colour == SELECTED for entry in self.legend.classes)
        return _SELECTED_AMONG_YELLOW if is_taken else SELECTED

    def is_undamaged(self, finding: Finding) -> bool:
        return self.legend is not None and finding.main_class == self.legend.undamaged

    def visible(self, shapes: Shapes) -> Shapes:
        shapes = self.filter.apply(shapes)
        return shapes if self.isolated is None else shapes.take(shapes.whose_look(self._is_isolated))

    def _is_isolated(self, example: Finding) -> bool:
        """As on the exported class maps: the class's bricks, and its regions only if drawn by hand."""
        if self.isolated not in example.classes or example.state is State.REJECTED:
            return False
        return (
            self.legend is None
            or example.kind is self.legend.listed
            or not self.entry(example.main_class).detected
        )


class FindingTiles:
    def __init__(self, scene: Scene, style: Style) -> None:
        self._scene, self._style = scene, style

    def step_for(self, picture_px_per_device_px: float) -> float:
        """Drawn for the very zoom in use, so that lines are crisp and keep their width."""
        return 2 ** round(log2(picture_px_per_device_px), 6)

    def render(self, key: TileKey) -> QImage:
        near = self._shapes.near(key.reach(self._style.pixel_ratio))
        raster = Raster(key, self._style.pixel_ratio)
        self._draw(raster, self._style.visible(near))
        return image_from(raster.pixels) if raster.pixels.any() else QImage()

    @cached_property
    def _shapes(self) -> Shapes:
        return self._scene.shown

    def _draw(self, raster: Raster, shapes: Shapes) -> None:
        if self._style.isolated is not None:
            _draw_on_white(raster, shapes)
            return
        for example, rows in sorted(shapes.groups(), key=lambda group: self._height(group[0])):
            entry = self._style.entry(example.main_class)
            for detail, alike in _by_detail(raster, shapes.take(rows)):
                if example.state is State.REJECTED:
                    _draw_rejected(raster, alike, detail)
                elif self._style.is_undamaged(example):
                    _draw_undamaged(raster, alike, detail, entry, self._style.shows_every_edge)
                else:
                    _draw_damage(raster, alike, detail, entry)
        _draw_ticks(raster, shapes.take(shapes.whose_look(_is_confirmed)))

    def _height(self, example: Finding) -> tuple[bool, bool, bool, float, str]:
        """What matters more is drawn later."""
        return (
            example.state is not State.REJECTED,
            example.kind is Kind.REGION,
            not self._style.is_undamaged(example),
            self._style.entry(example.main_class).seriousness,
            f"{_is_confirmed(example)}{example.classes}",
        )


class SelectionTiles(FindingTiles):
    def __init__(self, scene: Scene, style: Style, ids: frozenset[int]) -> None:
        super().__init__(scene, Style(pixel_ratio=style.pixel_ratio))
        self._ids, self._ink = ids, ink(style.selection_colour)

    @cached_property
    def _shapes(self) -> Shapes:
        return self._scene.stored.take(self._scene.stored.has_id(self._ids))

    def _draw(self, raster: Raster, shapes: Shapes) -> None:
        for detail, alike in _by_detail(raster, shapes):
            if detail is Detail.SPECK:
                raster.fill(raster.box_mask(alike.bounds, 7), ink(BLACK))
                raster.fill(raster.box_mask(alike.bounds, 5), self._ink)
                continue
            rings = raster.rings(alike.geometries)
            if detail is Detail.FULL:
                raster.outline(rings, ink(BLACK), 5)
            raster.outline(rings, self._ink, 3 if detail is Detail.FULL else 1)


def _draw_on_white(raster: Raster, shapes: Shapes) -> None:
    raster.pixels[:] = 255
    for detail, alike in _by_detail(raster, shapes):
        if detail is Detail.SPECK:
            kept = raster.box_mask(alike.bounds, 1)
        else:
            kept = raster.mask(raster.rings(alike.geometries), may_overlap=True)
        raster.fill(kept, ink(WHITE, 0))


def _draw_undamaged(
    raster: Raster, shapes: Shapes, detail: Detail, entry: LegendClass, is_bold: bool
) -> None:
    is_reviewed = shapes.is_reviewed[0]
    if detail is Detail.SPECK:
        raster.fill(
            raster.box_mask(shapes.bounds), ink(WHITE, 0.6) if is_reviewed else ink(entry.colour, 0.15)
        )
        return
    quiet = ink(entry.colour, 0.75 if detail is Detail.FULL else 0.35)
    raster.outline(raster.rings(shapes.geometries), ink(WHITE) if is_reviewed or is_bold else quiet, 1)


def _draw_damage(raster: Raster, shapes: Shapes, detail: Detail, entry: LegendClass) -> None:
    """From afar only the colour can be read; close up the wall must show through."""
    if detail is Detail.SPECK:
        raster.fill(raster.box_mask(shapes.bounds, 1.5), ink(entry.colour, 0.9))
        return
    is_unit, is_reviewed = shapes.is_unit[0], shapes.is_reviewed[0]
    rings = raster.rings(shapes.geometries)
    inside = raster.mask(rings, may_overlap=is_reviewed or not is_unit)
    is_open = entry.hatch is Hatch.NONE  # Known by its outline, which must show where two touch.
    if detail is Detail.PLAIN:
        raster.fill(inside, ink(entry.colour, 0.2 if is_open else 0.5))
        raster.outline(rings, ink(WHITE if is_reviewed and is_unit else entry.colour), 1)
        return
    raster.fill(inside, ink(entry.colour, 0.05 if is_unit else 0.1 if is_open else 0.3))
    raster.hatch(inside, entry.hatch, ink(entry.colour, 0.5))
    if is_reviewed:
        raster.outline(rings, ink(WHITE), 5 if is_unit else 4)
    raster.outline(rings, ink(entry.colour), 2.5 if is_unit else 1)


def _draw_rejected(raster: Raster, shapes: Shapes, detail: Detail) -> None:
    """Greyed, and a brick struck through."""
    if detail is Detail.SPECK:
        return
    rings = raster.rings(shapes.geometries)
    raster.fill(raster.mask(rings, may_overlap=True), ink("#606060", 0.35))
    raster.outline(rings, ink(BLACK, 0.7), 1)
    strikes = shapes.bounds[shapes.is_unit][:, [0, 1, 2, 3, 0, 3, 2, 1]].reshape(-1, 2, 2)
    raster.strokes(strikes, ink(WHITE, 0.8), 1)


def _draw_ticks(raster: Raster, shapes: Shapes) -> None:
    ticked = shapes.is_unit & (_sides(raster, shapes).min(axis=1) >= _TICKED_FROM)
    ticks = shapes.bounds[ticked, None, :2] + (_TICK + 2) * raster.picture_px_per_point
    raster.strokes(ticks, ink(BLACK), 5)
    raster.strokes(ticks, ink(WHITE), 2.5)


def _is_confirmed(finding: Finding) -> bool:
    return finding.state not in (State.UNREVIEWED, State.REJECTED)


def _sides(raster: Raster, shapes: Shapes) -> NDArray[np.float64]:
    return (shapes.bounds[:, 2:] - shapes.bounds[:, :2]) / raster.picture_px_per_point


def _by_detail(raster: Raster, shapes: Shapes) -> list[tuple[Detail, Shapes]]:
    """Each shape's own size decides, so that it looks the same in every tile."""
    sides = _sides(raster, shapes)
    details = np.where(sides.max(axis=1) < _SPECK_BELOW, 0, 1 + (sides.min(axis=1) >= _HATCHED_FROM))
    return [(detail, shapes.take(details == detail)) for detail in Detail if (details == detail).any()]
