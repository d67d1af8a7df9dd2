"""Perimeters, review flags, raw outlines, and vectors in every picture's folder."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import shapely

from survey.buildings.drafting import BATCH_SIZE, raw_outline
from survey.export.delivery import Delivery
from survey.export.extras import Extras
from survey.export.gis import draw_geojson, draw_geopackage
from survey.export.subject import Subject
from survey.export.tables import Table
from survey.findings import State
from survey.progress import Progress
from survey.spatial import object_array

_WRITERS = {"buildings.gpkg": draw_geopackage, "buildings.geojson": draw_geojson}


class BuildingsExtras(Extras):
    def finding_columns(self, subject: Subject) -> Table:
        rows, scale = subject.quantities.region_rows, subject.scale
        shapes = object_array(row.geometry for row in rows)
        lengths = (
            subject.system.length.from_si(shapely.length(scale.to_plane(shapes)))
            if scale
            else shapely.length(shapes)
        )
        findings = [row.finding for row in rows]
        return {
            f"perimeter_{subject.quantities.units.length}": np.round(lengths, 3).tolist(),
            "fit": [finding.attributes.get("fit") for finding in findings],
            "flag": [
                one.attributes.get("flag", "") if one.state is State.UNREVIEWED else "" for one in findings
            ],
        }

    def further_layers(self, subject: Subject) -> Iterable[tuple[str, Table, np.ndarray]]:
        rows = subject.quantities.region_rows
        for start in range(0, len(rows), BATCH_SIZE):  # Unpacked, they are bulky.
            findings = (row.finding for row in rows[start : start + BATCH_SIZE])
            traced = {finding.id: raw for finding in findings if (raw := raw_outline(finding))}
            if traced:
                yield "raw_outlines", {"id": list(traced)}, object_array(traced.values())

    def own_files(self, folder: Path) -> Iterable[Path]:
        return [folder / name for name in _WRITERS]

    def write_own_tables(self, subject: Subject, folder: Path, delivery: Delivery) -> None:
        for name, write in _WRITERS.items():
            write(subject, delivery.draft(folder / name), Progress())
