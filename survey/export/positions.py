"""A survey's photos as points on the earth, in one GIS file."""

from collections.abc import Mapping
from pathlib import Path

from survey.export.extras import Layer
from survey.export.geojson import write_collection
from survey.export.gis import write_layer


def write_positions(draft: Path, layers: Mapping[str, Layer], format_name: str) -> None:
    if format_name == "geojson":
        write_collection(draft, {}, ((name, one.table, one.geometries) for name, one in layers.items()))
        return
    for name, (table, geometries, geometry_type) in layers.items():
        write_layer(draft, name, table, geometries, geometry_type, "EPSG:4326")
