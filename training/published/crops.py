"""Training samples for the published networks, cut from the scenes that the bundled models learn from."""

import importlib
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
from pathlib import Path

import cv2
import numpy as np

from inference.buildings.channels import COARSEST_WORKING_M
from inference.drone.channels import CORES
from inference.drone.channels import Channel as Drone
from inference.road.channels import BAND_PX
from inference.road.channels import Channel as Road
from inference.wall.channels import CORE_INSET
from inference.wall.channels import Channel as Wall
from survey.box import Box
from survey.road.classes import ALLIGATOR, LONGITUDINAL, POTHOLE, RAVELLING, TRANSVERSE
from training.buildings.mix import FULL
from training.dice import Dice, Mask
from training.drone.scene import CORE_SHARE
from training.pictures import Bytes, read_rgb
from training.published import cases
from training.recipe import UNKNOWN, Sampler

Cutter = Callable[[Dice, Bytes], Iterable[tuple[str, Box]]]  # From a scene's label planes.
_CROPS_PER_SCENE = 4
_KEPT_PER_CLASS = 48
_REAL_SHARE = 0.35
_REAL_ENOUGH = 40  # A class with fewer real crops than this draws on them less.


@cache
def _scenes(task: str, data: Path) -> Sampler:
    return importlib.import_module(f"training.{task}.recipe").RECIPE.sampler(data)


def labelled(rgb: Bytes, class_index: int) -> Bytes:
    """As the training loop takes a sample: the class fills the one label plane."""
    return np.stack([*cv2.split(rgb), np.full(rgb.shape[:2], class_index, np.uint8)])


class CropSampler:
    """Every class is drawn equally often."""

    def __init__(self, task: str, side_px: int, data: Path) -> None:
        self._scenes, self._cutter, self._side_px = _scenes(task, data), _CUTTERS[task], side_px
        self._classes: Sequence[str] = cases.CLASSES[task]
        self._recent = {name: deque[Bytes](maxlen=_KEPT_PER_CLASS) for name in self._classes}
        self._real = defaultdict(list)
        read = lru_cache(1)(read_rgb)
        for case in _REAL[task](data, for_training=True) if task in _REAL else ():
            self._real[case.label].append((read(case.picture), case.box))

    def __call__(self, dice: Dice) -> Bytes:
        name = dice.pick(self._classes)
        real, recent = self._real[name], self._recent[name]
        if dice.chance(1 / _CROPS_PER_SCENE):
            self._cut_scene(dice)
        while not recent:
            self._cut_scene(dice)
        if dice.chance(_REAL_SHARE * min(1, len(real) / _REAL_ENOUGH)):
            rgb = cases.crop(*dice.pick(real), self._side_px)
        else:
            rgb = dice.pick(recent)
        return labelled(rgb, self._classes.index(name))

    def _cut_scene(self, dice: Dice) -> None:
        sample = self._scenes(dice)
        rgb, found = cv2.merge(list(sample[:3])), list(self._cutter(dice, sample[3:]))
        for name, recent in self._recent.items():
            boxes = [box for label, box in found if label == name]
            for index in dice.rng.permutation(len(boxes))[:4]:
                recent.append(cases.crop(rgb, boxes[index], self._side_px))


def _blobs(mask: Mask, least_px: int) -> Iterator[Box]:
    stats = cv2.connectedComponentsWithStats(mask.view(np.uint8), connectivity=4)[2]
    for x, y, width, height, _ in stats[1:].tolist():
        if min(width, height) >= least_px:
            yield Box(x, y, x + width, y + height)


def _shares(planes: Bytes, box: Box) -> tuple[list[float], list[float]]:
    """Of the box, by plane: what is labelled present, and what is not known."""
    part = planes[:, box.y0 : box.y1, box.x0 : box.x1]
    present, unknown = (
        [float(np.count_nonzero(plane == value) / box.area) for plane in part] for value in (1, UNKNOWN)
    )
    return present, unknown


def _windows(dice: Dice, side_px: int, least_px: int, greatest_px: int) -> Iterator[Box]:
    for _ in range(5):
        size = round(dice.log_uniform(least_px, greatest_px))
        x, y = dice.below(side_px - size + 1), dice.below(side_px - size + 1)
        yield Box(x, y, x + size, y + size)


def _bricks(dice: Dice, planes: Bytes) -> Iterator[tuple[str, Box]]:
    whole = Box(0, 0, *planes.shape[:0:-1])
    for core in list(_blobs(planes[Wall.CORE] == 1, 8))[:60]:
        inset_px = min(core.width, core.height) * CORE_INSET / (1 - 2 * CORE_INSET)
        box = core.grown(round(inset_px * dice.uniform(0.9, 1.6))).clipped(whole)
        present, unknown = _shares(planes, box)
        crack = planes[Wall.CRACK][core.slices_in(whole)] == 1
        worst = max(Wall.SPALLING, Wall.EFFLORESCENCE, key=present.__getitem__)
        if max(crack.any(axis=0).sum(), crack.any(axis=1).sum()) > 0.6 * min(crack.shape):
            yield "crack", box
        elif not crack.any() and present[worst] > 0.12:
            yield worst.name.lower(), box
        elif not crack.any() and present[worst] < 0.05 and max(unknown[Wall.CRACK : Wall.SIZE]) < 0.2:
            yield "intact", box


def _close_ups(dice: Dice, planes: Bytes) -> Iterator[tuple[str, Box]]:
    side_px = planes.shape[1]
    for box in _blobs(planes[Road.POTHOLE] == 1, 16):
        yield POTHOLE, cases.square(box, dice.uniform(1.1, 1.8), side_px, side_px)
    for box in _windows(dice, side_px, 90, side_px):
        present, unknown = _shares(planes, box)
        along, across = (present[channel] * box.width / BAND_PX for channel in (Road.ALONG, Road.ACROSS))
        if present[Road.POTHOLE] or present[Road.ROAD] + unknown[Road.ROAD] < 0.7:
            continue
        if present[Road.ALLIGATOR] > 0.35:
            yield ALLIGATOR, box
        elif present[Road.RAVELLING] > 0.35:
            yield RAVELLING, box
        elif max(along, across) > max(0.6, 3 * min(along, across)) and not present[Road.ALLIGATOR]:
            yield (LONGITUDINAL if along > across else TRANSVERSE), box
        elif not any(present[Road.CRACK :]) and unknown[Road.CRACK] < 0.05:
            yield "sound", box


def _drone_crops(dice: Dice, planes: Bytes) -> Iterator[tuple[str, Box]]:
    side_px = planes.shape[1]
    for channel, core in CORES.items():
        for box in _blobs(planes[core] == 1, 5):
            margin = cases.ENLARGEMENTS["drone"] / CORE_SHARE * dice.uniform(0.8, 1.2)
            yield channel.name.lower(), cases.square(box, margin, side_px, side_px)
    for box in _windows(dice, side_px, 60, 170):
        present, unknown = _shares(planes, box)
        cover = max(Drone.BUILDING, Drone.TREE, key=present.__getitem__)
        if present[cover] > cases.COVERING_SHARE:
            yield cover.name.lower(), box
        elif present[cover] + sum(present[Drone.VEHICLE :]) + max(unknown[: Drone.ROAD]) < 0.08:
            yield "other", box


def town_sampler(data: Path) -> Sampler:
    """The bundled model's samples, reduced to the metre a pixel that the published method starts from."""
    return partial(_town_sample, _scenes("buildings", data))


def _town_sample(scenes: Sampler, dice: Dice) -> Bytes:
    reduce = partial(cv2.resize, fx=COARSEST_WORKING_M, fy=COARSEST_WORKING_M, interpolation=cv2.INTER_AREA)
    reduced = np.stack([reduce(plane, None) for plane in scenes(dice)[:4]])
    reduced[3] = np.where(reduced[3] > FULL, UNKNOWN, reduced[3] > FULL / 2)
    return reduced


_CUTTERS: dict[str, Cutter] = {"wall": _bricks, "road": _close_ups, "drone": _drone_crops}
_REAL = {"wall": cases.bricks, "road": cases.close_ups}
