"""A library, or any labelled folder, as samples for the published networks."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

import cv2
import numpy as np

from survey.box import Box
from survey.errors import InputError
from survey.legend import bundled_legend
from survey.library import Entry
from survey.library.records import TRAIN, frame_of
from training.classes import class_name
from training.dice import Dice
from training.pictures import Bytes
from training.published import cases
from training.published.crops import labelled
from training.recipe import UNKNOWN, Sampler
from training.run import Run

_MOST_A_CLASS = 3000
_MOST_CHECKED = 96


class Lessons(NamedTuple):
    classes: Sequence[str]
    sampler: Sampler
    held_out: Sequence[Bytes] = ()


def crop_lessons(run: Run, task: str, side_px: int, enlargement: float | None) -> Lessons:
    """With an enlargement, each crop is a square round its mark; otherwise the mark's box, stretched."""
    legend, dice = bundled_legend(task), Dice(run.seed)
    crops: Mapping[bool, dict[str, list[Bytes]]] = {True: defaultdict(list), False: defaultdict(list)}
    entries = run.entries()
    for entry in (entries[index] for index in dice.rng.permutation(len(entries))):
        frame = frame_of(rgb := entry.rgb())
        for mark in entry.cases():
            box, own = mark.box_in(frame), crops[entry.split == TRAIN][class_name(mark.label, legend, task)]
            if enlargement and mark.geometry is not None:
                box = cases.square(box, enlargement, frame.width, frame.height)
            if len(own) < _MOST_A_CLASS:
                own.append(cases.crop(rgb, box, side_px))
    classes = sorted(taught := crops[True])
    if len(classes) < 2:
        raise InputError(run.data, "has one class to train on", "A classifier needs two or more.")
    most = max(1, _MOST_CHECKED // len(classes))
    held_out = [
        labelled(rgb, index) for index, name in enumerate(classes) for rgb in crops[False][name][:most]
    ]
    return Lessons(classes, partial(_any_crop, [taught[name] for name in classes]), held_out)


def _any_crop(by_class: Sequence[Sequence[Bytes]], dice: Dice) -> Bytes:
    index = dice.below(len(by_class))
    return labelled(dice.pick(by_class[index]), index)


def tile_lessons(run: Run, side_m: int) -> Lessons:
    """A picture with no scale is taken to be at a metre a pixel already."""
    entries = run.entries()
    taught = [_sheet(entry, side_m) for entry in entries if entry.split == TRAIN]
    checked = [_sheet(entry, side_m) for entry in entries if entry.split != TRAIN]
    held_out = [_any_tile(checked, side_m, Dice(seed)) for seed in range(4 if checked else 0)]
    return Lessons(["building"], partial(_any_tile, taught, side_m), held_out)


def _any_tile(sheets: Sequence[Bytes], side_px: int, dice: Dice) -> Bytes:
    sheet = dice.pick(sheets)
    y, x = (dice.below(side - side_px + 1) for side in sheet.shape[1:])
    return sheet[:, y : y + side_px, x : x + side_px].copy()


def _sheet(entry: Entry, least_px: int) -> Bytes:
    legend = bundled_legend("buildings")
    roofs = {
        mark.label for mark in entry.marks if class_name(mark.label, legend, "buildings") != legend.undamaged
    }
    rgb, mask = entry.rgb(), entry.mask(sorted(roofs))
    size = Box(0, 0, *mask.shape[::-1]).scaled(entry.metres_per_pixel or 1)[2:]
    roof = cv2.resize(np.where(mask == UNKNOWN, mask, mask > 0), size, interpolation=cv2.INTER_NEAREST_EXACT)
    planes = np.stack([*cv2.split(cv2.resize(rgb, size, interpolation=cv2.INTER_AREA)), roof])
    missing = [(0, max(0, least_px - side)) for side in planes.shape[1:]]
    return np.pad(planes, [(0, 0), *missing], "symmetric")
