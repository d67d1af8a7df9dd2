"""An object's place on the earth, as attributes of its finding."""

from collections.abc import Iterable, Mapping
from enum import StrEnum

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from survey.findings import Finding
from survey.flight.pose import Pose
from survey.imagery import Georeference
from survey.imagery.coordinates import reprojection, to_map
from survey.spatial import object_array
from survey.words import translated

Attributes = Mapping[str, str | int | float]


class Placed(StrEnum):
    """What the latitude and longitude are of."""

    GEOREFERENCED = "georeferenced"
    APPROXIMATE = "approximate"
    DRONE = "drone"


MEANINGS: Mapping[object, str] = {
    Placed.GEOREFERENCED: "from the picture’s georeferencing",
    Placed.APPROXIMATE: "approximate place on the ground",
    Placed.DRONE: "the drone’s position, not the object’s",
}


def placed(shape: BaseGeometry, pose: Pose | None, width: int, height: int) -> Attributes:
    if pose is None:
        return {}
    point = shape.centroid
    if ground := pose.ground_point(point.x, point.y, width, height):
        return _attributes(*ground, Placed.APPROXIMATE)
    return _attributes(pose.latitude, pose.longitude, Placed.DRONE)


def placed_on_map(shapes: list[BaseGeometry], georeference: Georeference) -> list[Attributes]:
    centres = to_map(georeference, shapely.get_coordinates(shapely.centroid(object_array(shapes))))
    points = reprojection(georeference.crs_wkt, "OGC:CRS84")(centres).tolist()
    return [_attributes(latitude, longitude, Placed.GEOREFERENCED) for longitude, latitude in points]


def ground_places(findings: Iterable[Finding]) -> NDArray[np.float64]:
    """Longitudes and latitudes of those that are placed on the ground."""
    known = [one.attributes for one in findings if one.attributes.get("position") == Placed.APPROXIMATE]
    return np.reshape([(float(one["longitude"]), float(one["latitude"])) for one in known], (-1, 2))


def place_text(attributes: Attributes) -> str:
    if "position" not in attributes:
        return ""
    meaning = translated(MEANINGS[attributes["position"]])
    return f"{attributes['latitude']:.5f}, {attributes['longitude']:.5f} ({meaning})"


def _attributes(latitude: float, longitude: float, how: Placed) -> Attributes:
    return {"latitude": round(latitude, 6), "longitude": round(longitude, 6), "position": how.value}
