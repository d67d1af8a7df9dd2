"""The model-labelled polygons that a recipe keeps in its `marks.csv`."""

import csv
from collections import defaultdict
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Marks = list[tuple[str, NDArray[np.int32]]]  # A label, and rows of x and y. Later ones cover earlier ones.


def read_marks(recipe: str, data: Path) -> dict[Path, Marks]:
    """By picture, within the data folder."""
    marks: dict[Path, Marks] = defaultdict(list)
    with (Path(__file__).parent / recipe / "marks.csv").open(encoding="utf-8", newline="") as table:
        for row in csv.DictReader(table):
            points = np.array(row["points"].split(), np.int32).reshape(-1, 2)
            marks[data / row["file"]].append((row["label"], points))
    return dict(marks)
