"""The handles of an outline, and what moving them does to it."""

from dataclasses import dataclass
from math import dist
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from widgets.canvas.overlay import SELECTED
from widgets.canvas.sketch import Sketch
from widgets.canvas.viewport import XY

Points = NDArray[np.float64]
_DETAIL_POINTS = 3  # Bends smaller than this on screen get no handle.


class Handle(NamedTuple):
    """A corner or an edge. The outline between the corners on either side is redrawn through it."""

    ring: int
    before: int
    after: int
    at: XY
    is_corner: bool


@dataclass(frozen=True)
class Rings:
    points: list[Points]  # Without the closing point.
    polygon_of: list[int]  # A polygon's first ring is its outside; the others are holes.

    @classmethod
    def of(cls, area: BaseGeometry) -> "Rings":
        rings, owners = shapely.get_rings(shapely.get_parts(area), return_index=True)
        return cls([shapely.get_coordinates(ring)[:-1] for ring in rings], owners.tolist())

    def area(self) -> BaseGeometry:
        """It may cross itself."""
        rings = [shapely.LinearRing(points) for points in self.points]
        return shapely.MultiPolygon(list(shapely.polygons(rings, indices=self.polygon_of)))

    def handles(self, tolerance_px: float) -> list[Handle]:
        """Only on the corners that matter at this zoom: a traced outline has one at every pixel."""
        handles = []
        for ring, points in enumerate(self.points):
            corners = _corners(points, tolerance_px)
            for before, here, after in zip(np.roll(corners, 1), corners, np.roll(corners, -1), strict=True):
                x, y = points[here].tolist()
                handles.append(Handle(ring, before, after, (x, y), True))
                if np.linalg.norm(points[after] - points[here]) > 8 * tolerance_px:
                    x, y = ((points[here] + points[after]) / 2).tolist()
                    handles.append(Handle(ring, here, after, (x, y), False))
        return handles

    def through(self, handle: Handle, point: XY | None) -> "Rings":
        """The outline with the handle moved, or with None removed. The rest keeps its every point."""
        points = self.points[handle.ring]
        kept = np.roll(points, -handle.after, axis=0)[: (handle.before - handle.after) % len(points) + 1]
        redrawn = kept if point is None else np.vstack([kept, point])
        return self._with(handle.ring, redrawn) if len(redrawn) >= 3 else self

    def with_edge_moved(self, edge: Handle, shift: Points) -> "Rings":
        """Square to itself, so that a rectangle stays one."""
        points = self.points[edge.ring].copy()
        along = points[edge.after] - points[edge.before]
        points[[edge.before, edge.after]] += shift - along * (shift @ along) / (along @ along)
        return self._with(edge.ring, points)

    def _with(self, ring: int, points: Points) -> "Rings":
        return Rings([*self.points[:ring], points, *self.points[ring + 1 :]], self.polygon_of)


class Handles:
    """Those of one area, worked out once for each zoom."""

    def __init__(self, area: BaseGeometry) -> None:
        self.area, self.rings = area, Rings.of(area)
        self._zoom = 0.0
        self._handles: list[Handle] = []

    def nearest(self, point: XY, zoom: float, within_px: float) -> Handle | None:
        near = (handle for handle in self._at(zoom) if dist(handle.at, point) <= within_px)
        return min(near, key=lambda handle: dist(handle.at, point), default=None)

    def paint(self, sketch: Sketch) -> None:
        x0, y0, x1, y1 = sketch.view.bounds
        seen = [one for one in self._at(sketch.view.zoom) if x0 <= one.at[0] <= x1 and y0 <= one.at[1] <= y1]
        sketch.handles([handle.at for handle in seen if not handle.is_corner], SELECTED, 3.5)
        sketch.handles([handle.at for handle in seen if handle.is_corner], radius=4.5)

    def _at(self, zoom: float) -> list[Handle]:
        if zoom != self._zoom:
            self._zoom, self._handles = zoom, self.rings.handles(_DETAIL_POINTS / zoom)
        return self._handles


def _corners(points: Points, tolerance_px: float) -> NDArray[np.intp]:
    if len(points) <= 8:
        return np.arange(len(points))
    # Each point carries its index through the simplification as its height.
    numbered = np.column_stack([points, np.arange(len(points))])
    simple = shapely.simplify(shapely.LineString(np.vstack([numbered, numbered[:1]])), tolerance_px)
    return np.unique(shapely.get_coordinates(simple, include_z=True)[:, 2].astype(np.intp))
