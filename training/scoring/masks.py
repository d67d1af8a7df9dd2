"""Outlines as masks, to be set against a set's own."""

from collections.abc import Iterable

import numpy as np
import shapely

from inference.scoring import Mask
from survey.library.records import painted


def burnt(shapes: Iterable[shapely.Geometry | None], like: np.ndarray) -> Mask:
    return painted(np.zeros(like.shape, np.uint8), [(shape, 1) for shape in shapes if shape]) > 0
