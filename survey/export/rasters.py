"""PNG and tiled TIFF files, written tile by tile."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import cv2
import numpy as np

from survey.box import Box
from survey.imagery import Georeference

TILE_PX = 1024  # What is painted at once: a whole number of the file's blocks.
BLOCK_PX = 512
LARGE_PX = 16_000_000  # Above this, PNG and deflate take many seconds a map.
_MOST_HELD_PX = 64_000_000
_SCREEN_PX_PER_MM = 96 / 25.4  # What a word processor assumes of a picture that states none.
_CUT_SHORT = "it was cut short"

Put = Callable[[Box, np.ndarray], object]


@dataclass(frozen=True)
class Raster:
    box: Box
    georeference: Georeference | None = None
    bands: int = 3


def raster_file(path: Path, raster: Raster) -> AbstractContextManager[Put]:
    """Gives a function that takes tiles, each starting on a block. The suffix chooses the format."""
    if path.suffix.lower() == ".png":
        return _held_png(path, raster) if raster.box.area <= _MOST_HELD_PX else _streamed_png(path, raster)
    if raster.bands == 1:
        return _lossless_tiff(path, raster)
    if raster.box.area > LARGE_PX:
        return _jpeg_tiff(path, raster)
    return _lossless_tiff(path, raster, photometric="rgb", predictor=2)


@contextmanager
def _held_png(path: Path, raster: Raster) -> Iterator[Put]:
    """libvips deflates twice as fast as OpenCV."""
    from survey.imagery.streamed import pyvips  # As set up for pictures: it keeps no pixels in a cache.

    box = raster.box
    whole = np.empty((box.height, box.width, 3), np.uint8)
    yield lambda tile, rgb: np.copyto(whole[tile.slices_in(box)], rgb)
    image = pyvips.Image.new_from_memory(whole.data, box.width, box.height, 3, "uchar")
    image = image.copy(interpretation="srgb", xres=_SCREEN_PX_PER_MM, yres=_SCREEN_PX_PER_MM)
    # In pieces: copying the whole file at once would hold the interpreter's lock, and so pause the window.
    pieces, target = list[bytes](), pyvips.TargetCustom()

    def keep(piece: memoryview) -> int:
        pieces.append(bytes(piece))
        return len(piece)

    target.on_write(keep)
    image.pngsave_target(target, compression=1, filter="sub", keep="none")
    with path.open("wb") as file:
        file.writelines(pieces)


@contextmanager
def _streamed_png(path: Path, raster: Raster) -> Iterator[Put]:
    import rasterio.shutil
    from rasterio._err import CPLE_BaseError

    with TemporaryDirectory(prefix=".", dir=path.parent) as folder:
        tiled = Path(folder) / "map.tif"
        # Low blocks, so that a whole row of them stays in GDAL's cache while it is copied line by line.
        with _lossless_tiff(tiled, Raster(raster.box), blockysize=64) as put:
            yield put
        try:
            with rasterio.Env(GDAL_PAM_ENABLED=False):
                rasterio.shutil.copy(tiled, path, driver="PNG", zlevel=1)
        except CPLE_BaseError as error:
            raise OSError(str(error)) from error


@contextmanager
def _lossless_tiff(path: Path, raster: Raster, **options: Any) -> Iterator[Put]:
    with _created_tiff(path, raster, compress="deflate", zlevel=1, **options) as file:

        def put(tile: Box, pixels: np.ndarray) -> None:
            file.write(
                np.atleast_3d(pixels).transpose(2, 0, 1), window=((tile.y0, tile.y1), (tile.x0, tile.x1))
            )

        yield put
    _require_whole(path)


@contextmanager
def _jpeg_tiff(path: Path, raster: Raster) -> Iterator[Put]:
    """GDAL writes the header, and OpenCV the blocks, which it encodes ten times as fast."""
    import tifffile

    with _created_tiff(path, raster, compress="jpeg", photometric="ycbcr", jpegtablesmode=0, sparse_ok=True):
        pass
    places: dict[Box, tuple[int, int]] = {}
    with path.open("ab") as file:

        def put(tile: Box, rgb: np.ndarray) -> None:
            for block in tile.tiles(BLOCK_PX):
                places[block] = file.tell(), file.write(_jpeg_block(rgb[block.slices_in(tile)]))

        yield put
    offsets, lengths = zip(*(places[block] for block in raster.box.tiles(BLOCK_PX)), strict=True)
    with tifffile.TiffFile(path, mode="r+") as tiff:
        tags, whole_number = tiff.pages.first.tags, "Q" if tiff.is_bigtiff else "I"
        tags["TileOffsets"].overwrite(offsets, dtype=whole_number)
        tags["TileByteCounts"].overwrite(lengths, dtype=whole_number)


def _jpeg_block(rgb: np.ndarray) -> bytes:
    height, width = rgb.shape[:2]
    return as_jpeg(cv2.copyMakeBorder(rgb, 0, BLOCK_PX - height, 0, BLOCK_PX - width, cv2.BORDER_REPLICATE))


def as_jpeg(rgb: np.ndarray) -> bytes:
    """Reuses the array, which may be large."""
    bgr = cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR, dst=rgb)
    return cv2.imencode(".jpg", bgr, [cv2.IMWRITE_JPEG_QUALITY, 90])[1].tobytes()


@contextmanager
def _created_tiff(path: Path, raster: Raster, **options: Any) -> Iterator[Any]:
    from survey.imagery.rasters import rasterio  # As set up for pictures: quiet about plain TIFFs.

    profile = {"tiled": True, "blockxsize": BLOCK_PX, "blockysize": BLOCK_PX, "bigtiff": "if_safer"} | options
    if raster.georeference:
        profile["transform"] = rasterio.Affine(*raster.georeference.transform)
        profile["crs"] = raster.georeference.crs_wkt
    size = raster.box.width, raster.box.height, raster.bands
    # A side file would keep the draft's name.
    with (
        rasterio.Env(GDAL_PAM_ENABLED=False),
        rasterio.open(path.absolute(), "w", "GTiff", *size, dtype="uint8", **profile) as file,
    ):
        yield file


def _require_whole(path: Path) -> None:
    """GDAL only logs a write that fails while it closes a file."""
    import tifffile

    try:
        with tifffile.TiffFile(path) as tiff:
            offsets, lengths = (
                np.array(tiff.pages.first.dataoffsets),
                np.array(tiff.pages.first.databytecounts),
            )
    except (tifffile.TiffFileError, IndexError) as error:
        raise OSError(_CUT_SHORT) from error
    if not lengths.all() or (offsets + lengths).max() > path.stat().st_size:
        raise OSError(_CUT_SHORT)
