"""The model's planes for a photo, at a size that suits the model."""

from math import sqrt

import cv2
import numpy as np

from inference.road.channels import Channel
from inference.runtime import Model, Planes
from inference.tiling import View, predict, predict_at
from survey.box import Box
from survey.imagery import Picture
from survey.scale import Scale

_LEAST_SIDE_PX = 288
_MOST_PIXELS = 1.1e6
_COARSEST_M_PER_PX = 0.004  # A picture of a long stretch is reduced no further than this.
_MIRRORED_PIXELS = 400_000  # A photo this small is quick enough to look at in a mirror too.
_OVERVIEW_SIDE_PX = 448
_MARGIN_PX = 96
_NEAR_PX = 19
_AREAS = [Channel.ROAD, Channel.POTHOLE, Channel.RAVELLING, Channel.ALLIGATOR]


def working_view(picture: Picture, scale: Scale | None, fine: bool = False) -> View:
    """Small close-ups are enlarged and large photos reduced, unless the scale says that cracks would go."""
    zoom = 1 if fine else sqrt(_MOST_PIXELS / picture.box.area)
    if scale and scale.is_affine:
        zoom = max(zoom, max(scale.metres_per_pixel) / _COARSEST_M_PER_PX)
    if zoom >= 1:
        return View(picture, max(1, _LEAST_SIDE_PX / max(picture.width, picture.height)))
    halved = 0.5 ** picture.level_for(1.25 / zoom)
    return View(picture, halved if 0.8 < halved / zoom < 1.25 else zoom)


def planes_of(model: Model, view: View, box: Box) -> Planes:
    """A second, coarser look sees wide cracks and large potholes whole."""
    planes = predict(model, view, box, _MARGIN_PX)
    if view.box.area <= _MIRRORED_PIXELS and not view.picture.is_masked and box == view.box:
        planes = (planes + model.predict(cv2.flip(view.read(box).rgb, 1))[..., ::-1]) / 2
    reduction = min(3.0, min(view.box.width, view.box.height) / _OVERVIEW_SIDE_PX)
    if reduction < 1.4:
        return planes
    for channel, enlarged in enumerate(predict_at(1 / reduction, model, view, box, _MARGIN_PX, Channel)):
        if channel in _AREAS:
            planes[channel] = (planes[channel] + enlarged) / 2
        else:  # The finer look draws a crack better, where it sees one at all.
            is_seen = cv2.dilate(planes[channel], np.ones((_NEAR_PX, _NEAR_PX), np.uint8)) > 0.6
            np.maximum(planes[channel], enlarged * ~is_seen, out=planes[channel])
    return planes
