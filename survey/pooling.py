"""A brick's or window's classes, pooled from the damage regions that lie on it.

Bricks, grid windows and the probe are all judged here, so they agree with each other and with the maps.
"""

from collections.abc import Iterable, Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from survey.clipping import shared, size
from survey.findings import Finding, Kind, State
from survey.spatial import object_array, pieces_of

UNDAMAGED = "intact"
# Most serious first. A crack's extent is its length over the unit's height; the others', a share of its face.
LEAST_EXTENT = {"crack": 0.4, "spalling": 0.1, "efflorescence": 0.1}
_JOINT_MARGIN = 0.12  # Of the unit's height: a crack along the arris belongs to the joint.


class DamageIndex:
    """Damage regions, cut small so that judging a unit costs the same beside a huge region."""

    def __init__(self, findings: Iterable[Finding]) -> None:
        names = list(LEAST_EXTENT)
        regions = [
            each
            for each in findings
            if each.kind is Kind.REGION and each.state is not State.REJECTED and each.main_class in names
        ]
        self._shapes, owners = pieces_of(object_array(map(_measured_shape, regions)))
        self._class_index = np.array([names.index(each.main_class) for each in regions], int)[owners]
        sureness = [each.confidence if each.state is State.UNREVIEWED else 1 for each in regions]
        self._confidence = np.array(sureness, float)[owners]
        self._tree = shapely.STRtree(self._shapes)

    def classify(self, units: Sequence[Finding]) -> list[Finding]:
        """The units with the model's opinion filled in. Verdicts are untouched."""
        extents, present = self._evidence(object_array(unit.geometry for unit in units))
        names = [UNDAMAGED, *LEAST_EXTENT]
        scores = [
            dict(zip(names, row, strict=True))
            for row in _main_class_scores(extents, present).round(3).tolist()
        ]
        predicted: list[tuple[str, ...]] = [(UNDAMAGED,)] * len(units)
        for row in np.flatnonzero((extents >= 1).any(axis=1)).tolist():
            found = {
                name: amount
                for name, amount in zip(LEAST_EXTENT, extents[row].tolist(), strict=True)
                if amount >= 1
            }
            predicted[row] = tuple(sorted(found, key=lambda name: (name != "crack", -found[name])))
        return [
            unit.classed(classes, by_name[classes[0]], by_name)
            for unit, classes, by_name in zip(units, predicted, scores, strict=True)
        ]

    def _evidence(self, faces: NDArray[np.object_]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Per unit and class: the extent in multiples of the least, and the chance that it is present."""
        extents = np.zeros((len(faces), len(LEAST_EXTENT)))
        weighted = np.zeros_like(extents)
        unit, piece = self._tree.query(faces, predicate="intersects")
        column = self._class_index[piece]
        is_crack = column == 0
        touched = faces[unit]
        area_px2 = np.maximum(shapely.area(touched), 1)
        half_perimeter_px = shapely.length(touched) / 2
        height_px = (half_perimeter_px - np.sqrt(np.maximum(half_perimeter_px**2 - 4 * area_px2, 0))) / 2
        touched[is_crack] = shapely.buffer(
            touched[is_crack], -_JOINT_MARGIN * height_px[is_crack], join_style="mitre"
        )
        amount = size(shared(self._shapes[piece], touched)) / np.where(is_crack, height_px, area_px2)
        amount /= np.array(list(LEAST_EXTENT.values()))[column]
        np.add.at(extents, (unit, column), amount)
        np.add.at(weighted, (unit, column), amount * self._confidence[piece])
        certainty = np.divide(weighted, extents, out=np.zeros_like(extents), where=extents > 0)
        # One half at the least extent, rising towards the regions' own confidence beyond it.
        ramp = extents**2 / (1 + extents**2)
        present = np.where(extents < 1, ramp, 0.5 + (ramp - 0.5) * np.maximum(2 * certainty - 1, 0.1))
        return extents, np.clip(present, 0.005, 0.995)


def _main_class_scores(extents: NDArray[np.float64], present: NDArray[np.float64]) -> NDArray[np.float64]:
    """Columns: undamaged, then the damage classes. A crack outranks; otherwise the larger damage leads."""
    crack, surface = present[:, :1], present[:, 1:]
    any_surface = surface.max(axis=1, keepdims=True)
    weights = extents[:, 1:] ** 2 + 1e-6
    split = weights / weights.sum(axis=1, keepdims=True)
    return np.hstack([(1 - crack) * (1 - any_surface), crack, (1 - crack) * any_surface * split])


def _measured_shape(region: Finding) -> BaseGeometry:
    if region.main_class != "crack":
        return region.geometry
    return region.centre_line.lines if region.centre_line else shapely.LineString()
