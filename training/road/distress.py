"""Generated cracks, crack networks, potholes and ravelling, painted on real asphalt."""

from functools import cache

import cv2
import numpy as np

from inference.road.channels import Channel
from training.dice import Dice, Field, Mask, blur, ramp
from training.masks import grown
from training.pictures import Bytes
from training.recipe import UNKNOWN
from training.road.scene import Scene
from training.wall.generator.cracks import wandering_line

_GRAVEL_SIDE_PX = 512
_STONE_PX = 12


def blob(dice: Dice, shape: tuple[int, int], radius_px: float, raggedness: float, squash: float = 1) -> Field:
    """Above zero inside an irregular patch, roughly in pixels from its edge."""
    y, x = (np.arange(side, dtype=np.float32) - dice.uniform(0.2, 0.8) * side for side in shape)
    distance_px = np.sqrt((x[None] * dice.log_uniform(0.7, 1.4)) ** 2 + (y[:, None] * squash) ** 2)
    return radius_px * (1 + dice.noise(shape, radius_px * 0.8, 2.6, squash) * raggedness) - distance_px


def crack_line(dice: Dice, shape: tuple[int, int]) -> tuple[Bytes, bool]:
    """A centre line with its forks, and whether it runs up the picture."""
    along = dice.chance(0.5)
    angle = along * np.pi / 2 + dice.uniform(-0.7, 0.7) * dice.uniform(0.2, 1)
    reach = np.array([np.cos(angle), np.sin(angle)], np.float32) * shape[0] * dice.uniform(0.12, 0.8)
    middle, roughness = (dice.randoms(2) * 0.7 + 0.15) * shape[0], dice.uniform(0.06, 0.17)
    knots = np.linspace(middle - reach, middle + reach, 4, dtype=np.float32) + dice.normal(4, 2) * 7
    step_px = dice.pick((3, 3, 6, 20))
    line = np.vstack([wandering_line(dice, knots[i], knots[i + 1], roughness, step_px) for i in range(3)])
    lines = [line]
    for _ in range(dice.pick((0, 0, 1, 3))):
        start = dice.below(len(line))
        end = line[min(start + dice.below(30), len(line) - 1)] + dice.normal(2) * dice.pick((0, 12))
        lines.append(wandering_line(dice, line[start], end, 0.2))
    centre = np.zeros(shape, np.uint8)
    cv2.polylines(centre, [points.round().astype(np.int32) for points in lines], False, 1)
    return centre, along


def add_crack(dice: Dice, scene: Scene) -> None:
    centre, along = crack_line(dice, scene.shape)
    centre &= scene.labels[Channel.ROAD] != 0
    open_crack(dice, scene, centre, dice.log_uniform(1, 5) if dice.chance(0.75) else dice.uniform(5, 16))
    scene.mark_band(centre, along)


def add_network(dice: Dice, scene: Scene) -> None:
    shape, cell_px, squash = scene.shape, dice.log_uniform(16, 110), dice.pick((0.8, 1, 1, 1, 1.6, 2.2))
    tall = (int(shape[0] * squash), shape[1])
    seeds = np.ones(tall, np.uint8)
    count = int(tall[0] * tall[1] / cell_px**2)
    seeds[dice.rng.integers(tall[0], size=count), dice.rng.integers(tall[1], size=count)] = 0
    cells = cv2.distanceTransformWithLabels(seeds, cv2.DIST_L2, 5)[1]
    y, x = np.indices(shape, np.float32)
    x, y = (axis + dice.noise(shape, cell_px * 0.6, 2.2) * cell_px * 0.08 for axis in (x, y * squash))
    cells = cv2.remap(cells.astype(np.float32), x, y, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)
    zone = blob(dice, shape, max(cell_px * 2, dice.uniform(60, 260)), 0.15, dice.log_uniform(0.5, 2)) > 0
    zone &= scene.labels[Channel.ROAD] != 0
    edges = (cv2.morphologyEx(cells, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)) > 0) & zone
    edges &= dice.noise(shape, cell_px * 0.5, 2.4) > dice.pick((-9, -9, -1.8, -1.1))
    open_crack(dice, scene, edges.astype(np.uint8), dice.log_uniform(0.9, 1 + cell_px / 14))
    scene.mark_network(zone)


def open_crack(dice: Dice, scene: Scene, centre: Bytes, width_px: float) -> None:
    shape = scene.shape
    distance_px = cv2.distanceTransform(1 - centre, cv2.DIST_L2, 3)
    uneven = 1 + dice.noise(shape, 5 + width_px * 4, 1.2) * dice.uniform(0, 0.45)
    inside_px = np.clip(uneven, 0.3, 2) * (width_px / 2) + 0.1 - distance_px
    gap = ramp(inside_px, dice.uniform(1, 1.8))
    strength = dice.uniform(0.3, 0.85) if width_px < 4 else dice.uniform(0.5, 0.9)
    factor = 1 - gap * np.clip(strength + dice.noise(shape, 9, 1.2) * dice.uniform(0, 0.22), 0.05, 0.95)
    if dice.chance(0.45):  # Damp darkens the lips; pumped fines whiten them.
        factor *= 1 + blur(gap, width_px + dice.uniform(1, 4)) * dice.uniform(-0.6, 0.9)
    if dice.chance(0.07):  # Filled with dust.
        factor = 1 + gap * dice.uniform(0.3, 0.6) * uneven
    scene.shade(factor)
    scene.labels[Channel.CRACK][(inside_px > -0.3) | (centre > 0)] = 1


@cache
def _gravel(variant: int) -> Field:
    """Light and dark, around 1, of bare stones with hollows where others have been plucked out."""
    dice, shape = Dice(variant), (_GRAVEL_SIDE_PX,) * 2
    relief, tone = np.zeros(shape, np.float32), np.full(shape, 0.8, np.float32)
    for _ in range(int(dice.uniform(2500, 6000))):
        turns = np.sort(dice.randoms(7)) * 2 * np.pi
        outline = np.column_stack([np.cos(turns), np.sin(turns)]) * _STONE_PX * dice.log_uniform(0.2, 0.9)
        points = [(outline + dice.randoms(2) * _GRAVEL_SIDE_PX).astype(np.int32)]
        plucked = dice.chance(0.15)
        cv2.fillPoly(relief, points, -3 if plucked else dice.uniform(1, 5))
        cv2.fillPoly(tone, points, 0.55 if plucked else dice.log_uniform(0.8, 1.5))
    relief = blur(relief, 1.1)
    lit = np.clip(1 + (relief - np.roll(relief, 2, 0)) * dice.uniform(0.04, 0.16), 0.3, 1.5)
    gravel = blur(tone, 0.7) * lit * np.exp(-np.maximum(blur(relief, 5) - relief, 0) * 0.2)
    return gravel / gravel.mean()


def _stones(dice: Dice, shape: tuple[int, int], stone_px: float, squash: float) -> Field:
    zoom = stone_px / _STONE_PX
    gravel = blur(_gravel(dice.below(6)), 0.3 / zoom)
    matrix = np.array([[zoom, 0, -dice.below(200)], [0, zoom / squash, -dice.below(200)]])
    return np.asarray(cv2.warpAffine(gravel, matrix, shape[::-1], borderMode=cv2.BORDER_WRAP), np.float32)


def add_ravelling(dice: Dice, scene: Scene) -> None:
    shape, squash = scene.shape, dice.pick((1, 1, 1.5))
    inside_px = blob(dice, shape, dice.log_uniform(50, 300), 0.25, squash)
    inside_px[scene.labels[Channel.ROAD] == 0] = -99
    cover = ramp(inside_px + dice.noise(shape, 8) * 8, dice.uniform(6, 40))
    stones = _stones(dice, shape, dice.log_uniform(6, 20), squash) * dice.uniform(0.85, 1.2)
    tint = dice.colour((1.04, 1, 0.94), 0.02) if dice.chance(0.5) else np.ones(3, np.float32)
    bare = cv2.addWeighted(blur(scene.rgb, 6), 0.6, scene.rgb, 0.4, 0)
    scene.blend(
        bare * cv2.merge([stones * part / tint.mean() for part in tint]), cover * dice.uniform(0.6, 1)
    )
    for plane in scene.labels[Channel.CRACK :]:
        plane[(plane == 1) & (inside_px > 0)] = UNKNOWN
    scene.labels[Channel.RAVELLING][inside_px > 0] = 1


def add_hollow(dice: Dice, scene: Scene) -> None:
    """A shallow pothole of the road's own colour, shown only by its relief and a ravelled rim."""
    shape, radius_px, squash = scene.shape, dice.log_uniform(25, 130), dice.pick((1, 1.3, 1.8))
    inside_px = blob(dice, shape, radius_px, dice.uniform(0.12, 0.25), squash)
    inside_px[scene.labels[Channel.ROAD] == 0] = -99
    wall_px = radius_px * dice.uniform(0.15, 0.45)
    depth = blur(np.clip(inside_px / wall_px, 0, 1), 2)
    stones = _stones(dice, shape, np.clip(radius_px / dice.uniform(4, 10), 4, 20), squash**0.5)
    silt = ramp(inside_px - wall_px * 1.1 + dice.noise(shape, radius_px / 2, 2.4) * wall_px * 0.6, wall_px)
    dusty = blur(scene.rgb, 9) * dice.colour((1.06, 1, 0.93), 0.02)
    scene.blend(dusty, silt * dice.uniform(0.3, 0.95))
    rim = ramp(inside_px + radius_px * dice.uniform(0, 0.5), 12) * (1 - silt * dice.uniform(0.3, 1))
    slope = cv2.Sobel(depth, cv2.CV_32F, 0, 1, scale=dice.pick((1, 1, -1)) / squash)
    slope += cv2.Sobel(depth, cv2.CV_32F, 1, 0, scale=dice.uniform(-1, 1))
    lit = 1 - np.clip(slope * wall_px / 8, -0.35, 1) * dice.uniform(0.15, 0.5)
    lit -= depth * (1 - depth) * dice.uniform(0.2, 0.9)
    scene.shade(lit.clip(0.2) * (1 + (stones - 1) * rim * dice.uniform(0.3, 0.8)))
    scene.labels[Channel.RAVELLING][rim > 0.3] = UNKNOWN
    _mark_pothole(scene, inside_px > 0)


def add_scab(dice: Dice, scene: Scene) -> None:
    """The wearing course has come off: a flat floor much like the road, within a thin broken edge."""
    shape, radius_px, squash = scene.shape, dice.log_uniform(14, 70), dice.log_uniform(0.22, 2.2)
    inside_px = blob(dice, shape, radius_px, dice.uniform(0.1, 0.25), squash)
    inside_px += dice.noise(shape, 6) * dice.uniform(0.3, 1.5)
    hole = (inside_px > 0) & (scene.labels[Channel.ROAD] != 0)
    smoothness = dice.uniform(0, 0.7)
    floor = cv2.addWeighted(blur(scene.rgb, 5), smoothness, scene.rgb, 1 - smoothness, 0)
    scene.blend(floor * dice.colour((1, 0.99, 0.95), 0.012) * 1.06, blur(hole, 0.8))
    angle, step_px = dice.uniform(0, 2 * np.pi), dice.uniform(1.5, 2.5 + radius_px / 18)
    offset = np.round(np.array([np.cos(angle), np.sin(angle)]) * step_px).astype(int)
    shaded, lit = (blur(hole & ~np.roll(hole, sign * offset, (0, 1)), 0.8) for sign in (1, -1))
    uneven = np.clip(1 + dice.noise(shape, 14) * 0.4, 0, 1.4)
    rim = hole * (1 - blur(hole, 1.6)) * dice.uniform(0.2, 1)
    scene.shade(
        (1 - (shaded * dice.uniform(0.3, 0.65) + rim) * uneven + lit * dice.uniform(0, 0.25)).clip(0.15)
    )
    _mark_pothole(scene, hole)


def transplant(scene: Scene, donor: Scene) -> None:
    """The donor's potholes or else its cracks, matched to this asphalt's tone."""
    hole, crack = (donor.labels[channel] == 1 for channel in (Channel.POTHOLE, Channel.CRACK))
    where = (grown(hole, 13) if hole.any() else grown(crack, 3)) & (scene.labels[Channel.ROAD] != 0)
    ring = (grown(where, 31) & ~where).view(np.uint8)
    if ring.any():
        own, other = (np.array(cv2.mean(one.rgb, ring)[:3], np.float32) + 0.01 for one in (scene, donor))
        scene.blend(donor.rgb * (own / other), blur(where, 4 if hole.any() else 1))
        known = grown(where, 21) & donor.labels[Channel.CRACK :].astype(bool)
        scene.clear(where)
        np.copyto(scene.labels[Channel.CRACK :], donor.labels[Channel.CRACK :], where=known)
        scene.labels[Channel.RAVELLING][known[Channel.RAVELLING - Channel.CRACK]] = UNKNOWN


def add_pothole(dice: Dice, scene: Scene) -> None:
    shape, radius_px, squash = scene.shape, dice.log_uniform(12, 120), dice.pick((1, 1.2, 1.6, 2.4))
    inside_px = blob(dice, shape, radius_px, dice.uniform(0.1, 0.25), squash)
    inside_px += dice.noise(shape, 3 + radius_px / 12) * radius_px * 0.025
    inside_px[scene.labels[Channel.ROAD] == 0] = -99
    hole = inside_px > 0
    stones = _stones(dice, shape, np.clip(radius_px / dice.uniform(3, 10), 3, 22), squash**0.5)
    floor = 1 + (stones - 1) * ramp(dice.noise(shape, radius_px * 0.6) + dice.uniform(-0.3, 1.5), 1.5)
    asphalt = scene.rgb[::16, ::16].mean(axis=(0, 1))
    soil = dice.colour(dice.pick(((0.6, 0.52, 0.42), (0.55, 0.53, 0.5), (0.5, 0.36, 0.27))))
    colour = (asphalt + (soil - asphalt) * dice.uniform(0, 1)) * dice.uniform(0.6, 1.15)
    if dice.chance(0.25):  # Water.
        wet = ramp(inside_px - radius_px * dice.uniform(0.1, 0.35), 3)
        floor += (dice.uniform(0.5, 1.6) + dice.noise(shape, radius_px, 3) * 0.08 - floor) * wet
    scene.blend(cv2.merge([floor * part for part in colour]), ramp(inside_px, 2) * dice.uniform(0.7, 1))
    depth_px = max(2, radius_px * dice.uniform(0.08, 0.35) / squash**0.5)
    offset = round(depth_px * dice.pick((1, 1, 1, -1))), round(depth_px * dice.uniform(-1, 1))
    wall = blur(hole & ~np.roll(hole, offset, (0, 1)), dice.uniform(0.6, 1 + depth_px / 3))
    corner = hole * (1 - blur(hole, depth_px))
    scene.shade(
        np.clip(1 - (wall * dice.uniform(0.25, 0.7) + corner * 0.6) * (1.9 - stones.clip(0, 1)), 0.1, 1)
    )
    _mark_pothole(scene, hole)


def _mark_pothole(scene: Scene, hole: Mask) -> None:
    scene.clear(hole)
    scene.labels[Channel.POTHOLE][grown(hole, 9)] = UNKNOWN
    scene.labels[Channel.POTHOLE][hole] = 1
