"""`soffit doctor`: what runs the models, and whether each part of this installation works."""

import json
import platform
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from inference.tasks import TASKS
from resources import RESOURCES, VERSION
from survey.folders import cache_folder, keep_traceback, log_file

_COLOUR = (180, 90, 60)


@click.command()
def doctor() -> int:
    """Say whether the CPU or the GPU is used and why, and test the models, coordinate systems and codecs."""
    from inference.runtime import CORES, provider_in_use

    click.echo(f"Soffit {VERSION} on {platform.platform()}, {CORES} cores")
    click.echo(f"Tasks: {' '.join(TASKS)}")
    click.echo("Runs on: {}. {}".format(*provider_in_use()))
    models = sorted((RESOURCES / "models").glob("*.onnx"))
    names = sorted({*TASKS, *(path.stem for path in models)})
    checks: dict[str, Callable[[], str]] = {f"Model {name}": partial(_model, name) for name in names}
    checks |= {"Coordinate systems": _coordinate_systems, "Pictures": _pictures, "Video": _video}
    passed = [_passes(title, check) for title, check in checks.items()]
    click.echo(f"Log file: {log_file()}{'' if log_file().exists() else ' (nothing logged yet)'}")
    return 0 if all(passed) else 1


def _passes(title: str, check: Callable[[], str]) -> bool:
    try:
        click.echo(f"ok      {title}: {check()}")
    except Exception as error:  # noqa: BLE001 - one broken part must not hide the others.
        keep_traceback(error)
        click.echo(f"FAILED  {title}: {' '.join(str(error).split())}")
        return False
    return True


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise RuntimeError(otherwise)


def _model(name: str) -> str:
    import numpy as np

    from inference.runtime import load_model

    model, start_s = load_model(name), time.perf_counter()
    planes = model.predict(np.random.default_rng(0).integers(0, 256, (256, 256, 3), np.uint8))
    _require(((planes >= 0) & (planes <= 1)).all() and planes.std() > 0, "it gives no probabilities")
    return f"version {model.identity['version']}, {(time.perf_counter() - start_s) * 1000:.0f} ms"


def _coordinate_systems() -> str:
    """Each of the three libraries has a database of its own."""
    import pyogrio
    import pyproj
    import rasterio.warp

    zone = "EPSG:32631"  # Its middle meridian is 3° east, at 500 km.
    by_proj = pyproj.Transformer.from_crs("EPSG:4326", zone, always_xy=True).transform(3, 50)[0]
    by_gdal = rasterio.warp.transform("EPSG:4326", zone, [3], [50])[0][0]
    _require(round(by_proj) == round(by_gdal) == 500_000, "a known point lands in the wrong place")
    layer = {
        "type": "FeatureCollection",
        "features": [],
        "crs": {"type": "name", "properties": {"name": zone}},
    }
    _require(
        pyogrio.read_info(json.dumps(layer).encode())["crs"] == zone, "the vector library does not know UTM"
    )
    return f"PROJ {pyproj.proj_version_str}, GDAL {rasterio.__gdal_version__}"


def _pictures() -> str:
    import pi_heif
    from PIL import Image

    from survey.imagery import open_picture

    formats = ["JPEG", "PNG", "TIFF", "WebP", "BMP"]
    with TemporaryDirectory(dir=cache_folder()) as folder:
        for name in formats:
            Image.new("RGB", (64, 64), _COLOUR).save(path := Path(folder, f"test.{name.lower()}"))
            with open_picture(path) as picture:
                colour = picture.read(picture.box).rgb.mean((0, 1))
            _require(abs(colour - _COLOUR).max() < 8, f"{name} is decoded wrongly")
    _require(pi_heif.libheif_info()["decoders"], "there is no HEIC decoder")
    return ", ".join([*formats, "HEIC"])


def _video() -> str:
    import cv2
    import numpy as np

    from survey.imagery.video import open_capture

    with TemporaryDirectory(dir=cache_folder()) as folder:
        path, codec = Path(folder, "test.mp4"), cv2.VideoWriter.fourcc(*"mp4v")
        encoder = cv2.VideoWriter(str(path), cv2.CAP_FFMPEG, codec, 10, (64, 64))
        encoder.write(np.full((64, 64, 3), _COLOUR, np.uint8))
        encoder.release()
        with open_capture(path) as capture:
            is_read, frame = capture.read()
    _require(is_read and abs(frame.mean((0, 1)) - _COLOUR).max() < 8, "MP4 is decoded wrongly")
    return "MP4 written and read"
