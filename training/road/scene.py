"""A picture of a road with its labels, real or generated."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from inference.road.channels import BAND_PX, Channel
from training.dice import Field, Mask, blur
from training.masks import grown
from training.pictures import Bytes
from training.recipe import UNKNOWN

CRACKING = [Channel.CRACK, Channel.ALLIGATOR, Channel.ALONG, Channel.ACROSS]


@dataclass
class Scene:
    rgb: NDArray  # Bytes while stored; floats from 0 to 1 once cut for painting.
    labels: Bytes  # A plane per Channel: 0, 1 or UNKNOWN.
    boxes: tuple[tuple[int, int, int, int], ...] = ()  # Of its distress, where the source gives them.

    @classmethod
    def plain(cls, rgb: NDArray, road: int) -> "Scene":
        labels = np.zeros((len(Channel), *rgb.shape[:2]), np.uint8)
        labels[Channel.ROAD] = road
        return cls(rgb, labels)

    @property
    def shape(self) -> tuple[int, int]:
        return self.rgb.shape[0], self.rgb.shape[1]

    def blend(self, colour: Field, opacity: Field) -> None:
        if colour.ndim == 1:
            colour = cv2.merge([np.full(self.shape, value, np.float32) for value in colour])
        self.rgb = cv2.blendLinear(colour, self.rgb, opacity, 1 - opacity)

    def shade(self, factor: Field) -> None:
        self.rgb *= cv2.merge([factor.astype(np.float32, copy=False)] * 3)

    def clear(self, where: Mask) -> None:
        """Whatever distress was here has been covered."""
        self.labels[Channel.CRACK :] *= ~where

    def cover(self, other: "Scene", where: Mask) -> None:
        self.blend(other.rgb, blur(where, 0.7))
        np.copyto(self.labels, other.labels, where=where)

    def cut(self, matrix: NDArray[np.float64], side_px: int) -> "Scene":
        """A square to paint on, by an affine map, mirrored where it runs off the edge."""

        def warp(plane: NDArray, flags: int) -> NDArray:
            return cv2.warpAffine(plane, matrix, (side_px,) * 2, flags=flags, borderMode=cv2.BORDER_REFLECT)

        zoom = float(np.sqrt(abs(np.linalg.det(matrix[:, :2]))))
        rgb, planes = self.rgb, list(self.labels)
        if zoom < 0.75:
            rgb = cv2.GaussianBlur(rgb, (0, 0), 0.33 / zoom)
            planes[Channel.CRACK] = cv2.dilate(planes[Channel.CRACK], np.ones((2, 2), np.uint8))
        labels = np.stack([warp(plane, cv2.INTER_NEAREST) for plane in planes])
        return Scene(warp(rgb, cv2.INTER_LINEAR) * np.float32(1 / 255), labels)

    def mark_band(self, crack: NDArray, along: NDArray | bool) -> None:
        for channel, chosen in ((Channel.ALONG, along), (Channel.ACROSS, np.logical_not(along))):
            self.labels[channel][grown((crack > 0) & chosen, BAND_PX)] = 1

    def mark_network(self, zone: Mask) -> None:
        self.labels[Channel.ALLIGATOR][zone] = 1
        self.labels[Channel.ALONG][zone] = self.labels[Channel.ACROSS][zone] = UNKNOWN
