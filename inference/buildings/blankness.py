"""Calm water and blank margins, which the model takes for the middle of a great roof."""

import cv2
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from inference.buildings.ground import GroundView
from inference.outlines import trace
from survey.box import Box
from survey.findings import Finding
from survey.imagery import Picture
from survey.scale import Scale
from survey.spatial import object_array

_CELL_PX = 4
_FLAT_LEVELS = 6
_LEAST_INLAND_M2 = 20_000
_LEAST_AT_EDGE_M2 = 5_000
_LEAST_SHARE = 0.7  # Of a picture too small for those areas.
_PADDING_LEVELS = 3  # From pure black or white, for the noise of compression.
_WIDEST_OVERVIEW_PX = 2048
_LEAST_PADDING_M2 = 100
_LEAST_CORNER_M2 = 500  # Less pure white in a corner may be a house in the sun.


def blank_ground(view: GroundView, box: Box) -> np.ndarray | None:
    """Where the box is featureless over more ground than a roof would be; None if that is nowhere."""
    coarse = GroundView(
        view.picture, view.zoom / _CELL_PX, view.zoom_down / _CELL_PX, view.metres_per_pixel * _CELL_PX
    )
    cells = box.scaled(1 / _CELL_PX).clipped(coarse.box)
    grey = cv2.cvtColor(coarse.read(cells).rgb, cv2.COLOR_RGB2GRAY)
    is_flat = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) <= _FLAT_LEVELS
    parts, boxes, areas_px = _parts(is_flat)
    is_at_edge = (boxes + cells[:2] * 2 == coarse.box).any(axis=1)
    least_px = np.where(is_at_edge, _LEAST_AT_EDGE_M2, _LEAST_INLAND_M2) / coarse.metres_per_pixel**2
    is_blank = areas_px > np.minimum(least_px, _LEAST_SHARE * coarse.box.area)
    if not is_blank.any():
        return None
    blank = _with_rims(parts, is_blank)
    return blank.repeat(_CELL_PX, axis=0).repeat(_CELL_PX, axis=1)[box.slices_in(cells.scaled(_CELL_PX))]


def padding(picture: Picture, scale: Scale) -> BaseGeometry:
    """The black or white fill round an orthophoto's land, in pixels. Many files do not mark it as nodata.

    It reaches a corner, or lies along an edge and is larger than a shadow or a glaring roof would be.
    """
    level = (max(picture.width, picture.height) // _WIDEST_OVERVIEW_PX).bit_length()
    box, step_px = picture.box_at(level), 2**level
    rgb, valid = picture.read(box, level)
    is_pure = (rgb.max(axis=2) <= _PADDING_LEVELS) | (rgb.min(axis=2) >= 255 - _PADDING_LEVELS)
    if valid is not None:
        is_pure &= valid
    parts, boxes, areas_px = _parts(is_pure)
    sides = (boxes == box).sum(axis=1)
    areas_m2 = areas_px * step_px**2 * np.prod(scale.metres_per_pixel)
    is_padding = (sides > 0) & (areas_m2 > np.where(sides > 1, _LEAST_PADDING_M2, _LEAST_AT_EDGE_M2))
    pieces = trace(_with_rims(parts, is_padding).astype(np.float32), 0.5, box)
    return shapely.transform(shapely.union_all([piece.shape for piece in pieces]), lambda xy: xy * step_px)


def _parts(mask: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each pixel's connected part, from 1, and each part's box and area."""
    _, parts, stats, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8), connectivity=4)
    corners, sizes, areas_px = stats[1:, :2], stats[1:, 2:4], stats[1:, 4]
    return parts, np.hstack([corners, corners + sizes]), areas_px


def _with_rims(parts: np.ndarray, is_chosen: np.ndarray) -> np.ndarray:
    """A part's rim is blended with the land, and goes with it."""
    return cv2.dilate(np.r_[False, is_chosen].view(np.uint8)[parts], np.ones((5, 5), np.uint8)) > 0


def clear_of_padding(findings: list[Finding], picture: Picture, scale: Scale) -> list[Finding]:
    """A padded corner that is too small for `blank_ground` passes for a roof."""
    shapes = object_array(finding.geometry for finding in findings)
    corners = shapely.multipoints(shapely.get_coordinates(shapely.box(*picture.box)))
    size_m = np.sqrt(np.prod(scale.metres_per_pixel))
    is_large = shapely.area(shapes) * size_m**2 > _LEAST_CORNER_M2
    rows = np.flatnonzero(is_large & shapely.dwithin(shapes, corners, 2 / size_m))
    if not len(rows):
        return findings
    fill = padding(picture, scale)
    false = {row for row in rows if shapes[row].intersection(fill).area > 0.8 * shapes[row].area}
    return [finding for row, finding in enumerate(findings) if row not in false]
