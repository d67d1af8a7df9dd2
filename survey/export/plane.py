"""The wall seen square on, for sheets and drawings that measure true.

Lengths are metres, or pixels where there is no scale. As in the picture, y runs down.
"""

from math import ceil, dist, sqrt
from typing import NamedTuple

import cv2
import numpy as np
import shapely

from survey.box import Box
from survey.export.overlay import coverage
from survey.export.shapes import rings
from survey.export.subject import Subject
from survey.imagery import Georeference, Picture
from survey.imagery.coordinates import from_map, reprojection, to_map
from survey.progress import Progress
from survey.scale import Scale, ScaleSource
from survey.spatial import object_array
from survey.words import tr

_TILE_PX = 1024
LONGEST_SIDE_PX = 65_000  # JPEG and most viewers stop at 65,535.
_UNITS = {"m": 'UNIT["metre",1]', "ft": 'UNIT["foot",0.3048]', "px": 'UNIT["unknown",1]'}


class Extent(NamedTuple):
    x0: float
    y0: float
    x1: float
    y1: float

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def height(self) -> float:
        return self.y1 - self.y0

    def pixels(self, size: float) -> Box:
        """Enough square pixels of that size to cover it."""
        return Box(0, 0, max(1, ceil(self.width / size - 1e-6)), max(1, ceil(self.height / size - 1e-6)))


def local_crs(unit: str) -> str:
    return f'LOCAL_CS["Wall plane ({unit})",{_UNITS[unit]},AXIS["X",EAST],AXIS["Y",NORTH]]'


def kept_georeference(subject: Subject, picture: Picture) -> Georeference | None:
    """The picture's own, unless it is local and the user has since given the wall another scale."""
    georeference, scale = picture.georeference, subject.scale
    is_overridden = scale is not None and scale.source is not ScaleSource.GEOREFERENCING
    return georeference if georeference and (georeference.is_on_earth or not is_overridden) else None


class Plane:
    def __init__(self, subject: Subject, picture: Picture) -> None:
        self._picture = picture
        self.is_true = subject.scale is not None
        self.scale = subject.scale or Scale.typed(1.0)
        self.pixel_size = min(self.scale.metres_per_pixel)
        self.unit_size = subject.system.length.size_si if self.is_true else 1.0  # Of drawings and tables.
        self.unit_name = subject.quantities.units.length
        self.crs_wkt = local_crs(self.unit_name)
        self._outline = self.scale.to_plane(shapely.box(*picture.box))
        self.extent = Extent(*self._shown_part(subject).bounds)
        self._origin = self._drawing_origin(picture.georeference)

    @property
    def coordinates_text(self) -> str:
        return tr("Drawing unit: {0}").format(self.unit_name)

    @property
    def is_upright(self) -> bool:
        """Whether the picture lies on it as it is: not turned, mirrored or rectified."""
        (across, turn), (skew, down) = self.scale.matrix[:2, :2]
        return self.scale.is_affine and max(abs(turn), abs(skew)) < 1e-9 * min(across, down)

    @property
    def north(self) -> np.ndarray | None:
        """True north at the middle, as a step of length 1, for a picture that lies on the earth."""
        own, middle_px = self._picture.georeference, np.array([self._picture.box[2:]]) / 2
        if not (own and own.is_on_earth):
            return None
        middle = reprojection(own.crs_wkt, "OGC:CRS84")(to_map(own, middle_px))
        meridian = np.vstack([middle - (0, 1e-6), middle])
        points_px = from_map(own, reprojection("OGC:CRS84", own.crs_wkt)(meridian))
        start, end = self.scale.points_to_plane(points_px)
        return (end - start) / dist(start, end) if dist(start, end) > 0 else None

    def to_drawing(self, shapes_px: np.ndarray) -> np.ndarray:
        return shapely.transform(self.scale.to_plane(shapes_px), self.points_to_drawing)

    def points_to_drawing(self, points: np.ndarray) -> np.ndarray:
        """From the plane to the tables' unit of length, with Y up."""
        return (points - self._origin) * (1, -1) / self.unit_size

    def pixel_size_for(self, part: Extent, most_px: float) -> float:
        """No finer than the picture."""
        longest = max(part.width, part.height)
        return max(self.pixel_size, sqrt(part.width * part.height / most_px), longest / LONGEST_SIDE_PX)

    def photograph(self, part: Extent, most_px: float, progress: Progress) -> np.ndarray:
        box = part.pixels(self.pixel_size_for(part, most_px))
        image = np.empty((box.height, box.width, 3), np.uint8)
        step = np.array([part.width / box.width, part.height / box.height])
        tiles = list(box.tiles(_TILE_PX))
        for done, tile in enumerate(tiles):
            progress.report(done / len(tiles))
            image[tile.slices_in(box)] = self.tile(tile, np.array(part[:2]), step)
        return image

    def tile(self, tile: Box, origin: np.ndarray, step: np.ndarray) -> np.ndarray:
        """Of a grid of pixels laid on the plane. It is white where the picture does not reach."""
        width, height, corner = tile.width, tile.height, origin + step * tile[:2]
        white = np.full((height, width, 3), 255, np.uint8)
        seen = self._outline.intersection(shapely.box(*corner, *(corner + step * (width, height))))
        if not seen.area:
            return white
        source = self.scale.to_pixels(seen)
        level = self._picture.level_for(1.2 * sqrt(source.area / seen.area * step.prod()))
        box = Box.around(*source.bounds).scaled(0.5**level).grown(2).clipped(self._picture.box_at(level))
        # OpenCV puts whole numbers at pixel centres, and the scale puts them at corners.
        to_plane = _stretch(step, corner + step / 2)
        to_patch = _stretch(np.full(2, 0.5**level), -0.5 - np.array(box[:2]))
        warped = cv2.warpPerspective(
            self._picture.read(box, level).on_white(),
            to_patch @ np.linalg.inv(self.scale.matrix) @ to_plane,
            (width, height),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )
        inside = shapely.transform(object_array([seen]), lambda points: (points - corner) / step - 0.5)
        return cv2.copyTo(warped, coverage(rings(inside), width, height), white)

    def _shown_part(self, subject: Subject) -> shapely.Geometry:
        """Rectifying stretches distant sky and ground without limit, so only the surveyed part is shown."""
        quantities = subject.quantities
        if self.scale.is_affine:
            return self._outline
        rows = quantities.unit_rows + quantities.region_rows
        surveyed = object_array(
            [quantities.assessed, *(row.geometry for row in rows), *(zone.geometry for zone in subject.zones)]
        )
        extent = Extent(*shapely.total_bounds(self.scale.to_plane(surveyed)))
        if not extent.width > 0:
            return self._outline
        return self._outline.intersection(
            shapely.box(*extent).buffer(0.04 * max(extent.width, extent.height))
        )

    def _drawing_origin(self, georeference: Georeference | None) -> np.ndarray:
        """The lower left of the rectifying rectangle, a facade's own origin, or the picture's lower left."""
        if self.scale.source is ScaleSource.RECTIFIED:
            return self.scale.points_to_plane(self.scale.reference_px) * (0, 2)
        if georeference and not georeference.is_on_earth and self.scale.source is ScaleSource.GEOREFERENCING:
            a, b, c, d, e, f = georeference.transform
            if b == d == 0 and a > 0 > e:
                return np.array([-c, f]) * self.scale.metres_per_pixel[0] / a
        return np.array([self.extent.x0, self.extent.y1])


def _stretch(factors: np.ndarray, offset: np.ndarray) -> np.ndarray:
    return np.array([[factors[0], 0, offset[0]], [0, factors[1], offset[1]], [0, 0, 1]])
