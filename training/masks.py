"""Small operations on the recipes' masks."""

import cv2
import numpy as np
from numpy.typing import NDArray

from training.dice import Mask


def grown(mask: NDArray, side_px: int) -> Mask:
    return cv2.dilate(mask.astype(np.uint8), np.ones((side_px, side_px), np.uint8)) > 0


def largest_square(mask: Mask, inset_px: int) -> tuple[slice, slice]:
    """The rows and columns of the largest one that lies this far within the mask. It may be empty."""
    depth_px = cv2.distanceTransform(np.pad(mask, 1).view(np.uint8), cv2.DIST_C, 3)[1:-1, 1:-1]
    _, reach_px, _, (x, y) = cv2.minMaxLoc(depth_px)
    half_px = max(int(reach_px) - inset_px, 0)
    return np.s_[y - half_px : y + half_px, x - half_px : x + half_px]
