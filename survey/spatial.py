"""Questions about many shapes at once."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

Shapes = NDArray[np.object_]
Rows = NDArray[np.int64]

_GRID_CELLS = 512
_FEW = 64
_MOST_VERTICES = 200


def object_array(values: Iterable[Any]) -> NDArray[np.object_]:
    """One element per value, even where the values are tuples."""
    return np.fromiter(values, dtype=object)


def polygonal(shape: BaseGeometry) -> BaseGeometry:
    """The valid polygon or multipolygon in a shape that may cross itself or have stray lines."""
    if isinstance(shape, shapely.Polygon) and shape.is_valid:
        return shape
    valid = shapely.make_valid(shape, method="structure", keep_collapsed=False)
    parts = [part for part in shapely.get_parts(shapely.get_parts(valid)) if part.area > 0]
    return parts[0] if len(parts) == 1 else shapely.MultiPolygon(parts)


def subdivided(shape: BaseGeometry) -> list[BaseGeometry]:
    """The shape in pieces of few vertices."""
    if shape.is_empty:
        return []
    x0, y0, x1, y1 = shape.bounds
    if shapely.get_num_coordinates(shape) <= _MOST_VERTICES or max(x1 - x0, y1 - y0) < 8:
        return [shape]
    # Cut off the pixel grid, so that no edge lies along the cut.
    x, y = (x0 + x1) / 2 + 0.013, (y0 + y1) / 2 + 0.013
    wide = x1 - x0 > y1 - y0
    first = shapely.box(x0 - 1, y0 - 1, x if wide else x1 + 1, y1 + 1 if wide else y)
    second = shapely.box(x if wide else x0 - 1, y0 - 1 if wide else y, x1 + 1, y1 + 1)
    return [piece for half in (first, second) for piece in subdivided(shape.intersection(half))]


def pieces_of(shapes: Shapes) -> tuple[Shapes, Rows]:
    """The shapes in pieces of few vertices, and whose each is."""
    is_large = shapely.get_num_coordinates(shapes) > _MOST_VERTICES
    large = [(piece, row) for row in np.flatnonzero(is_large) for piece in subdivided(shapes[row])]
    pieces = np.concatenate([shapes[~is_large], object_array(piece for piece, _ in large)])
    owners = np.concatenate([np.flatnonzero(~is_large), np.array([row for _, row in large], dtype=np.int64)])
    return pieces, owners


def boxes_meeting(bounds: NDArray[np.float64], box: Sequence[float]) -> Rows:
    x0, y0, x1, y1 = bounds.T
    return np.flatnonzero((x0 <= box[2]) & (x1 >= box[0]) & (y0 <= box[3]) & (y1 >= box[1]))


def touched_by(outline: BaseGeometry, shapes: Shapes, bounds: NDArray[np.float64]) -> Rows:
    """The shapes that meet the outline. Only those near its edge need an exact test."""
    rows = boxes_meeting(bounds, outline.bounds)
    shapely.prepare(outline)
    if len(rows) <= _FEW or outline.area == 0:
        return rows[shapely.intersects(outline, shapes[rows])]
    is_near = _near_edge(outline, bounds[rows])
    is_touched = np.empty(len(rows), dtype=bool)
    is_touched[is_near] = shapely.intersects(outline, shapes[rows[is_near]])
    is_touched[~is_near] = shapely.contains_xy(outline, *bounds[rows[~is_near], :2].T)
    return rows[is_touched]


def _near_edge(outline: BaseGeometry, bounds: NDArray[np.float64]) -> NDArray[np.bool_]:
    """False where a box is surely inside or surely outside, by counting edge cells on a coarse grid."""
    low, high = np.reshape(outline.bounds, (2, 2))
    cell_px = (high - low).max() / _GRID_CELLS
    edge = shapely.get_coordinates(shapely.segmentize(outline, cell_px))
    crossed = np.zeros((_GRID_CELLS + 2, _GRID_CELLS + 2), dtype=np.int32)
    crossed[*((edge - low) / cell_px + 1).astype(int).T] = 1
    sums = crossed.cumsum(axis=0).cumsum(axis=1)
    cells = np.floor((bounds - np.tile(low, 2)) / cell_px) + np.array([-1, -1, 2, 2])
    x0, y0, x1, y1 = cells.clip(0, _GRID_CELLS + 1).astype(int).T
    return sums[x1, y1] - sums[x0, y1] - sums[x1, y0] + sums[x0, y0] > 0


def meeting_any(shapes: Shapes, bounds: NDArray[np.float64], others: Shapes) -> Rows:
    """The shapes that meet at least one of the others."""
    if not len(others):
        return np.empty(0, dtype=np.int64)
    rows = boxes_meeting(bounds, shapely.total_bounds(others))
    return rows[np.unique(shapely.STRtree(shapes[rows]).query(others, predicate="intersects")[1])]


def shared_box_areas(first: NDArray[np.float64], second: NDArray[np.float64]) -> NDArray[np.float64]:
    sides = np.minimum(first[:, 2:], second[:, 2:]) - np.maximum(first[:, :2], second[:, :2])
    return sides.clip(0).prod(axis=1)


def matching_pairs(first: Shapes, second: Shapes) -> tuple[Rows, Rows]:
    """The pairs whose intersection over union is above one half, the best first."""
    left, right = shapely.STRtree(second).query(first)
    areas = shapely.area(first)[left] + shapely.area(second)[right]
    # Above one half, what they share is over a third of the two areas together.
    may_match = 3 * shared_box_areas(shapely.bounds(first)[left], shapely.bounds(second)[right]) > areas
    left, right, areas = left[may_match], right[may_match], areas[may_match]
    shares = np.full(len(left), 0.5)
    differ = ~shapely.equals_identical(first[left], second[right])
    shares[differ] = (
        shapely.area(shapely.intersection(first[left[differ]], second[right[differ]])) / areas[differ]
    )
    best = np.argsort(-shares, kind="stable")[: np.count_nonzero(shares > 1 / 3)]
    return left[best], right[best]
