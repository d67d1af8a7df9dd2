"""What the drone task adds to the shared exports."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from PIL import Image

from survey.export.delivery import Delivery
from survey.export.drone.annotated import save_video
from survey.export.drone.evidence import busiest_frame, stills
from survey.export.drone.places import draw_geojson, draw_kml, has_places
from survey.export.extras import Extras
from survey.export.job import Job
from survey.export.options import Options
from survey.export.rasters import as_jpeg
from survey.export.subject import Subject
from survey.export.tables import Table
from survey.findings import Finding
from survey.flight.tags import is_on_road, tag_of
from survey.progress import Progress
from survey.store import Input

if TYPE_CHECKING:
    from survey.export.pdf.flow import Flow

_TIMES = ("first_s", "last_s", "best_s", "frames")
_PLACE = ("latitude", "longitude", "position")
_GEOJSON, _KML, _VIDEO = "objects.geojson", "objects.kml", "annotated.mp4"
_FOR_VIDEO = {"png": "drone.evidence:write_frame", "gpkg": "drone.places:write_geopackage"}


class DroneExtras(Extras):
    def finding_columns(self, subject: Subject) -> Table:
        findings = [row.finding for row in subject.quantities.region_rows]
        names = (*(_TIMES if subject.input.is_video else ()), *_PLACE)
        return {
            **{name: [finding.attributes.get(name) for finding in findings] for name in names},
            "tag": list(map(tag_of, findings)),
            "on_road": list(map(_on_road, findings)),
        }

    def own_files(self, folder: Path) -> Iterator[Path]:
        yield from (folder / name for name in (_GEOJSON, _KML, _VIDEO))
        yield from (path for path in folder.glob("stills/*.jpg") if path.stem.isdecimal())

    def write_own_files(
        self, subject: Subject, folder: Path, delivery: Delivery, options: Options, progress: Progress
    ) -> None:
        if has_places(subject):
            draw_geojson(subject, delivery.draft(folder / _GEOJSON))
            draw_kml([subject], delivery.draft(folder / _KML))
        if not subject.input.is_video:
            return
        Image.fromarray(busiest_frame(subject)).save(delivery.draft(folder / "map.png"), compress_level=1)
        share = 0.1 if options.video else 1.0
        for row, still in stills(subject, subject.quantities.region_rows, progress.part(0, share)):
            delivery.draft(folder / "stills" / f"{row.finding.id}.jpg").write_bytes(as_jpeg(still))
        if options.video:
            save_video(subject, delivery.draft(folder / _VIDEO), progress.part(share, 1))

    def writer_for(self, format_name: str, entry: Input) -> str:
        if format_name == "geojson" and (entry.is_video or entry.position):
            return "drone.places:write_geojson"
        return _FOR_VIDEO.get(format_name, "") if entry.is_video else ""

    def draw_pages(self, flow: "Flow", job: Job) -> None:
        from survey.export.drone.pages import draw_remarks

        draw_remarks(flow, job)

    def draw_video(self, flow: "Flow", subject: Subject, progress: Progress) -> None:
        from survey.export.drone.pages import draw_flight

        draw_flight(flow, subject, progress)


def _on_road(finding: Finding) -> str:
    if finding.main_class != "stall" or "on_road" not in finding.attributes:
        return ""
    return "yes" if is_on_road(finding) else "no"
