"""A flight laid flat, north up, to be drawn in the window and in the report."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from survey.flight.pose import metres_per_degree

_LEAST_SIDE_M = 30


class Chart:
    """Fits longitudes and latitudes into a rectangle with its origin at the top left."""

    def __init__(self, places: ArrayLike, size: tuple[float, float]) -> None:
        self._origin = np.reshape(places, (-1, 2))[0]
        metres = self._metres(places)
        self._middle_m, self._size = (metres.min(axis=0) + metres.max(axis=0)) / 2, np.array(size)
        self.metres_per_unit = float((np.maximum(np.ptp(metres, axis=0), _LEAST_SIDE_M) / size).max() * 1.25)

    def points(self, places: ArrayLike) -> NDArray[np.float64]:
        return (self._metres(places) - self._middle_m) / self.metres_per_unit + self._size / 2

    def _metres(self, places: ArrayLike) -> NDArray[np.float64]:
        degrees = (np.reshape(places, (-1, 2)) - self._origin + 180) % 360 - 180
        return degrees * metres_per_degree(self._origin[1]) * (1, -1)
