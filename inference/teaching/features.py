"""What Teach knows of a finding: the model's inner maps and the picture's colours, pooled over it."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from threading import Thread

import cv2
import numpy as np
import shapely
from numpy.typing import NDArray

from inference.outlines import Piece
from inference.runtime import Model
from inference.tiling import Look, View, in_parallel, predict
from survey.box import Box
from survey.findings import Features, Finding
from survey.progress import Progress
from survey.spatial import object_array

Floats = NDArray[np.float64]
COLOUR_COLUMNS = 10  # They come first: the mean and spread of L, a, b and of the grain at two sizes.
CELL_PX = 8  # Of the model's maps.
_INSET = 0.18  # Of the shorter side, which keeps the mortar out.
_TILE_PX, _MARGIN_PX = 768, 32


@cache
def warm_up() -> Thread:
    """OpenCV takes 20 ms to make its tables for Lab, which a small job can spend loading its model."""
    thread = Thread(target=cv2.cvtColor, args=(np.zeros((1, 1, 3), np.uint8), cv2.COLOR_RGB2LAB), name="lab")
    thread.start()
    return thread


def pooled(look: Look, boxes: Floats) -> NDArray[np.float32]:
    """A row for each box, given in the view's pixels."""
    warm_up().join()
    lab = cv2.cvtColor(look.rgb, cv2.COLOR_RGB2LAB)
    blurs = [cv2.extractChannel(lab, 0)]
    blurs += [cv2.blur(blurs[0], (side, side)) for side in (3, 7)]
    grain = cv2.merge([cv2.absdiff(blurs[0], blurs[1]), cv2.absdiff(blurs[1], blurs[2])])
    boxes = boxes - look.box[:2] * 2
    pixels, cells = _slices(boxes, lab), _slices(boxes / CELL_PX, look.maps)
    colours = [
        np.reshape([cv2.meanStdDev(plane[own]) for own in pixels], (len(boxes), -1)) for plane in (lab, grain)
    ]
    maps = [look.maps[own] for own in cells]
    sums = np.array([np.add.reduce(own, axis=(0, 1)) for own in maps])
    counts = np.array([own.shape[0] * own.shape[1] for own in maps])
    return np.hstack([*colours, sums / counts[:, None]], dtype=np.float32)


def _slices(boxes: Floats, plane: np.ndarray) -> list[tuple[slice, slice]]:
    """What lies mostly within each box, and never less than what is under its middle."""
    last = np.array(plane.shape[1::-1]) - 1
    starts = np.minimum(boxes[:, :2] + 0.4, (boxes[:, :2] + boxes[:, 2:]) / 2).clip(0, last).astype(int)
    ends = np.maximum(np.ceil(boxes[:, 2:] - 0.4).astype(int), starts + 1)
    return [np.s_[y0:y1, x0:x1] for x0, y0, x1, y1 in np.hstack([starts, ends]).tolist()]


class CorePool:
    """Pools the cores of bricks while their tiles are inspected, so that Teach need not look again."""

    def __init__(self, zoom: float) -> None:
        self._zoom = zoom
        self._bounds: list[Floats] = []
        self._rows: list[NDArray[np.float32]] = []

    def in_tile(self, looks: Sequence[Look], cores: Sequence[Piece]) -> Features | None:
        if not cores:
            return None
        bounds = shapely.bounds(object_array(core.shape for core in cores))
        return Features(self._zoom, bounds, pooled(looks[0], bounds * self._zoom))

    def add(self, in_tile: Features | None) -> None:
        if in_tile:
            self._bounds.append(in_tile.bounds)
            self._rows.append(in_tile.rows)

    def of(self, bricks: Sequence[Finding]) -> Features | None:
        """A brick that a seam or a crack parts takes the mean of its cores, by area."""
        if not bricks:
            return None
        bounds, rows = np.vstack(self._bounds), np.vstack(self._rows)
        faces = object_array(brick.geometry for brick in bricks)
        face, core = shapely.STRtree(shapely.points((bounds[:, :2] + bounds[:, 2:]) / 2)).query(faces)
        areas = (bounds[core, 2:] - bounds[core, :2]).prod(axis=1).astype(np.float32)
        held, starts, counts = np.unique(face, return_index=True, return_counts=True)
        means = rows[core[starts]]
        for row in np.flatnonzero(counts > 1).tolist():
            own = slice(starts[row], starts[row] + counts[row])
            means[row] = areas[own] @ rows[core[own]] / areas[own].sum()
        return Features(self._zoom, shapely.bounds(faces[held]), means.astype(np.float16))


def completed(known: Features, model: Model, view: View, bounds: Floats, progress: Progress) -> Features:
    """With rows for these bounds too, for which the model looks at the picture again."""
    inset = _INSET * (bounds[:, 2:] - bounds[:, :2]).min(axis=1, keepdims=True)
    boxes = (bounds + inset * (1, 1, -1, -1)) * view.zoom
    by_tile = defaultdict(list)
    for index, tile in enumerate(((boxes[:, :2] + boxes[:, 2:]) // (2 * _TILE_PX)).tolist()):
        by_tile[tuple(tile)].append(index)

    def pool(members: list[int]) -> NDArray[np.float32]:
        own = boxes[members]
        middle = Box.around(*(own[0, :2] + own[0, 2:]) / 2, *(own[0, :2] + own[0, 2:]) / 2)
        around = Box.around(*own[:, :2].min(axis=0), *own[:, 2:].max(axis=0))
        looks: list[Look] = []
        predict(model, view, around.clipped(middle.grown(_TILE_PX + 128)), _MARGIN_PX, looks.append)
        return pooled(looks[0], own) if looks else np.zeros((len(own), width_of(model)), np.float32)

    groups = list(by_tile.values())
    rows = [known.rows, *in_parallel(pool, groups, progress)]
    order = [index for members in groups for index in members]
    return Features(view.zoom, np.vstack([known.bounds, bounds[order]]), np.vstack(rows).astype(np.float16))


def width_of(model: Model) -> int:
    return COLOUR_COLUMNS + model.feature_count


def nothing_known(model: Model, zoom: float) -> Features:
    return Features(zoom, np.empty((0, 4)), np.empty((0, width_of(model)), np.float16))


def places_in(known: Features, bounds: Floats) -> NDArray[np.intp]:
    """The row of each, or -1 where it is not known."""
    rows = {corners: row for row, corners in enumerate(map(tuple, known.bounds.tolist()))}
    return np.array([rows.get(corners, -1) for corners in map(tuple, bounds.tolist())], np.intp)
