"""The real, labelled crops on which a published classifier and the bundled model are both judged."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from survey.box import Box
from survey.road.classes import ALLIGATOR, LONGITUDINAL, POTHOLE, RAVELLING, TRANSVERSE
from training.dice import Mask
from training.drone import sets as drone_sets
from training.pictures import Bytes, read_mask
from training.road import dataset as road_sets
from training.road.dataset import RDD_CLASSES
from training.wall.marks import read_marks
from training.wall.sources import is_tuning

CLASSES = {
    "wall": ("intact", "spalling", "efflorescence", "crack"),
    "road": (LONGITUDINAL, TRANSVERSE, ALLIGATOR, POTHOLE, RAVELLING, "sound"),
    "drone": ("building", "tree", "vehicle", "stall", "other"),
}
COVERING_SHARE = 0.7  # Of a crop that is to count as a building or a tree.
ENLARGEMENTS = {"road": 1.2, "drone": 1.5}  # A square crop's side over that of the thing in it.
_WINDOW_PX = 100


class Case(NamedTuple):
    picture: Path
    box: Box
    label: str


def crop(rgb: Bytes, box: Box, side_px: int) -> Bytes:
    whole = Box(0, 0, *rgb.shape[1::-1])
    method = cv2.INTER_AREA if min(box.width, box.height) > side_px else cv2.INTER_CUBIC
    part = rgb[box.clipped(whole).slices_in(whole)]
    return np.asarray(cv2.resize(part, (side_px, side_px), interpolation=method), np.uint8)


def square(box: Box, enlargement: float, width: int, height: int) -> Box:
    """Round the box, moved or shrunk to lie within the picture."""
    side = min(round(max(box.width, box.height) * enlargement), width, height)
    x = min(max((box.x0 + box.x1 - side) // 2, 0), width - side)
    y = min(max((box.y0 + box.y1 - side) // 2, 0), height - side)
    return Box(x, y, x + side, y + side)


def bricks(data: Path, for_training: bool = False) -> Iterator[Case]:
    for name, marks in read_marks("train-*.csv" if for_training else "check.csv").items():
        if not (for_training and is_tuning(data / name)):
            for mark in marks:
                if mark.kind == "brick" and mark.classes[0] in CLASSES["wall"]:
                    box = Box.around(*mark.corners.min(axis=0), *mark.corners.max(axis=0))
                    yield Case(data / name, box, mark.classes[0])


def is_askew(name: str, box: Box) -> bool:
    """Whether a crack's box lies the wrong way for its label."""
    return box.width > box.height if name == LONGITUDINAL else name == TRANSVERSE and box.height > box.width


def close_ups(data: Path, for_training: bool = False, part: str = "val") -> Iterator[Case]:
    boxes, windows = road_sets.read_boxes(data), road_sets.read_boxes(data, "DERIVED_background_windows.csv")
    for path in road_sets.pictures(data, "rdd2022", "fit" if for_training else part):
        size = _size(path)
        for kind, corners in boxes[path.stem]:
            box = Box(*corners)
            if (
                kind in RDD_CLASSES
                and not is_askew(RDD_CLASSES[kind], box)
                and max(box.width, box.height) >= 32
            ):
                yield Case(path, square(box, ENLARGEMENTS["road"], *size), RDD_CLASSES[kind])
        yield from (Case(path, square(Box(*box), 1, *size), "sound") for _, box in windows[path.stem])


def drone_crops(data: Path) -> Iterator[Case]:
    for path in drone_sets.pictures(data, "drone/dronedeploy", "val"):
        mask = read_mask(path)
        yield from _covered(path, mask == 0, "building", COVERING_SHARE)
        yield from _covered(path, mask == 2, "tree", COVERING_SHARE)
        yield from _covered(path, np.isin(mask, (3, 4)), "other", 0.95)
    for path in drone_sets.pictures(data, "drone/trees-bonn", "val"):
        yield from _covered(path, read_mask(path) == 1, "tree", COVERING_SHARE)
    for name, label in (("drone/cars-minsk", "vehicle"), ("drone/stalls", "stall")):
        boxes = drone_sets.read_boxes(data / name)
        for path in drone_sets.pictures(data, name, "val"):
            for box in boxes[path]:
                yield Case(path, square(Box.around(*box), ENLARGEMENTS["drone"], *_size(path)), label)


def _covered(path: Path, mask: Mask, label: str, share: float) -> Iterator[Case]:
    whole = Box(0, 0, *mask.shape[::-1])
    for box in whole.tiles(_WINDOW_PX):
        if mask[box.slices_in(whole)].sum() >= share * _WINDOW_PX**2:
            yield Case(path, box, label)


def _size(path: Path) -> tuple[int, int]:
    with Image.open(path) as picture:
        return picture.size


CASES = {"wall": bricks, "road": close_ups, "drone": drone_crops}
