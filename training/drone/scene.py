"""A picture with what is known of each pixel, a bit for each of the model's planes."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from inference.drone.channels import CORES, Channel
from training.dice import Mask
from training.pictures import Bytes
from training.recipe import UNKNOWN

EVERYTHING = 0xFF
CORE_SHARE = 0.55  # Of an object's length and width.


def bits(*channels: Channel) -> int:
    """A class goes with its core."""
    return sum(1 << channel | 1 << CORES.get(channel, channel) for channel in channels)


@dataclass
class Scene:
    rgb: Bytes
    labels: Bytes  # Two planes: the classes that are there, and those of which that is known.
    metres_per_pixel: float  # Roughly.
    is_oblique: bool = False

    @classmethod
    def of(cls, rgb: Bytes, metres_per_pixel: float, absent: int = 0, is_oblique: bool = False) -> "Scene":
        labels = np.zeros((*rgb.shape[:2], 2), np.uint8)
        labels[..., 1] = absent
        return cls(rgb, labels, metres_per_pixel, is_oblique)

    def has(self, channel: Channel) -> Mask:
        return self.labels[..., 0] & (1 << channel) > 0

    def paint(self, where: Mask, channel: Channel | None, known: int = EVERYTHING) -> None:
        self.labels[where] = (0 if channel is None else 1 << channel, known)

    def paint_object(self, outline: NDArray, channel: Channel) -> None:
        middle = outline.mean(axis=0)
        _fill(self.labels, outline, (1 << channel, EVERYTHING))
        _fill(self.labels, middle + (outline - middle) * CORE_SHARE, (bits(channel), EVERYTHING))

    def paint_polygon(self, outline: NDArray, channel: Channel | None, known: int = EVERYTHING) -> None:
        _fill(self.labels, outline, (0 if channel is None else 1 << channel, known))

    def complete_from(self, other: "Scene") -> None:
        """Takes from the other what is not known here."""
        self.labels |= other.labels & ~self.labels[..., 1:]

    @cached_property
    def halved(self) -> "Scene":
        rgb = np.asarray(cv2.resize(self.rgb, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), np.uint8)
        labels = cv2.resize(self.labels, rgb.shape[1::-1], interpolation=cv2.INTER_NEAREST_EXACT)
        return Scene(rgb, np.asarray(labels, np.uint8), self.metres_per_pixel * 2, self.is_oblique)

    def sample(self) -> Bytes:
        """Planes first, as the training loop takes them."""
        present, known = np.moveaxis(self.labels, 2, 0).copy()
        planes = [(present >> bit & 1) | (~known >> bit & 1) * UNKNOWN for bit in range(len(Channel))]
        return np.stack([*cv2.split(self.rgb), *planes])


def _fill(labels: Bytes, outline: NDArray, value: tuple[int, int]) -> None:
    cv2.fillPoly(labels, [np.round((outline - 0.5) * 8).astype(np.int32)], value, shift=3)
