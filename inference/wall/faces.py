"""Four-sided outlines of brick cores and faces, many at once."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from numpy.typing import NDArray

from inference.wall.channels import CORE_INSET

LONGEST_HEADER = 2.3  # In brick heights.


@dataclass(frozen=True)
class Quads:
    corners: NDArray[np.float64]  # Per brick: top left, top right, bottom right, bottom left.
    is_cut: NDArray[np.bool_]  # By the picture's edge.

    @cached_property
    def polygons(self) -> NDArray[np.object_]:
        return shapely.polygons(self.corners)

    @cached_property
    def ends(self) -> NDArray[np.float64]:
        """The middles of the left and the right end."""
        return (self.corners[:, [0, 1]] + self.corners[:, [3, 2]]) / 2

    @cached_property
    def along(self) -> NDArray[np.float64]:
        return self.ends[:, 1] - self.ends[:, 0]

    @cached_property
    def lengths_px(self) -> NDArray[np.float64]:
        return np.linalg.norm(self.along, axis=1)

    @cached_property
    def heights_px(self) -> NDArray[np.float64]:
        return shapely.area(self.polygons) / self.lengths_px

    def only(self, kept: NDArray[np.bool_] | NDArray[np.intp]) -> "Quads":
        return Quads(self.corners[kept], self.is_cut[kept])


def faces_of(cores: Quads) -> Quads:
    """Each side moved back out by the inset. The wall's own rim lies outside the picture where it is cut."""
    thickness_px = np.minimum(cores.heights_px, cores.lengths_px)
    usual_px = np.median(thickness_px[~cores.is_cut]) if not cores.is_cut.all() else thickness_px.max()
    thickness_px = np.where(cores.is_cut, np.maximum(thickness_px, usual_px), thickness_px)
    inset_px = thickness_px * CORE_INSET / (1 - 2 * CORE_INSET)
    leaving = np.roll(cores.corners, -1, axis=1) - cores.corners
    leaving /= np.linalg.norm(leaving, axis=2, keepdims=True) + 1e-9
    return Quads(
        cores.corners + (np.roll(leaving, 1, axis=1) - leaving) * inset_px[:, None, None], cores.is_cut
    )
