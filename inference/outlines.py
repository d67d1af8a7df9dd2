"""From a tile's probabilities to outlines, and from the outlines of many tiles to whole things."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from survey.box import Box
from survey.spatial import object_array

_MOST_AVERAGED = 30_000  # Pixels.
_OUTWARDS = np.array([-1, -1, 1, 1])


@dataclass(frozen=True, slots=True)
class Piece:
    shape: BaseGeometry  # In the picture's own pixels.
    confidence: float  # The mean probability within it.
    on_seam: bool  # It may go on in the next tile.


def trace(probability: NDArray[np.float32], threshold: float, box: Box, zoom: float = 1) -> list[Piece]:
    """The connected parts above the threshold, along pixel edges. `box` is the plane's place in its view."""
    above = (probability > threshold).view(np.uint8)
    if not cv2.hasNonZero(above):
        return []
    shapes, firsts = _outlines(above)
    parts = cv2.connectedComponents(above)[1]
    # Where much is marked, a sample tells the means. A speck that it misses has its first pixel.
    step = 1 if np.count_nonzero(above) < _MOST_AVERAGED else 3
    sampled, first = np.s_[::step, ::step], (firsts[:, 1], firsts[:, 0])
    is_taken = above[sampled].astype(bool)
    marked, values = parts[sampled][is_taken].astype(np.intp), probability[sampled][is_taken]
    counts, sums = (np.bincount(marked, weights, len(shapes) + 1)[parts[first]] for weights in (None, values))
    confidences = np.where(counts, sums / np.maximum(counts, 1), probability[first])
    on_seam = (shapely.bounds(shapes) == (0, 0, box.width, box.height)).any(axis=1)
    placed = shapely.transform(shapes, lambda points: (points + box[:2]) / zoom)
    broken = np.flatnonzero(np.isin(parts[first], _pinched(above, parts)))
    broken = broken[~shapely.is_valid(placed[broken])]
    placed[broken] = shapely.make_valid(placed[broken], method="structure", keep_collapsed=False)
    return [Piece(*fields) for fields in zip(placed, confidences.tolist(), on_seam.tolist(), strict=True)]


def _pinched(mask: NDArray[np.uint8], parts: NDArray) -> NDArray:
    """The parts in which two pixels meet only at a corner, so that a ring touches itself."""
    across, down = mask[:, 1:] != mask[:, :-1], mask[1:] != mask[:-1]
    rows, columns = np.divmod(np.flatnonzero(across[1:] & across[:-1] & down[:, 1:]), across.shape[1])
    return np.maximum(parts[rows, columns], parts[rows, columns + 1])


def _outlines(mask: NDArray[np.uint8]) -> tuple[NDArray[np.object_], NDArray[np.int32]]:
    """A polygon for each connected part, and one pixel of each."""
    # Contours join pixel centres. At double size, those round to the edges of the pixels proper.
    doubled = cv2.merge([mask, mask]).reshape(len(mask), -1).repeat(2, axis=0)
    contours, tree = cv2.findContours(doubled, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    points = (np.concatenate(contours).reshape(-1, 2) + 1) // 2
    ring_of = np.repeat(np.arange(len(contours)), [len(contour) for contour in contours])
    moved = np.r_[True, (points[1:] != points[:-1]).any(axis=1) | (ring_of[1:] != ring_of[:-1])]
    rings = shapely.linearrings(points[moved], indices=ring_of[moved])
    parents = tree.reshape(-1, 4)[:, 3]
    is_outer = parents < 0
    part_of = (np.cumsum(is_outer) - 1)[np.where(is_outer, np.arange(len(rings)), parents)]
    order = np.lexsort((~is_outer, part_of))
    firsts = np.array([contours[index].reshape(-1, 2)[0] // 2 for index in np.flatnonzero(is_outer)])
    return shapely.polygons(rings[order], indices=part_of[order]), firsts


def joined(pieces: Sequence[Piece], gap_px: float = 0) -> list[Piece]:
    """Pieces that meet across a seam, or lie within the gap of each other, as one."""
    whole = [piece for piece in pieces if not (gap_px or piece.on_seam)]
    loose = [piece for piece in pieces if gap_px or piece.on_seam]
    shapes, reach_px = object_array(piece.shape for piece in loose), gap_px + 1e-6
    pairs = shapely.STRtree(shapes).query(shapely.box(*(shapely.bounds(shapes) + reach_px * _OUTWARDS).T))
    pairs = pairs[:, pairs[0] < pairs[1]]
    larger, smaller = np.where(np.less(*shapely.get_num_coordinates(shapes)[pairs]), pairs[::-1], pairs)
    shapely.prepare(shapes[larger])
    pairs = pairs[:, shapely.dwithin(shapes[larger], shapes[smaller], reach_px)]
    shapely.destroy_prepared(shapes)
    for group in groups(len(loose), pairs):
        if len(group) == 1:
            whole.append(loose[group[0]])
            continue
        confidence = np.average(
            [loose[index].confidence for index in group], weights=shapely.area(shapes[group])
        )
        whole.append(Piece(shapely.union_all(shapes[group]), float(confidence), on_seam=False))
    left, top = shapely.bounds(object_array(piece.shape for piece in whole))[:, :2].T
    return [whole[index] for index in np.lexsort((left, top))]


def groups(count: int, pairs: NDArray[np.intp]) -> list[list[int]]:
    """Connected groups of indexes. SciPy has this, but would add a third to a small job."""
    leader = list(range(count))

    def leader_of(index: int) -> int:
        while leader[index] != index:
            leader[index] = index = leader[leader[index]]
        return index

    for first, second in pairs.T.tolist():
        leader[leader_of(first)] = leader_of(second)
    members: dict[int, list[int]] = {}
    for index in range(count):
        members.setdefault(leader_of(index), []).append(index)
    return list(members.values())
