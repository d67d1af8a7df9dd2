"""One training sample: a turned cut of a sheet at a working scale, with some roofs repainted."""

import math

import cv2
import numpy as np

from inference.buildings.channels import COARSEST_WORKING_M, FINEST_WORKING_M
from training.buildings.painting import featureless, repainted, underexposed, with_plots
from training.buildings.sources import MERGED_FROM, UNLABELLED, Sheet, Sources
from training.buildings.suburb import suburb
from training.dice import Dice
from training.masks import grown
from training.pictures import Bytes, through_jpeg
from training.recipe import UNKNOWN

SIDE_PX = 288
_GROUND_PX = 352
FULL = 250  # A label of 1.
_EDGE_BAND = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 5))


def training_sample(dice: Dice, sources: Sources) -> Bytes:
    sheet = _chosen(dice, sources)
    sheet = featureless(dice, sheet) if dice.chance(0.04) else sheet
    sheet = underexposed(dice, sheet) if dice.chance(0.04) else sheet
    return np.concatenate([sheet.rgb.transpose(2, 0, 1), _labels(sheet, dice.chance(0.35))])


def _chosen(dice: Dice, sources: Sources) -> Sheet:
    draw = dice.uniform(0, 1)
    any_m = dice.log_uniform(FINEST_WORKING_M * 0.85, COARSEST_WORKING_M * 1.1)
    fine_m = FINEST_WORKING_M * dice.log_uniform(0.8, 1.2) if dice.chance(0.7) else any_m
    if draw < 0.52:
        # Often the fuller of two patches is taken, since many are nearly empty.
        sheet = max((dice.pick(sources.massachusetts) for _ in range(1 + dice.below(2))), key=_built_pixels)
        sheet = cut(dice, sheet, COARSEST_WORKING_M, is_north_up=dice.chance(0.4))
        return repainted(dice, sheet) if dice.chance(0.08) else sheet
    if draw < 0.62:
        sheet = cut(dice, dice.pick(sources.halls), any_m if dice.chance(0.5) else COARSEST_WORKING_M)
        return repainted(dice, sheet, white_share=0.6) if dice.chance(0.4) else sheet
    if draw < 0.65:
        return cut(dice, dice.pick(sources.dubai), dice.uniform(0.45, 1))
    for limit, sheets, working_m in (
        (0.765, sources.banepa, fine_m),
        (0.815, sources.kampala, fine_m),
        (0.865, sources.bonn, any_m),
        (0.89, sources.open_land, any_m),
        (0.93, sources.countryside, any_m),
    ):
        if draw < limit:
            sheet = cut(dice, dice.pick(sheets), working_m)
            sheet = repainted(dice, sheet) if dice.chance(0.25) else sheet
            if dice.chance(0.5):
                sheet = with_plots(dice, sheet, dice.pick(sources.open_land).rgb)
            return _degraded(dice, sheet)
    ground = Sheet(_empty_ground(dice, sources), np.zeros((_GROUND_PX,) * 2, np.uint16), any_m)
    ground = with_plots(dice, ground, dice.pick(sources.open_land).rgb) if dice.chance(0.5) else ground
    return _degraded(dice, cut(dice, suburb(dice, ground.rgb, any_m), any_m))


def _built_pixels(sheet: Sheet) -> int:
    return int(np.count_nonzero(sheet.roofs[::4, ::4]))


def _empty_ground(dice: Dice, sources: Sources) -> Bytes:
    while True:
        sheet = dice.pick(
            dice.pick((sources.open_land, sources.dubai, sources.massachusetts, sources.countryside))
        )
        ground = cut(dice, sheet, sheet.metres_per_pixel * dice.uniform(0.5, 0.9), _GROUND_PX)
        built = (ground.roofs > 0) & (ground.roofs != UNLABELLED)
        if built.mean() < 0.03:
            return np.where(grown(built, 9)[..., None], ground.rgb[::-1, ::-1], ground.rgb)


def cut(
    dice: Dice, sheet: Sheet, metres_per_pixel: float, side_px: int = SIDE_PX, is_north_up: bool = False
) -> Sheet:
    step = metres_per_pixel / sheet.metres_per_pixel
    angle = dice.uniform(0, math.tau) if dice.chance(0.7) else dice.below(4) * math.pi / 2
    turn = np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]]) * step
    turn = np.eye(2) * step if is_north_up else turn * (dice.pick((1, -1)), 1)
    size = np.array(sheet.rgb.shape[1::-1])
    margin = np.minimum(side_px * step / 2, size / 2)
    corner = dice.rng.uniform(margin, size - margin) - turn @ np.full(2, side_px / 2 - 0.5)

    def resampled(plane: np.ndarray, flags: int) -> np.ndarray:
        ratio = plane.shape[1] / size[0]
        matrix = np.column_stack([turn * ratio, corner * ratio - 0.5])
        flags |= cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(plane, matrix, (side_px, side_px), flags=flags, borderMode=cv2.BORDER_REFLECT)

    rgb = resampled(sheet.rgb, cv2.INTER_CUBIC if step < 1 else cv2.INTER_LINEAR)
    return Sheet(rgb, resampled(sheet.roofs, cv2.INTER_NEAREST), metres_per_pixel)


def _degraded(dice: Dice, sheet: Sheet) -> Sheet:
    """As a satellite or an older camera would see it."""
    rgb = sheet.rgb
    if dice.chance(0.35):
        share = dice.uniform(0.45, 0.9)
        small = np.asarray(
            cv2.resize(rgb, (round(SIDE_PX * share),) * 2, interpolation=cv2.INTER_AREA), np.uint8
        )
        small = through_jpeg(small, 60 + dice.below(35))
        rgb = np.asarray(cv2.resize(small, (SIDE_PX, SIDE_PX), interpolation=cv2.INTER_CUBIC))
    elif dice.chance(0.4):
        rgb = through_jpeg(rgb, 55 + dice.below(40))
    return Sheet(rgb, sheet.roofs, sheet.metres_per_pixel)


def _labels(sheet: Sheet, trusts_merged: bool) -> Bytes:
    """Merged roofs hide party walls, but are sometimes trusted so that ridges are not learnt as walls."""
    unlabelled = sheet.roofs == UNLABELLED
    building = ((sheet.roofs > 0) * FULL).astype(np.uint8)
    on_edge = cv2.morphologyEx(sheet.roofs, cv2.MORPH_GRADIENT, _EDGE_BAND) > 0
    edge = (on_edge * FULL).astype(np.uint8)
    if not trusts_merged:
        edge[(sheet.roofs >= MERGED_FROM) & ~on_edge] = UNKNOWN
    edge[cv2.dilate(unlabelled.view(np.uint8), _EDGE_BAND) > 0] = UNKNOWN
    building[unlabelled] = UNKNOWN
    return np.stack([building, edge])
