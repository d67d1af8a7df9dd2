"""Where a camera was and how it looked, and from that, where on the ground a pixel lies."""

from math import cos, radians, sin, sqrt
from typing import NamedTuple

_FRAME_WIDTH_MM = 34.6  # Of a 4:3 sensor with the diagonal of 35 mm film; video crops only its height.
_LEAST_HEIGHT_M = 2
_LEAST_DEPRESSION = sin(radians(10))  # Nearer the horizon, a slight slope moves the place by far too much.
_EQUATOR_M, _ECCENTRICITY_SQUARED = 6_378_137, 0.00669438


class Pose(NamedTuple):
    latitude: float
    longitude: float
    height_m: float | None = None  # Above the take-off point.
    altitude_m: float | None = None  # Above some other datum.
    heading_degrees: float | None = None  # The camera's, clockwise from north.
    pitch_degrees: float | None = None  # -90 is straight down.
    roll_degrees: float | None = None
    focal_mm: float | None = None  # As on 35 mm film, with any digital zoom.

    def ground_point(self, x: float, y: float, width: int, height: int) -> tuple[float, float] | None:
        """Latitude and longitude on level ground at the take-off height, if enough is known."""
        if self.height_m is None or self.heading_degrees is None or self.pitch_degrees is None:
            return None
        if not self.focal_mm or self.height_m < _LEAST_HEIGHT_M:
            return None
        focal_px = self.focal_mm / _FRAME_WIDTH_MM * max(width, height)
        right, down = _turned((x - width / 2) / focal_px, (y - height / 2) / focal_px, self.roll_degrees or 0)
        ahead, below = _turned(1, down, -self.pitch_degrees)
        if below < _LEAST_DEPRESSION * sqrt(right**2 + ahead**2 + below**2):
            return None
        north, east = _turned(ahead, right, self.heading_degrees)
        return self.moved(east * self.height_m / below, north * self.height_m / below)

    def moved(self, east_m: float, north_m: float) -> tuple[float, float]:
        east_step_m, north_step_m = metres_per_degree(self.latitude)
        longitude = self.longitude + east_m / east_step_m
        return self.latitude + north_m / north_step_m, (longitude + 180) % 360 - 180


def metres_per_degree(latitude: float) -> tuple[float, float]:
    """Of longitude and of latitude there, on the WGS 84 ellipsoid."""
    squash = 1 - _ECCENTRICITY_SQUARED * sin(radians(latitude)) ** 2
    across_m = radians(_EQUATOR_M / sqrt(squash))
    return across_m * cos(radians(latitude)), across_m * (1 - _ECCENTRICITY_SQUARED) / squash


def _turned(first: float, second: float, angle_degrees: float) -> tuple[float, float]:
    """From the first axis towards the second."""
    angle = radians(angle_degrees)
    return first * cos(angle) - second * sin(angle), first * sin(angle) + second * cos(angle)
