"""What a task adds to the exports that all tasks share."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from survey.export.delivery import Delivery
    from survey.export.job import Job
    from survey.export.options import Options
    from survey.export.pdf.flow import Flow
    from survey.export.subject import Subject
    from survey.export.tables import Table
    from survey.progress import Progress
    from survey.spatial import Shapes
    from survey.store import Input

_BY_TASK = {
    "buildings": "survey.export.buildings.extras:BuildingsExtras",
    "road": "survey.export.road.extras:RoadExtras",
    "drone": "survey.export.drone.extras:DroneExtras",
}


class Layer(NamedTuple):
    table: "Table"
    geometries: "Shapes"  # In longitude and latitude; None for a row with no place.
    geometry_type: str


class Extras:
    """Adds nothing. A task overrides what it needs."""

    files: tuple[str, ...] = ()  # The names that `write_files` uses.
    most_pictured: int | None = None  # The report gives pages to no more pictures, the worst first.

    def finding_columns(self, subject: "Subject") -> "Table":
        """Columns that join or replace those of the picture's regions."""
        return {}

    def further_layers(self, subject: "Subject") -> "Iterable[tuple[str, Table, Shapes]]":
        """For the picture's GeoPackage: a name, a table and polygons in pixels. A layer may come in parts."""
        return ()

    def write_own_tables(self, subject: "Subject", folder: Path, delivery: "Delivery") -> None:
        """In one input's folder, with or without maps. `own_files` names them too."""

    def tables(self, job: "Job") -> "dict[str, Table]":
        """Of the whole survey, for the workbook and the CSV export."""
        return {}

    def noted(self, summary: "Table") -> "Table":
        """The sum over all pictures, with whatever its reader must know."""
        return summary

    def write_files(self, job: "Job", folder: Path) -> None:
        """At the top of a run folder."""

    def own_files(self, folder: Path) -> Iterable[Path]:
        """What `write_own_files` may have left in one input's folder."""
        return ()

    def write_own_files(
        self, subject: "Subject", folder: Path, delivery: "Delivery", options: "Options", progress: "Progress"
    ) -> None:
        """In one input's folder. For a video, these take the place of its maps."""

    def writer_for(self, format_name: str, entry: "Input") -> str:
        """In place of the format's own writer, for one input."""
        return ""

    def draw_video(self, flow: "Flow", subject: "Subject", progress: "Progress") -> None:
        """In the report, in place of a picture's sheets."""

    def draw_pages(self, flow: "Flow", job: "Job") -> None:
        """In the report, after the project's details."""

    def positioned_layers(self, job: "Job") -> dict[str, Layer]:
        """One GIS file for all the pictures that have a position, in place of a file for each."""
        return {}


@cache
def extras_of(task: str) -> Extras:
    return resolve_name(_BY_TASK[task])() if task in _BY_TASK else Extras()
