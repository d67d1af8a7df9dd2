"""The real pictures, as sheets of ground with numbered roofs."""

import json
import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from training.buildings.split import is_for_tuning
from training.dice import Dice
from training.marks import read_marks
from training.pictures import Bytes, pictures_in, read_ignored, read_mask, read_rgb
from training.recipe import UNKNOWN

Roofs = NDArray[np.uint16]  # 0 on the ground, else the roof's number.
UNLABELLED = 65535
MERGED_FROM = 30000  # Numbers from here on may each cover several roofs that touch.
# Judged from the size of the cars and houses in them.
_MARKED_METRES_PER_PIXEL = {
    "trees-bonn": 0.08, "village": 0.24, "tuniu": 0.2, "boruszyn": 0.3,
    "garfield": 0.15, "brighton": 0.12, "snowpeak": 0.18, "caliterra": 0.14,
}  # fmt: skip
_WEB_TILES = 2**19  # Round the equator, at the zoom that Banepa and Kampala are cut at.


@dataclass(frozen=True)
class Sheet:
    rgb: Bytes
    roofs: Roofs
    metres_per_pixel: float

    def halved(self) -> "Sheet":
        height, width = (side // 2 * 2 for side in self.roofs.shape)
        rgb = cv2.resize(self.rgb[:height, :width], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        # Labels stay at their own size, and are resampled once.
        return Sheet(np.asarray(rgb, np.uint8), self.roofs[:height, :width], self.metres_per_pixel * 2)


@dataclass(frozen=True)
class Sources:
    massachusetts: list[Sheet]
    halls: list[Sheet]  # Those of Massachusetts with a very large roof.
    banepa: list[Sheet]
    kampala: list[Sheet]
    dubai: list[Sheet]
    open_land: list[Sheet]
    bonn: list[Sheet]
    countryside: list[Sheet]


def load_sources(data: Path) -> Sources:
    folder, marked = data / "buildings", _marked(data)
    massachusetts = [
        Sheet(read_rgb(path), _numbered(read_mask(path) > 0), 1.0)
        for path in _pictures(folder / "massachusetts")
    ]
    return Sources(
        massachusetts=massachusetts,
        halls=[
            sheet for sheet in massachusetts if np.bincount(sheet.roofs.ravel())[1:].max(initial=0) > 2000
        ],
        banepa=[_banepa(folder).halved()],
        kampala=[_kampala(folder).halved().halved()],
        dubai=[_dubai(path) for path in _pictures(folder / "dubai")],
        open_land=_patchworks([_dronedeploy(path) for path in _pictures(data / "drone" / "dronedeploy")], 7),
        bonn=_patchworks(marked.pop("trees-bonn"), 5),
        countryside=[sheet for sheets in marked.values() for sheet in sheets],
    )


def _pictures(folder: Path) -> list[Path]:
    found = [path for path in pictures_in(folder, "train") if not is_for_tuning(path)]
    if not found:
        raise FileNotFoundError(f"no training pictures under {folder}")
    return found


def _numbered(mask: NDArray[np.bool_], merged: bool = False) -> Roofs:
    parts = cv2.connectedComponents(mask.view(np.uint8), connectivity=4)[1]
    return (parts + mask * MERGED_FROM * merged).astype(np.uint16)


def _mosaic(tiles: dict[tuple[int, int], Path]) -> tuple[Bytes, NDArray[np.bool_]]:
    columns, rows = (sorted(set(axis)) for axis in zip(*tiles, strict=True))
    rgb, mask = (
        np.vstack([np.hstack([read(tiles[x, y]) for x in columns]) for y in rows])
        for read in (read_rgb, read_mask)
    )
    return rgb, mask > 0


def _by_place(paths: Iterable[Path], separator: str) -> dict[tuple[int, int], Path]:
    return {(int(p.stem.split(separator)[1]), int(p.stem.split(separator)[2])): p for p in paths}


def _kampala(folder: Path) -> Sheet:
    rgb, mask = _mosaic(_by_place(_pictures(folder / "kampala"), "_"))
    return Sheet(rgb, _numbered(mask), 0.075)


def _banepa(folder: Path) -> Sheet:
    """The masks merge touching roofs; where there are polygons, those part them."""
    tiles = _by_place(_pictures(folder / "banepa"), "-")
    rgb, mask = _mosaic(tiles)
    roofs = _numbered(mask, merged=True)
    register = folder / "georeferenced" / "banepa" / "banepa_4326.geojson"
    for number, feature in enumerate(json.loads(register.read_bytes())["features"], 1):
        rings = [
            (_web_tile(np.array(ring)) - min(tiles)) * 512 for ring in feature["geometry"]["coordinates"]
        ]
        cv2.fillPoly(roofs, [((ring - 0.5) * 16).astype(np.int32) for ring in rings], (number,), shift=4)
    return Sheet(rgb, roofs * mask, 0.13)


def _web_tile(degrees: NDArray[np.float64]) -> NDArray[np.float64]:
    east, north = np.radians(degrees).T
    return (0.5 + np.column_stack([east, -np.arcsinh(np.tan(north))]) / math.tau) * _WEB_TILES


def _dubai(path: Path) -> Sheet:
    """Its outlines are loose, so their surroundings are left unlabelled."""
    mask = read_mask(path) > 0
    roofs = _numbered(mask, merged=True)
    rim = cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8))
    roofs[read_ignored(path) | (rim > 0)] = UNLABELLED
    return Sheet(read_rgb(path), roofs, 1.0)


def _dronedeploy(path: Path) -> Sheet:
    classes = read_mask(path)
    roofs = _numbered(classes == 0)
    roofs[(classes == UNKNOWN) | (classes == 1)] = UNLABELLED  # Clutter includes sheds.
    return Sheet(read_rgb(path), roofs, 0.1).halved()


def _marked(data: Path) -> dict[str, list[Sheet]]:
    """The model-labelled pictures by site. A mark is one `roof`, several `roofs`, `unclear`, or `none`."""
    sites = defaultdict(list)
    for path, marks in read_marks("buildings", data).items():
        rgb = read_rgb(path)
        roofs = np.zeros(rgb.shape[:2], np.uint16)
        for number, (label, corners) in enumerate(marks, 1):
            values = {"roof": number, "roofs": MERGED_FROM + number, "unclear": UNLABELLED}
            if label in values:
                cv2.fillPoly(roofs, [corners], (values[label],))
        site = next(part for part in path.relative_to(data).parts if part in _MARKED_METRES_PER_PIXEL)
        sheet = Sheet(rgb, roofs, _MARKED_METRES_PER_PIXEL[site])
        sites[site].append(sheet.halved() if sheet.metres_per_pixel < 0.2 else sheet)
    return sites


def _patchworks(tiles: list[Sheet], across: int) -> list[Sheet]:
    """Tiles of 30 or 40 m are too small to cut from, so they are laid side by side in several orders."""
    sheets = []
    for seed in range(16):
        dice = Dice(seed)
        start = dice.below(len(tiles))
        rows = [[tiles[(start + dice.below(40)) % len(tiles)] for _ in range(across)] for _ in range(across)]
        rgb = np.vstack([np.hstack([tile.rgb for tile in row]) for row in rows])
        roofs = np.vstack([np.hstack([tile.roofs for tile in row]) for row in rows])
        sheets.append(Sheet(rgb, roofs, tiles[0].metres_per_pixel))
    return sheets
