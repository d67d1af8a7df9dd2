"""The boxes and splits of the drone sets, shared by training and scoring."""

import csv
import zlib
from collections import defaultdict
from pathlib import Path

from training.pictures import pictures_in

Boxes = list[tuple[float, ...]]


def read_boxes(folder: Path) -> dict[Path, Boxes]:
    """By picture. A cyclist is no vehicle."""
    boxes: dict[Path, Boxes] = defaultdict(list)
    with (folder / "boxes.csv").open(encoding="utf-8", newline="") as table:
        for row in csv.DictReader(table):
            if row["class"] != "cyclist":
                boxes[folder / row["file"]].append(tuple(float(row[key]) for key in ("x0", "y0", "x1", "y1")))
    return boxes


def is_for_tuning(picture: Path) -> bool:
    """Whole flights, blocks of a survey or streets of `train`, on which options are chosen."""
    name = picture.stem
    return {
        "cars-minsk": name.startswith("DJI_0013"),
        "dronedeploy": "000060" <= name[-6:] < "000080",
        "stalls": zlib.crc32(name.rpartition("_")[0].encode()) % 9 == 0,
        "trees-bonn": name.startswith(("12_", "20_")),
    }.get(picture.parents[2].name, False)


def pictures(data: Path, name: str, part: str = "train") -> list[Path]:
    """`part` is train, tuning or val."""
    found = pictures_in(data / name, "val" if part == "val" else "train")
    return [path for path in found if part == "val" or is_for_tuning(path) == (part == "tuning")]
