"""The road sets' files: their parts and boxes. The scorer reads them too."""

import csv
import zlib
from collections import defaultdict
from pathlib import Path

from survey.road.classes import ALLIGATOR, LONGITUDINAL, POTHOLE, TRANSVERSE
from training.pictures import pictures_in

Corners = tuple[int, int, int, int]
RDD_CLASSES = {"D00": LONGITUDINAL, "D10": TRANSVERSE, "D20": ALLIGATOR, "D40": POTHOLE}


def pictures(data: Path, source: str, part: str) -> list[Path]:
    """`part` is fit, tune or val. The first two divide the source's `train` folder."""
    if part == "val":
        return pictures_in(data / "road" / source, "val")
    return [path for path in pictures_in(data / "road" / source, "train") if _tunes(path) == (part == "tune")]


def _tunes(path: Path) -> bool:
    """Neighbouring shots stay together. RDD2022 names tell no scene, so it is divided by picture."""
    stem = path.stem
    if stem.isdigit():
        scene = str(int(stem) // 4)
    elif stem[0].isdigit():
        scene = str(int(stem.split("_")[0]) // 100)
    else:
        scene = stem
    return zlib.crc32(scene.encode()) % 7 == 0


def read_boxes(data: Path, name: str = "boxes.csv") -> dict[str, list[tuple[str, Corners]]]:
    """RDD2022's classes and boxes, by the picture's stem."""
    boxes = defaultdict(list)
    with (data / "road" / "rdd2022" / name).open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            corners = int(row["x0"]), int(row["y0"]), int(row["x1"]), int(row["y1"])
            boxes[Path(row["file"]).stem].append((row["class"], corners))
    return boxes
