"""Other colours for real roofs, and bare plots between them, so that colour alone never means a roof."""

from dataclasses import replace

import cv2
import numpy as np

from training.buildings.sources import UNLABELLED, Sheet
from training.buildings.suburb import ROOF_COLOURS
from training.dice import Dice, blur
from training.masks import grown
from training.pictures import Bytes

_SLOTS = 61  # Roofs share this many colours, by their number.
_SOILS = (
    (0.6, 0.52, 0.44), (0.52, 0.46, 0.4), (0.68, 0.62, 0.53), (0.62, 0.45, 0.3), (0.42, 0.36, 0.3),
    (0.36, 0.43, 0.27), (0.55, 0.53, 0.35), (0.56, 0.54, 0.51), (0.3, 0.42, 0.38),
)  # fmt: skip
_WATERS = ((0.1, 0.25, 0.35), (0.2, 0.45, 0.55), (0.45, 0.42, 0.3), (0.8, 0.72, 0.56))  # And sand.


def repainted(dice: Dice, sheet: Sheet, white_share: float = 0.2) -> Sheet:
    """Some roofs take another colour and keep their shading; white ones may burn out."""
    slots = sheet.roofs % _SLOTS
    is_roof = (sheet.roofs > 0) & (sheet.roofs != UNLABELLED)
    chosen = (dice.randoms(_SLOTS) < dice.uniform(0.3, 0.9))[slots] & is_roof
    colours = np.array([dice.colour(dice.pick(ROOF_COLOURS)) for _ in range(_SLOTS)])
    is_white = dice.randoms(_SLOTS) < white_share
    colours[is_white] = 0.78 + 0.4 * dice.randoms(_SLOTS)[is_white, None]
    grey = sheet.rgb[..., 1].astype(np.float32)
    counts = np.bincount(slots[chosen], None, _SLOTS)
    means = (np.bincount(slots[chosen], grey[chosen], _SLOTS) / np.maximum(counts, 1)).astype(np.float32)
    shading = (grey - means[slots]) * dice.uniform(0.6, 1.2)
    return _covered(sheet, (colours * 255)[slots] + shading[..., None], blur(chosen, dice.uniform(0.5, 1.2)))


def with_plots(dice: Dice, sheet: Sheet, ground: Bytes) -> Sheet:
    """Fields, yards and ponds: straight-sided like roofs, but they cast no shadow and lie under others'."""
    side, count = len(sheet.rgb), 4 + dice.below(24)
    plots, banks = np.zeros((2, side, side), np.uint8)
    degrees = dice.uniform(0, 90)
    for number in range(1, count):
        size = [dice.log_uniform(6, 32) / sheet.metres_per_pixel for _ in range(2)]
        corners = cv2.boxPoints(((dice.below(side), dice.below(side)), size, degrees + dice.uniform(-15, 15)))
        corners = (corners + dice.normal(4, 2) * dice.uniform(0, 0.15) * min(size)).astype(np.int32)
        cv2.fillPoly(plots, [corners], (number,))
        cv2.fillPoly(banks, [corners], (0,))
        cv2.polylines(banks, [corners], True, (dice.below(2),), 1 + dice.below(2))
    colours = np.array([dice.colour(dice.pick(_SOILS)) for _ in range(count + 1)], np.float32) * 255
    x, y = (dice.below(len(ground) - side) for _ in range(2))
    soil = ground[y : y + side, x : x + side, 1].astype(np.float32) + 20
    texture = 1 + (soil / blur(soil, 6) - 1).clip(-0.3, 0.3) * dice.uniform(0.15, 0.9)
    grey = blur(sheet.rgb[..., 1], 0.8)
    light = (grey / (0.55 * grey.mean() + 1)).clip(0, 1) ** 1.5
    painted = colours[np.where(banks, count, plots)] * (texture * light)[..., None]
    # A rim is left round each roof, since labels are loose and walls show.
    near_roof = grown(sheet.roofs > 0, 5)
    return _covered(sheet, painted, blur((plots > 0) & ~near_roof, dice.uniform(0.5, 1.0)))


def _covered(sheet: Sheet, paint: np.ndarray, cover: np.ndarray) -> Sheet:
    blended = cv2.blendLinear(paint.clip(0, 255).astype(np.uint8), sheet.rgb, cover, 1 - cover)
    return replace(sheet, rgb=np.asarray(blended, np.uint8))


def featureless(dice: Dice, sheet: Sheet) -> Sheet:
    """Calm water, snow, cloud or a blank margin, over the whole cut or beyond a shore."""
    shape = sheet.rgb.shape[0], sheet.rgb.shape[1]
    colour = dice.pick(
        (
            np.ones(3),
            np.zeros(3),
            dice.randoms(3),
            dice.colour(dice.pick(_SOILS)),
            dice.colour(dice.pick(_WATERS), 0.05),
        )
    )
    ripples = dice.noise(shape, dice.log_uniform(2, 80), stretch=dice.uniform(1, 4))
    paint = np.asarray(colour) * 255 + ripples[..., None] * dice.pick((0, 0, 1, 3, 6))
    rows, columns = np.indices(shape) - shape[0] / 2
    angle = dice.pick((dice.uniform(0, 2 * np.pi), dice.below(4) * np.pi / 2))
    shore = dice.noise(shape, 60, 2.4) * dice.pick((0, 12)) + dice.pick((dice.uniform(-100, 100), np.inf))
    covered = rows * np.sin(angle) + columns * np.cos(angle) < shore
    return replace(_covered(sheet, paint, blur(covered, 0.5)), roofs=sheet.roofs * ~covered)


def underexposed(dice: Dice, sheet: Sheet) -> Sheet:
    """Like a satellite's linear counts, often in one band in which leaves are bright."""
    light = (sheet.rgb / np.float32(255)) ** dice.uniform(1, 1.5)
    if dice.chance(0.6):
        leaves = dice.uniform(0, 2)
        band = light @ np.array([0.4 - leaves / 2, 0.4 + leaves, 0.2 - leaves / 2])
        light = np.dstack([band] * 3)
    return replace(sheet, rgb=(light.clip(0, 1) * dice.uniform(90, 170)).astype(np.uint8))
