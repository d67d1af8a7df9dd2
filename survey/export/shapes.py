"""Many geometries at once, taken apart into the point lists that drawing libraries want."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry


def simple_parts(geometries: np.ndarray, kind: shapely.GeometryType) -> tuple[np.ndarray, np.ndarray]:
    """The polygons or lines within, and the position of each one's owner. Clipping leaves collections."""
    outer, outer_owners = shapely.get_parts(geometries, return_index=True)
    parts, owners = shapely.get_parts(outer, return_index=True)
    wanted = (shapely.get_type_id(parts) == kind) & ~shapely.is_empty(parts)
    return parts[wanted], outer_owners[owners[wanted]]


def rings(geometries: np.ndarray) -> list[list[np.ndarray]]:
    """Per geometry, its closed rings. Holes turn against their shells, so either fill rule works."""
    polygons, owners = simple_parts(geometries, shapely.GeometryType.POLYGON)
    loops, polygon_of = shapely.get_rings(shapely.orient_polygons(polygons), return_index=True)
    return _point_lists(loops, owners[polygon_of], len(geometries))


def paths(geometries: np.ndarray) -> list[list[np.ndarray]]:
    """Per geometry, its lines."""
    return _point_lists(*simple_parts(geometries, shapely.GeometryType.LINESTRING), len(geometries))


def _point_lists(lines: np.ndarray, owners: np.ndarray, count: int) -> list[list[np.ndarray]]:
    points = shapely.get_coordinates(lines)
    ends = np.cumsum(shapely.get_num_coordinates(lines)).tolist()
    lists: list[list[np.ndarray]] = [[] for _ in range(count)]
    for owner, start, end in zip(owners.tolist(), [0, *ends], ends, strict=False):
        lists[owner].append(points[start:end])
    return lists


def label_point(geometry: BaseGeometry) -> tuple[float, float]:
    point = geometry.representative_point()
    return point.x, point.y
