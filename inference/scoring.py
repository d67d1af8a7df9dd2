"""The measures behind every published accuracy."""

from collections import Counter
from dataclasses import dataclass
from typing import TypeVar

import cv2
import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray

from survey.spatial import shared_box_areas

Mask = NDArray[np.bool_]
Label = TypeVar("Label")


@dataclass(frozen=True)
class Agreement:
    """Counts that pool over pictures by adding."""

    found: int = 0
    found_rightly: int = 0
    true: int = 0
    true_found: int = 0

    def __add__(self, other: "Agreement") -> "Agreement":
        return Agreement(
            *(mine + theirs for mine, theirs in zip(vars(self).values(), vars(other).values(), strict=True))
        )

    @property
    def precision(self) -> float:
        return self.found_rightly / max(self.found, 1)

    @property
    def recall(self) -> float:
        return self.true_found / max(self.true, 1)

    @property
    def f1(self) -> float:
        return 2 * self.precision * self.recall / max(self.precision + self.recall, 1e-9)

    @property
    def iou(self) -> float:
        """Only meaningful with no tolerance."""
        return self.true_found / max(self.found + self.true - self.true_found, 1)

    def accuracy(self, pixel_count: int) -> float:
        """Of the class and its absence together. Like `iou`, it needs no tolerance."""
        return 1 - (self.found + self.true - 2 * self.true_found) / pixel_count

    def mean_iou(self, pixel_count: int) -> float:
        """Of the class and of its absence."""
        neither = pixel_count - (self.found + self.true - self.true_found)
        return (self.iou + neither / max(pixel_count - self.true_found, 1)) / 2

    def __str__(self) -> str:
        return f"F1 {self.f1:.3f} (precision {self.precision:.3f}, recall {self.recall:.3f})"


def mask_agreement(found: Mask, true: Mask, tolerance_px: float = 0) -> Agreement:
    """A pixel counts if one of the other mask lies within the tolerance."""

    def near(mask: Mask) -> Mask:
        if not tolerance_px:
            return mask
        return (
            cv2.distanceTransform((~mask).view(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_PRECISE) <= tolerance_px
        )

    return Agreement(*(int(mask.sum()) for mask in (found, found & near(true), true, true & near(found))))


def match_boxes(found: ArrayLike, true: ArrayLike, least_iou: float = 0.5) -> list[tuple[int, int]]:
    """One-to-one pairs of indexes into rows of x0, y0, x1, y1, best overlaps first."""
    first, second = (np.asarray(boxes, float).reshape(-1, 4) for boxes in (found, true))
    rows, columns = shapely.STRtree(shapely.box(*second.T)).query(shapely.box(*first.T))
    shared = shared_box_areas(first[rows], second[columns])
    areas = sum((boxes[:, 2:] - boxes[:, :2]).prod(axis=1) for boxes in (first[rows], second[columns]))
    iou = shared / np.maximum(areas - shared, 1e-9)
    best = np.lexsort((columns, rows, -iou))[: np.count_nonzero(iou >= least_iou)]
    pairs: dict[int, int] = {}
    taken = set()
    for row, column in zip(rows[best].tolist(), columns[best].tolist(), strict=True):
        if row not in pairs and column not in taken:
            pairs[row] = column
            taken.add(column)
    return list(pairs.items())


def balanced_accuracy(confusion: Counter[tuple[Label, Label]]) -> float:
    """Mean recall, from counts by true class and found class."""
    totals: Counter[Label] = Counter()
    for (true, _), count in confusion.items():
        totals[true] += count
    return float(np.mean([confusion[name, name] / total for name, total in totals.items()]))
