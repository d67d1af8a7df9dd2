"""Damage too faint to be outlined still makes a brick worth a look."""

from collections.abc import Sequence

import cv2
import numpy as np
import shapely
from numpy.typing import NDArray

from inference.outlines import Piece
from inference.runtime import Planes
from inference.wall.channels import Channel
from survey.box import Box
from survey.findings import Finding
from survey.pooling import UNDAMAGED
from survey.spatial import object_array

Hints = NDArray[np.float64]  # A row for each core: its middle's x and y, and its strongest hint of damage.
# The logit of an intact brick being right: fitted on the training walls, as they are and blurred.
_BASE, _PER_CONFIDENCE, _PER_HINT = 1.5, 0.4, -0.17


def hints_in(planes: Planes, cores: Sequence[Piece], tile: Box, zoom: float, brick_height_px: float) -> Hints:
    side_px = max(1, round(0.6 * brick_height_px * zoom))
    surface = cv2.blur(
        np.maximum(planes[Channel.SPALLING], planes[Channel.EFFLORESCENCE]), (side_px, side_px)
    )
    hint = np.maximum(surface, planes[Channel.CRACK])
    bounds = shapely.bounds(object_array(core.shape for core in cores))
    within = np.rint(bounds * zoom - tile[:2] * 2).astype(int).tolist()
    strongest = [hint[y0:y1, x0:x1].max(initial=0) for x0, y0, x1, y1 in within]
    return np.column_stack([(bounds[:, :2] + bounds[:, 2:]) / 2, strongest])


def doubted(bricks: Sequence[Finding], hints: Hints) -> list[Finding]:
    """Classed bricks, the intact ones with their confidence weighed against the hints on them."""
    faces = object_array(brick.geometry for brick in bricks)
    face, core = shapely.STRtree(shapely.points(hints[:, :2])).query(faces)
    strongest = np.zeros(len(bricks))
    np.maximum.at(strongest, face, hints[core, 2])
    said = np.array([brick.confidence for brick in bricks])
    logits = _BASE + _PER_CONFIDENCE * _logit(said) + _PER_HINT * _logit(strongest)
    confidences = np.minimum(said, 1 / (1 + np.exp(-logits))).round(3).tolist()
    return [
        brick.classed(brick.predicted, confidence, brick.scores) if brick.main_class == UNDAMAGED else brick
        for brick, confidence in zip(bricks, confidences, strict=True)
    ]


def _logit(probabilities: NDArray[np.float64]) -> NDArray[np.float64]:
    kept = probabilities.clip(1e-4, 1 - 1e-4)
    return np.log(kept / (1 - kept))
