"""Keeping an outline inside its picture or tile."""

import shapely
from shapely.geometry.base import BaseGeometry

from survey.box import Box
from survey.spatial import polygonal


def within(shape: BaseGeometry, box: Box) -> BaseGeometry:
    """The very same shape if all of it lies in the box."""
    frame = shapely.box(*box)
    return shape if frame.covers(shape.envelope) else polygonal(shape & frame)
