"""Findings as GIS features, with the tables' columns as their attributes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import shapely

from survey.export import geojson, tables
from survey.export.job import Job
from survey.export.plane import Plane, kept_georeference, local_crs
from survey.export.shapes import simple_parts
from survey.export.subject import Subject
from survey.export.survey_tables import finding_tables
from survey.export.tables import Table
from survey.imagery import Georeference
from survey.imagery.coordinates import reprojection, to_map
from survey.progress import Progress
from survey.spatial import object_array
from survey.store import Area

_ROWS_AT_ONCE = 3000  # GDAL writes with the interpreter's lock held, which pauses the window.


class Frame(NamedTuple):
    crs_wkt: str
    is_on_earth: bool
    place: Callable[[np.ndarray], np.ndarray]  # Geometries, from pixels.


class Features(NamedTuple):
    table: Table
    geometries: np.ndarray | None = None  # In pixels.
    is_linear: bool = False


def write_geopackage(job: Job, target: Path) -> None:
    draw_geopackage(job.subject, job.delivery.draft(target), job.progress)


def write_geojson(job: Job, target: Path) -> None:
    draw_geojson(job.subject, job.delivery.draft(target), job.progress)


def draw_geopackage(subject: Subject, path: Path, progress: Progress) -> None:
    frame, quantities = frame_of(subject), subject.quantities
    linear = [row for row in quantities.region_rows if row.lines]
    identities: Table = {
        "id": [row.finding.id for row in linear],
        "class": [row.finding.main_class for row in linear],
    }
    layers = feature_layers(subject) | {
        "centre_lines": Features(identities, object_array(row.lines for row in linear), is_linear=True),
        "assessed": Features(tables.details_table(subject), object_array([quantities.assessed])),
        "summary": Features(tables.summary_table(subject.legend, [quantities.totals])),
    }
    if not linear and not subject.legend.has_lengths:
        del layers["centre_lines"]
    for done, (name, features) in enumerate(layers.items()):
        progress.report(done / len(layers))
        write_features(path, name, features, frame)
    begun: set[str] = set()
    for name, table, shapes in subject.extras.further_layers(subject):
        progress.check()
        write_features(path, name, Features(table, shapes), frame, append=name in begun)
        begun.add(name)


def draw_geojson(subject: Subject, path: Path, progress: Progress) -> None:
    details = {name: cells[0] for name, cells in tables.details_table(subject).items()}
    about = {"name": subject.name, "soffit": details}
    write_collection(path, about, feature_layers(subject), frame_of(subject), progress)


def write_collection(
    path: Path, about: Mapping[str, object], layers: Mapping[str, Features], frame: Frame, progress: Progress
) -> None:
    """GeoJSON, in longitude and latitude. A frame that has none is named instead, so none is made up."""
    if frame.is_on_earth:
        frame = _in_degrees(frame)
    else:
        about = {**about, "crs": {"type": "name", "properties": {"name": frame.crs_wkt}}}

    def placed() -> Iterator[tuple[str, Table, np.ndarray]]:
        for done, (name, features) in enumerate(layers.items()):
            progress.report(done / len(layers))
            yield name, features.table, _placed(features, frame)

    geojson.write_collection(path, about, placed())


def feature_layers(subject: Subject) -> dict[str, Features]:
    rows = {"findings": subject.quantities.listed_rows, "damage": subject.quantities.region_rows}
    layers = {
        name: Features(table, object_array(row.geometry for row in rows[name]))
        for name, table in finding_tables(subject).items()
    }
    areas = {"zones": subject.zones, "exclusions": subject.exclusions}
    return layers | {name: _area_features(found) for name, found in areas.items() if found}


def _area_features(areas: Sequence[Area]) -> Features:
    return Features({"name": [area.name for area in areas]}, object_array(area.geometry for area in areas))


def frame_of(subject: Subject) -> Frame:
    with subject.picture() as picture:
        if own := kept_georeference(subject, picture):
            return own_frame(own)
        plane = Plane(subject, picture)
        return Frame(plane.crs_wkt, False, plane.to_drawing)


def own_frame(georeference: Georeference) -> Frame:
    def place(shapes: np.ndarray) -> np.ndarray:
        return shapely.transform(shapes, lambda points: to_map(georeference, points))

    return Frame(georeference.crs_wkt or local_crs("px"), georeference.is_on_earth, place)


def _in_degrees(frame: Frame) -> Frame:
    project = reprojection(frame.crs_wkt, "OGC:CRS84")
    return Frame("OGC:CRS84", True, lambda shapes: shapely.transform(frame.place(shapes), project))


def _placed(features: Features, frame: Frame) -> np.ndarray:
    """One geometry type for the whole layer, as GIS programs expect."""
    assert features.geometries is not None
    kind = shapely.GeometryType.LINESTRING if features.is_linear else shapely.GeometryType.POLYGON
    parts, owners = simple_parts(frame.place(features.geometries), kind)
    collected = np.full(len(features.geometries), None)
    if len(parts):
        collect = shapely.multilinestrings if features.is_linear else shapely.multipolygons
        collect(parts, indices=owners, out=collected)
    return collected


def write_features(path: Path, name: str, features: Features, frame: Frame, append: bool = False) -> None:
    geometries = None if features.geometries is None else _placed(features, frame)
    geometry_type = "MultiLineString" if features.is_linear else "MultiPolygon"
    write_layer(path, name, features.table, geometries, geometry_type, frame.crs_wkt, append)


def write_layer(
    path: Path,
    name: str,
    table: Table,
    geometries: np.ndarray | None,
    geometry_type: str,
    crs: str,
    append: bool = False,
) -> None:
    """Adds it to a GeoPackage, where without geometries it is a plain table, or makes it a Shapefile."""
    from pyogrio.errors import DataLayerError, DataSourceError
    from pyogrio.raw import write

    is_spatial, is_shapefile = geometries is not None, path.suffix == ".shp"
    columns = [_typed(cells) for cells in table.values()]
    try:
        for first in range(0, max(1, len(columns[0][0])), _ROWS_AT_ONCE):
            rows = slice(first, first + _ROWS_AT_ONCE)
            write(
                str(path.absolute()),
                None if geometries is None else shapely.to_wkb(geometries[rows]),
                [values[rows] for values, _ in columns],
                list(table),
                field_mask=[is_blank[rows] for _, is_blank in columns],
                layer=name,
                append=append or first > 0,
                driver="ESRI Shapefile" if is_shapefile else "GPKG",
                geometry_type=geometry_type if is_spatial else None,
                crs=crs if is_spatial else None,
                dataset_options={} if is_shapefile else {"VERSION": "1.3"},  # Older QGIS warns about 1.4.
            )
    except (DataLayerError, DataSourceError) as error:
        raise OSError(str(error)) from error


def _typed(cells: Sequence[object]) -> tuple[np.ndarray, np.ndarray]:
    kinds = {type(cell) for cell in cells if cell is not None}
    is_blank = np.array([cell is None for cell in cells], bool)
    if not kinds <= {int, float} or not cells:
        return np.array([str(cell) for cell in cells], object), is_blank
    return np.array([cell or 0 for cell in cells], np.int64 if kinds == {int} else float), is_blank
