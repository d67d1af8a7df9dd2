"""Severities, sections, the strip chart and photo positions, in every export of a road survey."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import shapely
from PIL import Image

from survey.export.csv_files import write_csv
from survey.export.extras import Extras, Layer
from survey.export.job import Job
from survey.export.road.chart import StripChart
from survey.export.road.tables import photo_table, quantity_table, section_table
from survey.export.subject import Subject
from survey.export.survey_tables import finding_tables
from survey.export.tables import Table, stacked, with_constant
from survey.imagery import Position
from survey.road.grading import awaits_confirmation, grade
from survey.road.route import Route
from survey.road.sections import Condition, Rater
from survey.road.severity import UNDETERMINED
from survey.spatial import object_array
from survey.units import UnitSystem

if TYPE_CHECKING:
    from survey.export.pdf.flow import Flow

_CHART = "strip-chart.png"
_CHART_PX = 1100
_SUM_NOTE = "A sum over photos: what overlapping photos share counts in each. The sections count it once."


class RoadExtras(Extras):
    files = ("sections.csv", "section_quantities.csv", "photos.csv", _CHART)
    most_pictured = 20

    def finding_columns(self, subject: Subject) -> Table:
        entry, rows = subject.input, subject.quantities.region_rows
        route = Route.without_stations(subject.options)
        grades = [grade(row, entry, subject.system, route) for row in rows]
        depths_mm = (route.depth_mm(entry.id, row.finding.id) for row in rows)
        fine = subject.system.fine
        return {
            "severity": [
                found.severity if found else row.finding.severity
                for found, row in zip(grades, rows, strict=True)
            ],
            "severity_by": [
                "engineer"
                if row.finding.severity
                else "table"
                if found and found.severity != UNDETERMINED
                else ""
                for found, row in zip(grades, rows, strict=True)
            ],
            f"depth_{fine.suffix}": [
                depth_mm and round(fine.from_si(depth_mm / 1000), 2) for depth_mm in depths_mm
            ],
            "awaits_confirmation": ["yes" if awaits_confirmation(row) else "" for row in rows],
        }

    def tables(self, job: Job) -> dict[str, Table]:
        return _tables(job, _condition(job))

    def noted(self, summary: Table) -> Table:
        return summary | {"note": [_SUM_NOTE] * len(summary["class"])}

    def write_files(self, job: Job, folder: Path) -> None:
        condition = _condition(job)
        job.delivery.retire(folder / name for name in self.files)
        for name, table in _tables(job, condition).items():
            write_csv(job.delivery.draft(folder / f"{name}.csv"), table)
        chart = StripChart(condition, job.snapshot.legend, _system(job), _CHART_PX)
        Image.fromarray(chart.rendered()).save(job.delivery.draft(folder / _CHART))

    def draw_pages(self, flow: "Flow", job: Job) -> None:
        from survey.export.road.pages import draw_route

        draw_route(flow, _condition(job), job.snapshot.legend, _system(job))

    def positioned_layers(self, job: Job) -> dict[str, Layer]:
        """A finding is placed where its photo was taken."""
        if not any(entry.position for entry in job.snapshot.inputs):
            return {}
        condition, system = _condition(job.part(0.0, 0.5)), _system(job)
        verdicts, findings, places = {}, [], []
        for subject, _ in job.part(0.5, 1.0).subjects():
            verdicts[subject.input.id] = subject.quantities.verdict
            findings.append(with_constant(finding_tables(subject)["findings"], picture=subject.name))
            places += [_point(subject.input.position)] * len(findings[-1]["id"])
        photos = photo_table(condition, job.names, system)
        photos["verdict"] = [verdicts.get(photo.input.id, "") for photo in condition.photos]
        tracks = object_array(
            _track([photo.input.position for photo in section.photos]) for section in condition.sections
        )
        return {
            "photos": Layer(
                photos, object_array(_point(photo.input.position) for photo in condition.photos), "Point"
            ),
            "findings": Layer(stacked(findings), object_array(places), "Point"),
            "sections": Layer(section_table(condition, job.snapshot.legend, system), tracks, "LineString"),
        }


def _condition(job: Job) -> Condition:
    return Rater().rate(job.survey, job.snapshot, job.progress)


def _system(job: Job) -> UnitSystem:
    return job.options.units or job.snapshot.units


def _tables(job: Job, condition: Condition) -> dict[str, Table]:
    legend, system = job.snapshot.legend, _system(job)
    tables = {
        "sections": section_table(condition, legend, system),
        "section_quantities": quantity_table(condition, legend, system),
        "photos": photo_table(condition, job.names, system),
    }
    return {name: table for name, table in tables.items() if table}


def _point(position: Position | None) -> shapely.Point | None:
    return shapely.Point(position.longitude, position.latitude) if position else None


def _track(positions: Sequence[Position | None]) -> shapely.LineString | None:
    points = [(position.longitude, position.latitude) for position in positions if position]
    return shapely.LineString(points) if len(points) > 1 else None
