"""Reading the training sets, which keep `images/NAME.jpg` beside `masks/NAME.png`."""

from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

Bytes = NDArray[np.uint8]


def pictures_in(source: Path, split: str) -> list[Path]:
    return sorted((source / split / "images").glob("*.jpg"))


def read_rgb(path: Path) -> Bytes:
    with Image.open(path) as picture:
        return np.array(picture.convert("RGB"))


def mask_path(picture: Path) -> Path:
    return picture.parent.with_name("masks") / f"{picture.stem}.png"


def read_mask(picture: Path) -> Bytes:
    """The class indexes of a picture's mask."""
    with Image.open(mask_path(picture)) as mask:
        return np.array(mask).astype(np.uint8)


def read_ignored(picture: Path) -> NDArray[np.bool_]:
    """What a set with an `ignore/` folder leaves unlabelled."""
    with Image.open(picture.parent.with_name("ignore") / f"{picture.stem}.png") as ignored:
        return np.array(ignored) > 0


def through_jpeg(rgb: Bytes, quality: int) -> Bytes:
    encoded = cv2.imencode(".jpg", rgb[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
    return np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR_RGB), np.uint8)
