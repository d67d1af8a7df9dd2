"""The chordal axis of a shape: the middles of the triangles between its two sides.

Only the outline is sampled, so the cost follows a crack's length and not the size of its bounding box.
"""

from collections.abc import Iterator
from heapq import heapify, heappop, heappush
from itertools import pairwise
from math import dist
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

Points = NDArray[np.float64]
Graph = list[list[int]]

_LEAST_BRANCH_WIDTHS = 1.6  # A shorter branch is a bump in the outline.
_LEAST_BRANCH_PX = 4.0


class Branch(NamedTuple):
    """A stretch of the axis between two tips or forks."""

    points: Points
    widths_px: NDArray[np.float64]  # Of the shape, at each point.
    starts_free: bool  # At a tip, not at a fork.
    ends_free: bool


def sampled(shape: BaseGeometry, spacing_px: float) -> BaseGeometry:
    """The shape with evenly spaced corners, jittered because points in a row have no one triangulation."""

    def ring_points(ring: BaseGeometry) -> Points:
        points = resampled(shapely.get_coordinates(ring), spacing_px, 5)[:-1]
        # A hash, since numpy.random is slow to load.
        scatter = np.sin(np.arange(points.size) ** 2 * 12.9898) * 43758.5453 % 1
        return points + 0.1 * scatter.reshape(points.shape) - 0.05

    return shapely.MultiPolygon(
        [
            (ring_points(part.exterior), [ring_points(ring) for ring in part.interiors])
            for part in shapely.get_parts(shape)
        ]
    )


def arc_lengths(points: Points) -> NDArray[np.float64]:
    return np.concatenate([[0], np.hypot(*np.diff(points, axis=0).T).cumsum()])


def resampled(points: Points, spacing_px: float, least_count: int = 2) -> Points:
    along = arc_lengths(points)
    stations = np.linspace(0, along[-1], max(least_count, round(along[-1] / spacing_px) + 1))
    return np.column_stack([np.interp(stations, along, axis) for axis in points.T])


def branches(shape: BaseGeometry) -> list[Branch]:
    """The axis of a shape that has been `sampled`."""
    corners, across = _inner_triangles(shape)
    sides = corners[:, [1, 2, 0]] - corners[:, [2, 0, 1]]  # Side k faces corner k.
    lengths_px = np.hypot(sides[..., 0], sides[..., 1])
    double_areas_px2 = np.abs(sides[:, 0, 0] * sides[:, 1, 1] - sides[:, 0, 1] * sides[:, 1, 0])
    widths_px = double_areas_px2 / lengths_px.min(axis=1)  # The shortest side lies along the outline.
    side_middles = (corners.sum(axis=1, keepdims=True) - corners) / 2
    graph = [[other for other in row if other >= 0] for row in across.tolist()]
    least_lengths_px = _LEAST_BRANCH_WIDTHS * lengths_px.max(axis=1) + _LEAST_BRANCH_PX
    _prune(graph, _middles(side_middles, across >= 0), least_lengths_px)
    is_kept = np.array([bool(others) for others in graph] + [False])
    middles = _middles(side_middles, is_kept[across])
    # The middles cut the corner where a crack steps along the joints; the circle's centre does not.
    is_bend = ((across >= 0).sum(axis=1) == 3) & (is_kept[across].sum(axis=1) == 2)
    middles[is_bend] = _circle_centres(corners[is_bend], sides[is_bend])
    return [
        Branch(middles[path], widths_px[path], len(graph[path[0]]) == 1, len(graph[path[-1]]) == 1)
        for path in _paths(graph)
    ]


def _inner_triangles(shape: BaseGeometry) -> tuple[Points, NDArray[np.int64]]:
    """Each triangle's corners, and the triangle across each side (-1 at the outline)."""
    corners = shapely.get_coordinates(shapely.delaunay_triangles(shape)).reshape(-1, 4, 2)[:, :3]
    shapely.prepare(shape)
    corners = corners[shapely.contains_xy(shape, *corners.mean(axis=1).T)]
    # Two triangles that share a side share its middle, and so lie together once sorted by that.
    middles = (corners[:, [1, 2, 0]] + corners[:, [2, 0, 1]]).reshape(-1, 2)
    order = np.lexsort(middles.T)
    shared = np.flatnonzero((middles[order[1:]] == middles[order[:-1]]).all(axis=1))
    first, second, across = order[shared], order[shared + 1], np.full(len(middles), -1)
    across[first], across[second] = second // 3, first // 3
    return corners, across.reshape(-1, 3)


def _middles(side_middles: Points, is_crossed: NDArray[np.bool_]) -> Points:
    weights = is_crossed[..., None] + 1e-9
    return (side_middles * weights).sum(axis=1) / weights.sum(axis=1)


def _circle_centres(corners: Points, sides: Points) -> Points:
    squares = (sides**2).sum(axis=2, keepdims=True)
    weights = np.maximum(squares * (squares.sum(axis=1, keepdims=True) - 2 * squares), 1e-9)
    return (corners * weights).sum(axis=1) / weights.sum(axis=1)


def _prune(graph: Graph, middles: Points, least_lengths_px: NDArray[np.float64]) -> None:
    """Walk in from every tip, shortest walk first, and cut off each that meets a fork too soon."""
    places, longest_px = middles.tolist(), least_lengths_px.max(initial=0)
    walks = [
        (dist(places[tip], places[others[0]]), [tip, others[0]])
        for tip, others in enumerate(graph)
        if len(others) == 1
    ]
    heapify(walks)
    while walks:
        length_px, path = heappop(walks)
        behind, here = path[-2:]
        if len(graph[here]) > 2 and length_px < least_lengths_px[here]:
            graph[here].remove(behind)
            for passed in path[:-1]:
                graph[passed] = []
        elif len(graph[here]) == 2 and length_px < longest_px:
            path.append(_onward(graph, behind, here))
            heappush(walks, (length_px + dist(places[here], places[path[-1]]), path))


def _onward(graph: Graph, behind: int, here: int) -> int:
    first, second = graph[here]
    return second if first == behind else first


def _paths(graph: Graph) -> Iterator[list[int]]:
    """Each run between tips and forks, once; then the closed loops."""
    walked: set[tuple[int, int]] = set()
    for start in sorted(range(len(graph)), key=lambda node: len(graph[node]) == 2):
        for step in graph[start]:
            if (start, step) in walked:
                continue
            path = [start, step]
            while len(graph[path[-1]]) == 2 and path[-1] != start:
                path.append(_onward(graph, path[-2], path[-1]))
            walked.update(pairwise(path), pairwise(reversed(path)))
            yield path
