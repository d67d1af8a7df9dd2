"""Cutting many shapes by many others. Only those that an edge runs through cost any geometry."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from survey.spatial import Rows, Shapes, object_array, pieces_of, shared_box_areas

NOTHING = shapely.Polygon()

_SLIVER = 1e-6  # Of a pixel, or square pixel: what rounding leaves along a shared edge.


def inside(shapes: Shapes, area: BaseGeometry) -> Shapes:
    """What lies in the area: the very same shape if all of it does."""
    is_within, rows, cutters = _against(shapes, object_array([area]))
    clipped = np.where(is_within, shapes, NOTHING)
    clipped[rows] = shared(shapes[rows], cutters)
    return clipped


def outside(shapes: Shapes, areas: Shapes) -> Shapes:
    """What lies in none of the areas: the very same shape if all of it does."""
    is_within, rows, cutters = _against(shapes, areas)
    clipped = np.where(is_within, NOTHING, shapes)
    clipped[rows] = without(shapes[rows], cutters)
    return clipped


def shared(shapes: Shapes, cutters: Shapes) -> Shapes:
    """Pair by pair. Most damage lies within one face, and testing for that is far cheaper than cutting."""
    outer, inner = shapely.bounds(cutters), shapely.bounds(shapes)
    is_within = (inner[:, :2] >= outer[:, :2]).all(axis=1) & (inner[:, 2:] <= outer[:, 2:]).all(axis=1)
    is_within[is_within] = shapely.covers(cutters[is_within], shapes[is_within])
    clipped, cut = shapes.copy(), ~is_within
    clipped[cut] = _tidied(shapely.intersection(shapes[cut], cutters[cut]), shapes[cut])
    return clipped


def without(shapes: Shapes, cutters: Shapes) -> Shapes:
    return _tidied(shapely.difference(shapes, cutters), shapes)


def overlaps(shapes: Shapes, frames: np.ndarray) -> tuple[Rows, Shapes]:
    """The shapes that overlap earlier ones of their frame, and for each the union of those."""
    bounds = shapely.bounds(shapes)
    later, earlier = shapely.STRtree(shapes).query(shapes)
    is_pair = (later > earlier) & (frames[later] == frames[earlier])
    later, earlier = later[is_pair], earlier[is_pair]
    may_overlap = shared_box_areas(bounds[later], bounds[earlier]) > _SLIVER
    later, earlier = later[may_overlap], earlier[may_overlap]
    rows = np.union1d(later, earlier)
    cores = shrunk(shapes[rows])
    shapely.prepare(cores)
    first, second = rows.searchsorted(later), rows.searchsorted(earlier)
    sizes = shapely.get_num_coordinates(cores)
    larger, smaller = np.where(sizes[first] > sizes[second], (first, second), (second, first))
    meet = shapely.intersects(cores[larger], cores[smaller])
    return _unions(later[meet], shapes[earlier[meet]])


def size(shapes: Shapes) -> np.ndarray:
    """Area, or length for lines."""
    return np.where(shapely.get_dimensions(shapes) == 1, shapely.length(shapes), shapely.area(shapes))


def shrunk(shapes: Shapes) -> Shapes:
    """By a hair, so that a brick no longer meets what only runs along its edge."""
    bounds = shapely.bounds(shapes)
    points, owners = shapely.get_coordinates(shapes, return_index=True)
    centres = (bounds[:, :2] + bounds[:, 2:])[owners] / 2
    return shapely.set_coordinates(shapes.copy(), points + (centres - points) * 1e-8)


def _against(shapes: Shapes, areas: Shapes) -> tuple[np.ndarray, Rows, Shapes]:
    """Which shapes lie within one area; the others that meet any; and for each, the part that it meets."""
    pieces = pieces_of(areas)[0]
    is_within = np.zeros(len(shapes), dtype=bool)
    # The first test is quick on a whole area. The second, for shapes that touch its edge, only on a piece.
    for cutters, predicate in ((areas, "contains_properly"), (pieces, "covers")):
        rest = np.flatnonzero(~is_within) if len(pieces) else np.empty(0, np.intp)
        is_within[rest[shapely.STRtree(shapes[rest]).query(cutters, predicate=predicate)[1]]] = True
    rest = np.flatnonzero(~is_within)
    piece, row = shapely.STRtree(shapes[rest] if len(pieces) else []).query(pieces, predicate="intersects")
    return is_within, *_unions(rest[row], pieces[piece])


def _unions(rows: Rows, shapes: Shapes) -> tuple[Rows, Shapes]:
    order = rows.argsort(kind="stable")
    rows, starts, counts = np.unique(rows[order], return_index=True, return_counts=True)
    shapes = shapes[order]
    unions = shapes[starts]
    for group in np.flatnonzero(counts > 1):
        unions[group] = shapely.union_all(shapes[starts[group] : starts[group] + counts[group]])
    return rows, unions


def _tidied(clipped: Shapes, originals: Shapes) -> Shapes:
    """Without the stray lines, points and slivers of a cut, and the original where it lost nothing."""
    dimensions = shapely.get_dimensions(originals)
    for row in np.flatnonzero(shapely.get_type_id(clipped) == shapely.GeometryType.GEOMETRYCOLLECTION):
        parts = shapely.get_parts(shapely.get_parts(clipped[row]))
        clipped[row] = shapely.union_all(parts[shapely.get_dimensions(parts) == dimensions[row]])
    sizes = size(clipped)
    clipped[(shapely.get_dimensions(clipped) != dimensions) | (sizes < _SLIVER)] = NOTHING
    return np.where(size(originals) - sizes < _SLIVER, originals, clipped)
