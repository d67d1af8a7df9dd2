"""From the cores that the model marks to brick outlines and their types."""

from collections.abc import Iterable, Sequence

import cv2
import numpy as np
import shapely
from numpy.typing import NDArray

from inference.outlines import Piece
from inference.wall.courses import number_courses
from inference.wall.faces import LONGEST_HEADER, Quads, faces_of
from inference.wall.mending import mended
from survey.box import Box
from survey.findings import Finding, Kind
from survey.spatial import Shapes, object_array

_LEAST_CONFIDENCE = 0.65
_LEAST_CORE_AREA = 0.1  # In squared brick heights.
_LEAST_FILL = 0.6


def fitted_cores(cores: Iterable[Piece], height_px: float, picture: Box) -> Quads:
    """Of the whole cores that can be those of bricks."""
    shapes = object_array(core.shape for core in cores if core.confidence >= _LEAST_CONFIDENCE)
    shapes = shapes[shapely.area(shapes) >= _LEAST_CORE_AREA * height_px**2]
    if not len(shapes):
        return Quads(np.empty((0, 4, 2)), np.empty(0, bool))
    fitted = Quads(_four_corners(shapes), _is_cut(shapes, picture))
    # Cores that have run together across courses fill little of their outline.
    return fitted.only(shapely.area(shapes) > _LEAST_FILL * shapely.area(fitted.polygons))


def bricks_from(parts: Sequence[Quads], cracks: Sequence[Piece], picture: Box) -> list[Finding]:
    """Unclassified bricks, course by course from the top."""
    cores = Quads(np.vstack([part.corners for part in parts]), np.hstack([part.is_cut for part in parts]))
    if not len(cores.corners):
        return []
    cores = cores.only(np.lexsort(cores.corners.min(axis=1).T))  # Whatever order the tiles came in.
    outlines = mended(faces_of(cores), [crack.shape for crack in cracks])
    faces = shapely.convex_hull(outlines.polygons)
    overhangs = ((outlines.corners < picture[:2]) | (outlines.corners > picture[2:])).any(axis=(1, 2))
    faces[overhangs] = shapely.intersection(faces[overhangs], shapely.box(*picture))
    centres = outlines.corners.mean(axis=1)
    courses = number_courses(faces, centres, outlines.along, outlines.heights_px)
    types = _types(outlines)
    return [
        Finding(
            Kind.UNIT,
            faces[index],
            (),
            0,
            attributes={"brick_type": types[index], "course": int(courses[index])},
        )
        for index in np.lexsort((centres[:, 0], courses))
    ]


def _is_cut(cores: Shapes, picture: Box) -> NDArray[np.bool_]:
    bounds = shapely.bounds(cores)
    return (np.abs(bounds - picture) < 1).any(axis=1) | (bounds[:, 2:] > picture[2:]).any(axis=1)


def _four_corners(cores: Shapes) -> NDArray[np.float64]:
    """For each, clockwise from the top left."""
    points, owners = shapely.get_coordinates(cores, return_index=True)
    starts = np.searchsorted(owners, np.arange(len(cores)))
    origins = points[starts]  # Single precision is too coarse far from the origin.
    near = (points - origins[owners]).astype(np.float32)
    corners = np.array([_fitted(own) for own in np.split(near, starts[1:])])
    offsets = corners - corners.mean(axis=1, keepdims=True)
    rows = np.arange(len(cores))[:, None]
    corners = corners[rows, np.argsort(np.arctan2(offsets[..., 1], offsets[..., 0]))]
    sides = np.roll(corners, -1, axis=1) - corners
    top = np.argmax(sides[..., 0] / (np.linalg.norm(sides, axis=2) + 1e-6), axis=1)
    return corners[rows, (np.arange(4) + top[:, None]) % 4] + origins[:, None]


def _fitted(points: NDArray[np.float32]) -> NDArray[np.float32]:
    """A rectangle, unless perspective makes another four-sided shape fit clearly better."""
    hull = cv2.convexHull(points)
    corners = cv2.boxPoints(cv2.minAreaRect(hull))
    better_px2 = 0.88 * cv2.contourArea(corners)
    if len(hull) > 4 and cv2.contourArea(hull) < better_px2:
        skewed = cv2.approxPolyN(hull, 4).reshape(-1, 2).astype(np.float32)
        if len(skewed) == 4 and cv2.contourArea(skewed) < better_px2:
            return skewed
    return corners


def _types(bricks: Quads) -> list[str]:
    """By length over height, against this wall's own stretchers."""
    heights_px, lengths_px = bricks.heights_px, bricks.lengths_px
    whole = ~bricks.is_cut if not bricks.is_cut.all() else bricks.is_cut
    usual_px = np.median(heights_px[whole])
    # A brick's own height is noisy, the wall's is wrong in perspective: take the middle way.
    heights_px = np.where(bricks.is_cut, np.maximum(heights_px, usual_px), heights_px)
    ratios = lengths_px / np.sqrt(heights_px * usual_px)
    short, long = np.percentile(ratios[whole], (20, 90))
    if long > LONGEST_HEADER or long > 1.7 * short:
        stretcher = np.median(ratios[whole & (ratios > 0.75 * long)])
    else:
        stretcher = 2.1 * np.median(ratios[whole])
    share = ratios / stretcher
    is_stretcher = share > np.where(bricks.is_cut, 0.9, 0.78)
    is_header = (share > 0.36) & (share < 0.64) & ~bricks.is_cut
    return np.select([is_stretcher, is_header], ["stretcher", "header"], "part").tolist()
