"""The table of formats. A writer's libraries are loaded when it is first used."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from pkgutil import resolve_name

from survey.errors import ExportError
from survey.export.delivery import Delivery
from survey.export.extras import extras_of
from survey.export.job import Job
from survey.export.options import Options
from survey.progress import Progress
from survey.store import Input, Survey
from survey.store.following import follow_files


@dataclass(frozen=True)
class Format:
    name: str
    title: str
    suffix: str  # Empty where the target is a folder.
    writer: str  # A function of this package that takes a Job and the target.
    per_picture: bool = False
    options: tuple[str, ...] = ("units",)  # The fields of Options that it uses.
    task: str = ""  # The only one that offers it.


_PLOT = ("units", "paper", "plot_scale")
_MAP = ("units", "full_size")
FORMATS = {
    entry.name: entry
    for entry in (
        Format("pdf", "PDF report", ".pdf", "pdf.report:write_report", False, (*_PLOT, "title", "author")),
        Format("xlsx", "Excel workbook", ".xlsx", "workbook:write_workbook"),
        Format("csv", "CSV tables", ".csv", "csv_files:write_tables"),
        Format("dxf", "DXF drawing", ".dxf", "dxf:write_drawing", True, _PLOT),
        Format("gpkg", "GeoPackage", ".gpkg", "gis:write_geopackage", True),
        Format("geojson", "GeoJSON", ".geojson", "gis:write_geojson", True),
        Format("shp", "Shapefile", ".shp", "shapefile:write_shapefile", True),
        Format("geotiff", "GeoTIFF map", ".tif", "maps:write_geotiff", True, _MAP),
        Format("png", "PNG map", ".png", "maps:write_png", True, _MAP),
        Format("html", "Object list with stills", ".html", "drone.album:write_album", False, (), "drone"),
        Format("kml", "KML track and objects", ".kml", "drone.places:write_kml", task="drone"),
        Format("mp4", "Annotated video", ".mp4", "drone.annotated:write_video", True, (), "drone"),
        Format("folder", "Folder of maps and tables", "", "folder:write_folder", False, (*_MAP, "masks")),
    )
}
_GIS = ("gpkg", "geojson")
_SPELLINGS = {".tiff": ".tif", ".json": ".geojson"}
_MOST_PAIRED_PX = {"png": 26_000_000, "geotiff": 26_000_000}


def format_of(target: Path) -> Format | None:
    """The format that a file's suffix names."""
    suffix = _SPELLINGS.get(target.suffix.lower(), target.suffix.lower())
    return next((entry for entry in FORMATS.values() if suffix and entry.suffix == suffix), None)


def export(
    survey: Survey,
    format_name: str,
    target: Path,
    options: Options | None = None,
    progress: Progress | None = None,
    input_ids: Sequence[int] | None = None,
) -> list[Path]:
    """The files written. They appear together at the end, so a failure or cancellation changes nothing."""
    chosen = FORMATS[format_name]
    if chosen.suffix and format_of(target) is not chosen:
        target = target.with_name(target.name + chosen.suffix)
    if chosen.task not in ("", survey.task):
        raise ExportError(target, f"this format is for {chosen.task} surveys", "Choose another.")

    def write(job: Job, target: Path) -> None:
        own = extras_of(survey.task).writer_for(format_name, job.inputs[0]) if chosen.per_picture else ""
        resolve_name(f"{__package__}.{own or chosen.writer}")(job, target)

    progress = progress or Progress()
    follow_files(survey, input_ids, progress.part(0.0, 0.0))
    with survey.snapshot(input_ids) as snapshot, Delivery.protecting(survey) as delivery:
        job = Job.of(survey, snapshot, options or Options(), progress, delivery)
        if not job.inputs:
            raise ExportError(target, "the survey has no results to export", "Inspect a picture first.")
        layers = extras_of(survey.task).positioned_layers(job) if format_name in _GIS else {}
        if layers:
            resolve_name(f"{__package__}.positions:write_positions")(
                delivery.draft(target), layers, format_name
            )
            job = replace(job, inputs=tuple(entry for entry in job.inputs if not entry.position))
        if layers or (chosen.per_picture and len(job.inputs) > 1):
            steps = (partial(_alone, write, job, entry, target) for entry in job.inputs)
            job.carry_out(steps, _MOST_PAIRED_PX.get(format_name, 0))
        else:
            write(job, target)
        job.progress.report(1.0)
    return delivery.written


def _alone(
    write: Callable[[Job, Path], None], job: Job, entry: Input, target: Path, progress: Progress
) -> None:
    write(
        replace(job, inputs=(entry,), progress=progress),
        target.with_stem(f"{target.stem}-{job.names[entry.id]}"),
    )
