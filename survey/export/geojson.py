"""Tables and their geometries as one GeoJSON file, a feature to a line."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np
import shapely

from survey.export.tables import Table, records


def write_collection(
    path: Path, head: Mapping[str, object], layers: Iterable[tuple[str, Table, np.ndarray]]
) -> None:
    """Each feature names its layer. A row with no place has no geometry."""
    with path.open("w", encoding="utf-8", errors="backslashreplace") as file:
        file.write(f'{_json({"type": "FeatureCollection", **head})[:-1]}, "features": [')
        separator = "\n"
        for name, table, geometries in layers:
            shapes = shapely.to_geojson(shapely.orient_polygons(geometries))
            for record, shape in zip(records(table), shapes, strict=True):
                properties = _json(dict(zip(table, record, strict=True)) | {"layer": name})
                file.write(f'{separator}{{"type": "Feature", "properties": {properties}, ')
                file.write(f'"geometry": {shape or "null"}}}')
                separator = ",\n"
        file.write("\n]}\n")


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
