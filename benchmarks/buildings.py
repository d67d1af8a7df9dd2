"""`python -m benchmarks.buildings speed|squaring|memory --data FOLDER`: outlines beside their peers."""

import tempfile
import time
from pathlib import Path

import click
import numpy as np
import rasterio
import shapely

from benchmarks.timing import data_option, peers_option, time_peer, time_soffit
from inference.scoring import Agreement, mask_agreement
from survey.buildings.drafting import raw_outline
from survey.buildings.squaring import square
from training.buildings.evaluate import METRES_PER_PIXEL, buildings_in, pictures_of
from training.pictures import read_mask, read_rgb
from training.scoring.masks import burnt

_PUBLISHED_TILE_KM2 = 0.25**2  # 500 px at 0.5 m.
_APART_M = 400  # Pictures' outlines are laid in a row, this far apart.


def write_mosaic(data: Path, name: str, across: int, path: Path) -> float:
    """A square GeoTIFF of a set's val pictures, side by side. Gives its area in km²."""
    tiles = [read_rgb(picture).transpose(2, 0, 1) for picture in pictures_of(data, name, tuning=False)]
    side, size_m = tiles[0].shape[1], METRES_PER_PIXEL[name]
    tiles = [tile for tile in tiles if tile.shape == tiles[0].shape]
    transform = rasterio.Affine(size_m, 0, 500_000, 0, -size_m, 4_700_000)
    options = {
        "tiled": True,
        "compress": "jpeg",
        "photometric": "ycbcr",
        "jpeg_quality": 90,
        "bigtiff": "yes",
    }
    shape = side * across, side * across, 3
    with rasterio.open(path, "w", "GTiff", *shape, "EPSG:32619", transform, "uint8", **options) as file:
        for index in range(across**2):
            y, x = (step * side for step in divmod(index, across))
            file.write(tiles[index % len(tiles)], window=((y, y + side), (x, x + side)))
    return (side * across * size_m / 1000) ** 2


@click.group()
def main() -> None:
    pass


@main.command()
@data_option
@peers_option
@click.option("--across", default=16, help="Pictures of 256 m along each side.")
def speed(data: Path, peers: Path, across: int) -> None:
    """The whole command, from file to GeoPackage, against the published network alone."""
    with tempfile.TemporaryDirectory() as folder:
        picture = Path(folder) / "town.tif"
        area_km2 = write_mosaic(data, "massachusetts", across, picture)
        soffit = time_soffit("buildings", picture, "--out", Path(folder) / "out", "--no-maps")
        published = time_peer(peers, "deeplab", picture)
    published_s = published["cpu_seconds"] / (published["tiles"] * _PUBLISHED_TILE_KM2)
    soffit_s = soffit.cpu_seconds / area_km2
    print(f"Soffit {soffit_s:.2f} CPU s per km² over {area_km2:.1f} km²; peak {soffit.peak_megabytes:.0f} MB")
    print(f"DeepLab with ResNet-101 {published_s:.1f} CPU s per km²: {published_s / soffit_s:.0f}×")


@main.command()
@data_option
@click.option("--name", type=click.Choice(list(METRES_PER_PIXEL)), default="banepa")
@click.option("--across", default=31, help="Pictures along each side; the default makes a gigapixel.")
def memory(data: Path, name: str, across: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        picture = Path(folder) / "town.tif"
        area_km2 = write_mosaic(data, name, across, picture)
        soffit = time_soffit("buildings", picture, "--out", Path(folder) / "out", "--masks")
    print(f"{area_km2:.1f} km²: {soffit.cpu_seconds:.0f} CPU s; peak {soffit.peak_megabytes:.0f} MB")


@main.command()
@data_option
@peers_option
@click.option("--model", type=click.Path(exists=True, path_type=Path))
def squaring(data: Path, peers: Path, model: Path | None) -> None:
    """The same raw outlines through Soffit's squaring and Building-Regulariser."""
    for name, size_m in METRES_PER_PIXEL.items():
        paths = pictures_of(data, name, tuning=False)
        traced = [[raw_outline(one) for one in buildings_in(path, size_m, {}, model)] for path in paths]
        raw = np.concatenate(
            [
                shapely.transform(shapes, lambda xy, i=i, m=size_m: xy * m + (i * _APART_M, 0))
                for i, shapes in enumerate(traced)
            ]
        )
        start_s = time.process_time()
        own = square(raw).shapes
        results = {"Soffit": (own, time.process_time() - start_s)}
        # Its manual advises a simplifying tolerance of two or three pixels.
        for tolerance_m in (0.5, 1.0, 1.5):
            results[f"Building-Regulariser, {tolerance_m} m"] = _regularised(peers, raw, tolerance_m)
        print(f"{name}: {len(raw)} outlines, raw IoU {_iou(raw, paths, size_m):.4f}")
        for title, (shapes, cpu_s) in results.items():
            vertices = shapely.get_num_coordinates(shapes).sum() - len(
                shapely.get_rings(shapely.get_parts(shapes))
            )
            iou, rate = _iou(shapes, paths, size_m), len(raw) / cpu_s
            print(f"  {title:28} IoU {iou:.4f}  {vertices:6} vertices  {rate:6.0f} a second")


def _regularised(peers: Path, raw: np.ndarray, tolerance_m: float) -> tuple[np.ndarray, float]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "outlines.wkb"
        path.write_bytes(shapely.geometrycollections(raw).wkb)
        cpu_s = time_peer(peers, "regulariser", path, tolerance_m)["cpu_seconds"]
        return shapely.get_parts(shapely.from_wkb(path.read_bytes())), cpu_s


def _iou(shapes_m: np.ndarray, paths: list[Path], size_m: float) -> float:
    owners = (shapely.bounds(shapes_m)[:, 0] + 50) // _APART_M
    total = Agreement()
    for index, path in enumerate(paths):
        true = read_mask(path) > 0
        shapes = shapely.transform(
            shapes_m[owners == index], lambda xy, i=index: (xy - (i * _APART_M, 0)) / size_m
        )
        total += mask_agreement(burnt(shapes, true), true)
    return total.iou


if __name__ == "__main__":
    main()
