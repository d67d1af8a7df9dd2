"""Tables and their geometries as one GeoJSON file, a feature to a line."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np
import shapely

from survey.export.tables import Table, records

_SHAPES_AT_ONCE = 500  # Shapely holds the interpreter's lock meanwhile, which pauses the window.


def write_collection(
    path: Path, head: Mapping[str, object], layers: Iterable[tuple[str, Table, np.ndarray]]
) -> None:
    """Each feature names its layer. A row with no place has no geometry."""
    with path.open("w", encoding="utf-8", errors="backslashreplace") as file:
        file.write(f'{_json({"type": "FeatureCollection", **head})[:-1]}, "features": [')
        separator = "\n"
        for name, table, geometries in layers:
            batches = np.array_split(geometries, 1 + len(geometries) // _SHAPES_AT_ONCE)
            shapes = (
                text for batch in batches for text in shapely.to_geojson(shapely.orient_polygons(batch))
            )
            for record, shape in zip(records(table), shapes, strict=True):
                properties = _json(dict(zip(table, record, strict=True)) | {"layer": name})
                file.write(f'{separator}{{"type": "Feature", "properties": {properties}, ')
                file.write(f'"geometry": {shape or "null"}}}')
                separator = ",\n"
        file.write("\n]}\n")


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
