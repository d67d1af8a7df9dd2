"""A class's regions as one band at the picture's size: 255 where a pixel's centre lies in one."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from survey.box import Box
from survey.export.rasters import BLOCK_PX, Raster, raster_file
from survey.export.shapes import rings, simple_parts
from survey.imagery import Picture
from survey.legend import Legend
from survey.progress import Progress
from survey.quantities import Row
from survey.spatial import object_array

_TILE_PX = 4 * BLOCK_PX


def masked_shape(row: Row, legend: Legend) -> BaseGeometry:
    """An area of cracking that shares the cracks' mask gives it only the cracks within."""
    line, style = row.finding.centre_line, legend[row.finding.main_class]
    if not style.mask or legend.is_length(style.name):
        return row.geometry
    if line is None:
        return shapely.Polygon()
    return (
        line.lines.buffer(
            float(row.finding.attributes.get("_outline_width_px", line.mean_width_px)) / 2, quad_segs=2
        )
        & row.geometry
    )


def draw_mask(shapes: Sequence[BaseGeometry], picture: Picture, path: Path, progress: Progress) -> None:
    polygons, _ = simple_parts(object_array(shapes), shapely.GeometryType.POLYGON)
    tree = shapely.STRtree(polygons)
    tiles = list(picture.box.tiles(_TILE_PX))
    with raster_file(path, Raster(picture.box, picture.georeference, bands=1)) as put:
        for done, tile in enumerate(tiles):
            progress.report(done / len(tiles))
            if len(found := tree.query(shapely.box(*tile))):
                mask = burnt(polygons[found], tile)
                # GDAL fills the blocks that are never written far faster than it compresses zeros.
                for block in tile.tiles(BLOCK_PX):
                    if (pixels := mask[block.slices_in(tile)]).any():
                        put(block, pixels)


def burnt(polygons: np.ndarray, tile: Box) -> np.ndarray:
    from rasterio import Affine
    from rasterio.features import rasterize

    shapes = [
        {"type": "Polygon", "coordinates": [ring.tolist() for ring in loops]} for loops in rings(polygons)
    ]
    mask = np.zeros((tile.height, tile.width), np.uint8)
    return rasterize(shapes, out=mask, transform=Affine.translation(tile.x0, tile.y0), default_value=255)
