"""The flight track and the objects' places, as GeoJSON, GeoPackage and KML."""

from collections.abc import Iterator, Mapping
from html import escape
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement

import shapely
from shapely.geometry.base import BaseGeometry

from survey.errors import ExportError
from survey.export.fonts import one_line
from survey.export.geojson import write_collection
from survey.export.gis import write_layer
from survey.export.job import Job
from survey.export.subject import Subject
from survey.export.tables import Table, records, region_table
from survey.flight.placing import place_text
from survey.flight.telemetry import Telemetry, telemetry_beside
from survey.spatial import Shapes, object_array
from survey.words import tr

_TRACK = "track"


def telemetry_of(subject: Subject) -> Telemetry:
    return telemetry_beside(subject.input.path) if subject.input.is_video else Telemetry()


def has_places(subject: Subject) -> bool:
    return any(any(shapes) for _, _, shapes in _layers(subject))


def write_kml(job: Job, target: Path) -> None:
    """One file for the whole survey, with a folder for each input."""
    subjects = [subject for subject, _ in job.subjects() if has_places(subject)]
    if not subjects:
        cause = "nothing in this survey has a position"
        raise ExportError(target, cause, "Put the video’s .SRT file beside it, and inspect it again.")
    draw_kml(subjects, job.delivery.draft(target))


def write_geojson(job: Job, target: Path) -> None:
    draw_geojson(job.subject, job.delivery.draft(target))


def write_geopackage(job: Job, target: Path) -> None:
    path = job.delivery.draft(target)
    for name, table, shapes in _layers(job.subject):
        write_layer(path, name, table, shapes, "LineString" if name == _TRACK else "Point", "EPSG:4326")


def draw_geojson(subject: Subject, path: Path) -> None:
    write_collection(path, {"name": subject.name}, _layers(subject))


def draw_kml(subjects: list[Subject], path: Path) -> None:
    root = Element("kml", xmlns="http://www.opengis.net/kml/2.2")
    document = SubElement(root, "Document")
    for style in subjects[0].legend.classes:
        icon = SubElement(SubElement(document, "Style", id=f"class-{style.name}"), "IconStyle")
        SubElement(icon, "color").text = f"ff{bytes.fromhex(style.colour[1:])[::-1].hex()}"
    line = SubElement(SubElement(document, "Style", id=_TRACK), "LineStyle")
    SubElement(line, "width").text = "3"
    for subject in subjects:
        folder = SubElement(document, "Folder")
        SubElement(folder, "name").text = one_line(subject.input.name)
        folder.extend(_placemarks(subject))
    ElementTree(root).write(path, encoding="UTF-8", xml_declaration=True)


def _placemarks(subject: Subject) -> Iterator[Element]:
    for layer, table, shapes in _layers(subject):
        for record, shape in zip(records(table), shapes, strict=True):
            cells = dict(zip(table, record, strict=True)) | {"layer": layer}
            if layer == _TRACK:
                yield _placemark(tr("Flight track"), _TRACK, cells, shape)
            elif shape:
                name = f"{subject.label(cells['class'])} {cells['id']}"
                yield _placemark(name, f"class-{cells['class']}", cells, shape)


def _placemark(name: str, style: str, cells: Mapping[str, object], shape: BaseGeometry) -> Element:
    """Viewers show values as HTML, so they are escaped for that as well as for XML."""
    mark = Element("Placemark")
    SubElement(mark, "name").text = one_line(name)
    SubElement(mark, "styleUrl").text = f"#{style}"
    data = SubElement(mark, "ExtendedData")
    for column, value in cells.items():
        if value not in (None, ""):
            text = escape(one_line(str(value)), quote=False)
            SubElement(SubElement(data, "Data", name=column), "value").text = text
    points = " ".join(f"{x:.7f},{y:.7f}" for x, y in shape.coords)
    SubElement(SubElement(mark, shape.geom_type), "coordinates").text = points
    return mark


def _layers(subject: Subject) -> Iterator[tuple[str, Table, Shapes]]:
    """In longitude and latitude. An object with no position has no geometry."""
    if len(track := telemetry_of(subject).track()):
        yield _TRACK, {"layer": [_TRACK]}, object_array([shapely.LineString(track)])
    table = region_table(subject)
    table["place"] = [place_text(row.finding.attributes) for row in subject.quantities.region_rows]
    places = zip(table["position"], table["longitude"], table["latitude"], strict=True)
    yield "objects", table, object_array(shapely.Point(x, y) if known else None for known, x, y in places)
