"""Outlines painted on a frame, alike in the window and in exports."""

from collections.abc import Iterable

import cv2
import numpy as np
from numpy.typing import NDArray

from survey.export.looks import rgb
from survey.legend import Legend
from survey.video.sightings import Seen

_TINT = 0.3


def painted(
    bgr: NDArray[np.uint8], seen: Iterable[Seen], legend: Legend, opacity: float = 1
) -> NDArray[np.uint8]:
    """A copy. The legend's later classes lie on top."""
    colours = {style.name: rgb(style.colour)[::-1] for style in legend.classes}
    ranks = {name: rank for rank, name in enumerate(colours)}
    # One at a time: shapes filled together cancel where they overlap.
    layers = [
        (colours[one.class_name], one.rings) for one in sorted(seen, key=lambda one: ranks[one.class_name])
    ]
    image = bgr.copy()
    for colour, own in layers:
        cv2.fillPoly(image, own, colour)
    cv2.addWeighted(image, _TINT, bgr, 1 - _TINT, 0, dst=image)
    for colour, own in layers:
        cv2.polylines(image, own, True, colour, max(1, round(max(bgr.shape) / 1000)), cv2.LINE_AA)
    if opacity < 1:
        cv2.addWeighted(image, opacity, bgr, 1 - opacity, 0, dst=image)
    return image
