"""Numbered roofs traced tile by tile, and joined where one goes on across a seam."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from inference.buildings.parting import Numbered
from inference.outlines import Piece, groups, trace
from inference.runtime import Planes
from survey.box import Box
from survey.spatial import object_array

Key = tuple[Box, int]  # A tile, and a roof's number in it.
Seam = tuple[int, int, int, int]  # Its two ends.


@dataclass(frozen=True)
class Side:
    tile: Box
    numbers: Numbered  # Of the tile's outermost pixels.
    goes_on: np.ndarray  # Whether the tile saw the same roof in the pixel beyond.


@dataclass(frozen=True)
class TileRoofs:
    box: Box
    pieces: dict[int, Piece]  # By number, in the view's pixels.
    sides: dict[Seam, Side]


def tile_roofs(numbers: Numbered, probability: Planes, seen: Box, box: Box) -> TileRoofs:
    """The planes cover `seen`, which reaches beyond `box` wherever another tile adjoins."""
    sides = _sides(numbers, seen, box)
    on_seam = {number for side in sides.values() for number in np.unique(side.numbers).tolist()}
    inner = box.slices_in(seen)
    numbers, probability = np.ascontiguousarray(numbers[inner]), np.ascontiguousarray(probability[inner])
    pieces = {
        number: Piece(shape, confidence, number in on_seam)
        for number, shape, confidence in _traced(numbers, probability, box)
    }
    return TileRoofs(box, pieces, sides)


def _traced(numbers: Numbered, probability: Planes, box: Box) -> Iterator[tuple[int, BaseGeometry, float]]:
    """Roofs that touch would be traced as one, so all are first laid out apart on a sheet."""
    found, boxes, confidences = _extents(numbers, probability)
    if not len(found):
        return
    sizes = boxes[:, 2:] - boxes[:, :2]
    corners = _shelved(sizes + 1, box.width + 1)
    whole = Box(0, 0, *(corners + sizes).max(axis=0).tolist())
    sheet = np.zeros((whole.height, whole.width), np.float32)
    owners = np.zeros(sheet.shape, np.uint16)
    for row, ((x0, y0, x1, y1), (x, y)) in enumerate(zip(boxes.tolist(), corners.tolist(), strict=True)):
        cell = np.s_[y : y + y1 - y0, x : x + x1 - x0]
        sheet[cell], owners[cell] = numbers[y0:y1, x0:x1] == found[row], row
    shapes = object_array(piece.shape for piece in trace(sheet, 0.5, whole))
    rows = owners[*shapely.bounds(shapes)[:, 1::-1].astype(int).T]
    moves = (boxes[:, :2] + box[:2] - corners)[rows].repeat(shapely.get_num_coordinates(shapes), axis=0)
    parts = defaultdict(list)  # A seam may cut a roof into several.
    for row, shape in zip(
        rows.tolist(), shapely.transform(shapes, lambda points: points + moves), strict=True
    ):
        parts[row].append(shape)
    for row, own in parts.items():
        yield int(found[row]), own[0] if len(own) == 1 else shapely.union_all(own), float(confidences[row])


def _shelved(sizes: np.ndarray, width: int) -> np.ndarray:
    """A top left corner for each size, in rows, tallest first."""
    corners = np.empty_like(sizes)
    x = y = below = 0
    for row in np.argsort(-sizes[:, 1]).tolist():
        across, down = sizes[row].tolist()
        if x + across > width:
            x, y = 0, below
        corners[row] = x, y
        x, below = x + across, max(below, y + down)
    return corners


def _sides(numbers: Numbered, seen: Box, box: Box) -> dict[Seam, Side]:
    rows, columns = box.slices_in(seen)
    x0, y0, x1, y1 = box
    pairs = {  # The inner line of pixels, then the outer.
        (x0, y0, x1, y0): numbers[: rows.start + 1, columns][:-3:-1],
        (x0, y1, x1, y1): numbers[rows.stop - 1 :, columns][:2],
        (x0, y0, x0, y1): numbers[rows, : columns.start + 1].T[:-3:-1],
        (x1, y0, x1, y1): numbers[rows, columns.stop - 1 :].T[:2],
    }
    return {seam: Side(box, two[0].copy(), two[0] == two[1]) for seam, two in pairs.items() if len(two) == 2}


def _extents(numbers: Numbered, probability: Planes) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each roof's number, box and mean probability."""
    places = np.flatnonzero(numbers > 0)
    if not len(places):
        return places, places, places
    places = places[np.argsort(numbers.ravel()[places], kind="stable")]
    sorted_numbers = numbers.ravel()[places]
    starts = np.flatnonzero(np.r_[True, sorted_numbers[1:] != sorted_numbers[:-1]])
    rows, columns = np.divmod(places, numbers.shape[1])
    lows = [np.minimum.reduceat(axis, starts) for axis in (columns, rows)]
    highs = [np.maximum.reduceat(axis, starts) + 1 for axis in (columns, rows)]
    means = np.add.reduceat(probability.ravel()[places], starts) / np.diff(starts, append=len(places))
    return sorted_numbers[starts], np.column_stack(lows + highs), means


class Stitcher:
    """Takes tiles in any order, and gives each roof once, as soon as it is whole."""

    def __init__(self) -> None:
        self._waiting: dict[Seam, Side] = {}
        self._pieces: dict[Key, Piece] = {}
        self._open_seams: Counter[Key] = Counter()
        self._links: list[tuple[Key, Key]] = []

    def add(self, tile: TileRoofs) -> list[Piece]:
        self._pieces |= {(tile.box, number): piece for number, piece in tile.pieces.items() if piece.on_seam}
        for seam, side in tile.sides.items():
            if other := self._waiting.pop(seam, None):
                self._open_seams -= _roofs_on(other)
                self._links += _links(side, other)
            else:
                self._waiting[seam] = side
                self._open_seams += _roofs_on(side)
        return [piece for piece in tile.pieces.values() if not piece.on_seam] + self._completed()

    def _completed(self) -> list[Piece]:
        keys = list(self._pieces)
        rows = {key: row for row, key in enumerate(keys)}
        pairs = np.array([[rows[key] for key in link] for link in self._links], np.intp).reshape(-1, 2)
        whole = []
        for group in groups(len(keys), pairs.T):
            if not any(keys[row] in self._open_seams for row in group):
                pieces = [self._pieces.pop(keys[row]) for row in group]
                shapes = object_array(piece.shape for piece in pieces)
                confidence = np.average([piece.confidence for piece in pieces], weights=shapely.area(shapes))
                whole.append(Piece(shapely.union_all(shapes), float(confidence), on_seam=False))
        self._links = [link for link in self._links if link[0] in self._pieces]
        return whole


def _roofs_on(side: Side) -> Counter[Key]:
    return Counter((side.tile, number) for number in np.unique(side.numbers).tolist() if number)


def _links(first: Side, second: Side) -> list[tuple[Key, Key]]:
    """Roofs that face each other for most of the shorter one's frontage, with no party wall between."""
    meet = (first.numbers > 0) & (second.numbers > 0) & (first.goes_on | second.goes_on)
    shared = Counter(zip(first.numbers[meet].tolist(), second.numbers[meet].tolist(), strict=True))
    frontages = np.bincount(first.numbers), np.bincount(second.numbers)
    return [
        ((first.tile, one), (second.tile, other))
        for (one, other), length_px in shared.items()
        if 2 * length_px >= min(frontages[0][one], frontages[1][other])
    ]
