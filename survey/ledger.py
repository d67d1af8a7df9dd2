"""Cuts an input's findings into pieces that never overlap, so that every total is a plain sum."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from survey.clipping import inside, overlaps, shared, without
from survey.counted import Counted, carrying
from survey.findings import Kind
from survey.gauge import Gauge
from survey.legend import Legend
from survey.spatial import Rows, Shapes, object_array, pieces_of
from survey.totals import ClassTotal, Totals

_WHOLE = ""  # In place of a unit type: on any face, and in the joints.


class _Patches(NamedTuple):
    """Pieces of damage: each once as part of the whole, and again for each face that it lies on."""

    shapes: Shapes
    regions: Rows
    unit_types: NDArray[np.object_]


class Ledger:
    def __init__(self, units: Counted, faces: Shapes, regions: Counted, legend: Legend, gauge: Gauge) -> None:
        self._units, self._regions, self._legend, self._gauge = units, regions, legend, gauge
        self._carrying = {name: carrying(units.table, name) for name in legend.names}
        self._types = object_array(unit.attributes.get("brick_type") for unit in units.table.values())
        self._faces = faces
        shapes, lines = self._separate_damage()
        self._areas, self._lines = self._patches(shapes), self._patches(lines)

    def totals(self, assessed: BaseGeometry, zone: BaseGeometry | None = None) -> Totals:
        """In a zone, sizes are cut at its edge, and a unit is counted where its middle is."""

        def sizes(measure: Callable[[Shapes], NDArray[np.float64]], shapes: Shapes) -> NDArray[np.float64]:
            return measure(shapes if zone is None else inside(shapes, zone))

        assessed_area = float(sizes(self._gauge.areas, object_array([assessed])).sum())
        is_member = np.ones(len(self._faces), bool) if zone is None else self._units.belongs_to(zone)
        is_present = (
            np.ones(len(self._regions.table), bool) if zone is None else self._regions.belongs_to(zone)
        )
        face_areas = sizes(self._gauge.areas, self._faces)
        areas, lengths = (
            sizes(self._gauge.areas, self._areas.shapes),
            sizes(self._gauge.lengths, self._lines.shapes),
        )
        entries = []
        for unit_type in (_WHOLE, *self._legend.unit_types):
            is_type = True if unit_type == _WHOLE else self._types == unit_type
            region_areas = self._per_region(self._areas, areas, unit_type)
            region_lengths = self._per_region(self._lines, lengths, unit_type)
            is_counted = is_present if unit_type == _WHOLE else region_areas > 0
            for name, (is_main, is_region) in self._main.items():
                is_affected = self._carrying[name] & is_type
                unit_count, region_count = (
                    int((is_main & is_type & is_member).sum()),
                    int((is_region & is_counted).sum()),
                )
                total = ClassTotal(
                    name,
                    unit_type,
                    count=unit_count if self._legend.listed is Kind.UNIT else region_count,
                    affected_count=int((is_affected & is_member).sum()),
                    affected_area=float(face_areas[is_affected].sum()),
                    region_count=region_count,
                    damaged_area=float(region_areas[is_region].sum()),
                    length=float(region_lengths[is_region].sum()) if self._legend.is_length(name) else None,
                    assessed_area=assessed_area,
                )
                entries.append(total)
        return Totals(self._gauge.units, assessed_area, int(is_member.sum()), tuple(entries))

    @cached_property
    def _main(self) -> dict[str, list[NDArray[np.bool_]]]:
        """For each class, the units and the regions that have it as their main one."""
        parts = self._units, self._regions
        return {name: [part.table.main_classes == name for part in parts] for name in self._legend.names}

    def _per_region(
        self, patches: _Patches, sizes: NDArray[np.float64], unit_type: str
    ) -> NDArray[np.float64]:
        chosen = patches.unit_types == unit_type
        return np.bincount(patches.regions[chosen], sizes[chosen], minlength=len(self._regions.table)).astype(
            float
        )

    def _separate_damage(self) -> tuple[Shapes, Shapes]:
        shapes, lines = self._regions.shapes.copy(), self._regions.lines.copy()
        for name, (_, is_region) in self._main.items():
            same = np.flatnonzero(is_region)
            rows, earlier = overlaps(shapes[same], self._regions.table.frames[same])
            shapes[same[rows]] = without(shapes[same[rows]], earlier)
            if self._legend.is_length(name):
                lines[same[rows]] = without(lines[same[rows]], earlier)
        return shapes, lines

    def _patches(self, shapes: Shapes) -> _Patches:
        present = np.flatnonzero(~shapely.is_missing(shapes))
        pieces, owners = pieces_of(shapes[present if self._legend.unit_types else []])
        piece, face = shapely.STRtree(self._faces).query(pieces, predicate="intersects")
        return _Patches(
            np.concatenate([shapes[present], shared(pieces[piece], self._faces[face])]),
            np.concatenate([present, present[owners[piece]]]),
            np.concatenate([np.full(len(present), _WHOLE, dtype=object), self._types[face]]),
        )


def separate_faces(units: Counted, legend: Legend) -> Shapes:
    """Where bricks or windows overlap, the most serious has the place."""
    ranks = {entry.name: entry.seriousness for entry in legend.classes}
    order = np.argsort([-ranks.get(name, 0) for name in units.table.main_classes], kind="stable")
    faces = units.shapes.copy()
    rows, earlier = overlaps(faces[order], units.table.frames[order])
    faces[order[rows]] = without(faces[order[rows]], earlier)
    return faces
