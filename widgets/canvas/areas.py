"""Zones and exclusions on the canvas."""

from collections.abc import Iterable

import shapely
from PySide6.QtCore import QObject, QPointF, QRectF

from survey.store import Area
from widgets.canvas.overlay import BLACK, SELECTED, WHITE
from widgets.canvas.sketch import Sketch, tinted
from widgets.canvas.viewport import XY, Viewport

_LABELLED_FROM = 40  # Screen points.


class AreasView(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.picked_id: int | None = None
        self._areas: list[Area] = []
        self._labels: dict[int, QRectF] = {}

    def show(self, areas: Iterable[Area]) -> None:
        self._areas = sorted(areas, key=lambda area: area.is_zone)
        self._labels = {}
        if all(area.id != self.picked_id for area in self._areas):
            self.picked_id = None

    def at(self, point: XY, tolerance_px: float, view: Viewport) -> int | None:
        """The area whose label or edge is there. Its inside stays free for drawing another."""
        spot, on_screen = shapely.Point(point), QPointF(*view.to_screen(point))
        labelled = (area_id for area_id, label in self._labels.items() if label.contains(on_screen))
        edged = (area.id for area in self._areas if area.geometry.boundary.dwithin(spot, tolerance_px))
        return next(labelled, next(edged, None))

    def paint(self, sketch: Sketch) -> None:
        self._labels = {}
        for area in self._areas:
            in_sight = shapely.clip_by_rect(area.geometry, *sketch.view.bounds)
            if in_sight.is_empty:
                continue
            colour = SELECTED if area.id == self.picked_id else WHITE
            if not area.is_zone:
                sketch.fill(area.geometry, tinted(BLACK, 0.55))
            sketch.line(area.geometry, colour, is_dashed=not area.is_zone)
            x0, _, x1, _ = in_sight.bounds
            if (x1 - x0) * sketch.view.zoom >= _LABELLED_FROM:
                x, y = min(shapely.get_coordinates(in_sight).tolist(), key=sum)
                name = area.name or self.tr("Excluded")
                self._labels[area.id] = sketch.label((x, y), name, (5, 5), colour)
