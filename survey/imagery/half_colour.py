"""Most JPEGs hold colour at half size. Kept that way, a large one's pyramid is half the size and work."""

from typing import NamedTuple

import cv2
import numpy as np

from survey.box import Box
from survey.imagery.patch import Patch, box_at
from survey.imagery.planes import Layer, MakePlane

REACH_ROWS = 2  # A row takes some of its colour from those below.


class HalfColourStrip(NamedTuple):
    luma: np.ndarray
    red: np.ndarray  # Cr and Cb, with half as many rows and columns.
    blue: np.ndarray
    valid: None = None

    def halved(self) -> Patch:
        """In Y, Cr and Cb, which `YccLayer` turns to RGB when it is read."""
        return Patch(cv2.merge([Patch(self.luma).halved().rgb, self.red, self.blue]))


class YccLayer(Layer):
    def read(self, box: Box) -> Patch:
        return Patch(cv2.cvtColor(self.read_ycc(box), cv2.COLOR_YCrCb2RGB))

    def read_ycc(self, box: Box) -> np.ndarray:
        return super().read(box).rgb


class LumaLayer:
    """The full size, which takes its colour from the next."""

    def __init__(self, make_plane: MakePlane, box: Box, half: YccLayer) -> None:
        self._luma, self._half, self._half_box = make_plane(box, 1), half, box_at(box, 1)

    def append(self, strip: HalfColourStrip) -> None:
        self._luma.append(strip.luma[..., None])

    def read(self, box: Box) -> Patch:
        around = box.grown(1).scaled(0.5).clipped(self._half_box)
        ycc = cv2.resize(self._half.read_ycc(around), None, fx=2, fy=2)[box.slices_in(around.scaled(2))]
        ycc[..., 0] = self._luma.read(box)[..., 0]
        return Patch(cv2.cvtColor(ycc, cv2.COLOR_YCrCb2RGB))
