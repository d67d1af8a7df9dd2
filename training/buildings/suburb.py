"""Generated streets of pitched and flat roofs, laid on real empty ground.

They supply what the real sets lack: hipped roofs among pale drives, and terraces whose party walls are known.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from training.buildings.sources import Roofs, Sheet
from training.dice import Dice, Field, blur
from training.pictures import Bytes

ROOF_COLOURS = (
    (0.42, 0.42, 0.43), (0.3, 0.3, 0.32), (0.2, 0.2, 0.22), (0.45, 0.4, 0.36), (0.55, 0.5, 0.45),
    (0.36, 0.31, 0.28), (0.6, 0.6, 0.6), (0.66, 0.36, 0.26), (0.5, 0.28, 0.24), (0.95, 0.95, 0.95),
    (0.78, 0.78, 0.76), (0.3, 0.48, 0.72), (0.35, 0.48, 0.42), (0.72, 0.64, 0.52),
)  # fmt: skip
_PAVINGS = ((0.78, 0.76, 0.72), (0.68, 0.66, 0.62), (0.86, 0.84, 0.8), (0.5, 0.5, 0.5), (0.33, 0.33, 0.35))
_LAWNS = ((0.3, 0.38, 0.22), (0.45, 0.43, 0.3), (0.62, 0.55, 0.44), (0.25, 0.3, 0.22))
Rectangle = tuple[int, int, int, int]  # Left, top, width, height.


@dataclass
class _Site:
    dice: Dice
    rgb: Field
    roofs: Roofs
    per_m: float  # Pixels.
    sun: Field  # The way shadows fall, a unit vector.
    palette: list[tuple[float, float, float]]
    grain: Field
    count: int = 1000  # Clear of the ground's own numbers.

    def pixels(self, low_m: float, high_m: float) -> int:
        return max(1, round(self.dice.uniform(low_m, high_m) * self.per_m))

    def paint(self, rectangle: Rectangle, colour: Field, opacity: float = 1) -> None:
        x, y, width, height = rectangle
        within = np.s_[max(y, 0) : max(y + height, 0), max(x, 0) : max(x + width, 0)]
        self.rgb[within] += (colour * self.grain[within] - self.rgb[within]) * opacity


def suburb(dice: Dice, ground: Bytes, metres_per_pixel: float) -> Sheet:
    side, turn = len(ground), dice.uniform(0, 2 * np.pi)
    grain = 1 + dice.noise((side, side), 4, 1.0) * dice.uniform(0.01, 0.06)
    site = _Site(
        dice,
        np.asarray(ground / 255, np.float32),
        np.zeros((side, side), np.uint16),
        1 / metres_per_pixel,
        np.array([np.cos(turn), np.sin(turn)], np.float32),
        [dice.pick(ROOF_COLOURS[: dice.pick((7, 7, 14))]) for _ in range(4)],
        grain[..., None],
    )
    y = dice.below(side // 3)
    while y < side:
        y += _street(site, y)
    _cast_shadows(site)
    _plant_trees(site)
    rgb = np.clip(blur(site.rgb, dice.uniform(0.3, 0.8)) * 255, 0, 255).astype(np.uint8)
    return Sheet(rgb, site.roofs, metres_per_pixel)


def _street(site: _Site, y: int) -> int:
    """A road with a row of plots on each side. Returns the distance to the next one."""
    dice, side = site.dice, len(site.rgb)
    paving, lawn = dice.colour(dice.pick(_PAVINGS)), dice.colour(dice.pick(_LAWNS))
    drive = paving if dice.chance(0.5) else dice.colour(dice.pick(_PAVINGS[:3]))
    road, front = site.pixels(6, 11), site.pixels(2, 10)
    size_m = dice.uniform(7, 20) if dice.chance(0.75) else dice.uniform(22, 60)
    is_terrace, built_share, mown = dice.chance(0.3), dice.uniform(0.4, 1.4), dice.uniform(0, 0.9)
    site.paint((0, y, side, road), paving)
    for below in (False, True):
        x = dice.below(20)
        while x < side:
            width = site.pixels(0.55 * size_m, (0.9 if is_terrace else 1.15) * size_m)
            depth, setback = site.pixels(0.8 * size_m, 1.25 * size_m), front + site.pixels(0, 2)
            gap = 0 if is_terrace and dice.chance(0.8) else site.pixels(1.5, 6)
            top = y + road + setback if below else y - setback - depth
            if dice.chance(built_share):
                plot_depth, drive_width = setback + depth + site.pixels(3, 6), site.pixels(3, 7)
                site.paint((x, y + road if below else y - plot_depth, width + gap, plot_depth), lawn, mown)
                drive_x, length = x + dice.below(max(1, width - drive_width)), setback + depth // 2
                drive_y = y + road if below else y - length
                site.paint((drive_x, drive_y, drive_width, length), drive)
                _park_car(site, drive_x + 1, y + road if below else y - setback)
                _build(site, (x, top, width, depth), is_terrace)
            x += width + gap
    return road + 2 * (front + site.pixels(1.3 * size_m + 8, 1.3 * size_m + 22))


def _park_car(site: _Site, x: int, y: int) -> None:
    if site.dice.chance(0.4):
        colour = site.dice.colour(site.dice.pick(ROOF_COLOURS), 0.08)
        site.paint((x, y, site.pixels(1.8, 2), site.pixels(4, 5)), colour)


def _wings(dice: Dice, width: int, depth: int, is_plain: bool) -> list[Rectangle]:
    if is_plain:
        return [(0, 0, width, depth)]
    body_depth = round(depth * dice.uniform(0.55, 0.9))
    wings = [(0, dice.below(depth - body_depth + 1), width, body_depth)]
    for _ in range(1 + dice.below(3)):
        across, along = round(width * dice.uniform(0.35, 0.7)), round(depth * dice.uniform(0.6, 1))
        wings.append((dice.pick((0, width - across)), dice.pick((0, depth - along)), across, along))
    return wings


def _build(site: _Site, plot: Rectangle, is_terrace: bool) -> None:
    dice, (x, y, width, depth) = site.dice, plot
    if min(x, y) < 0 or max(x + width, y + depth) > len(site.rgb):
        return
    is_hipped = dice.chance(0.15 if is_terrace else 0.75)
    height = np.zeros((depth, width), np.float32)
    for left, top, across, along in _wings(dice, width, depth, dice.chance(0.7 if is_terrace else 0.2)):
        from_side, from_end = (
            np.minimum(np.arange(n), np.arange(n)[::-1]) + np.float32(1) for n in (across, along)
        )
        gable = from_end[:, None] if across > along else from_side[None]
        wing = height[top : top + along, left : left + across]
        np.maximum(wing, np.minimum(from_side[None], from_end[:, None]) if is_hipped else gable, out=wing)
    mask = height > 0
    down, right = np.gradient(height)
    is_flat = dice.chance(0.7 if min(width, depth) > 24 * site.per_m else 0.12)
    facing = np.clip(right * site.sun[0] + down * site.sun[1], -1, 1)
    shade = 1 + facing * dice.uniform(0.08, 0.4) * (not is_flat)
    if is_flat or is_terrace:
        shade[:, 0] *= dice.pick((0.65, 0.8, 1.25))
    for _ in range(dice.below(10 if is_flat else 4)):  # Vents and chimneys.
        row, column, size = dice.below(depth), dice.below(width), site.pixels(0.4, 1.5)
        shade[row : row + size, column : column + size] *= dice.uniform(0.5, 1.5)
    is_hall = min(width, depth) > 18 * site.per_m
    if dice.chance(0.6 if is_hall else 0.15):  # Ribs, roof lights or panels.
        pitch, inset = site.pixels(1.2, 8), site.pixels(0, 4)
        rows = np.arange(depth) % (pitch + 1) < dice.uniform(0.5, pitch / 2 + 0.5)
        shade[rows, inset : width - inset] *= dice.uniform(0.6, 1.15)
    paint = ROOF_COLOURS[9 + dice.below(2)] if is_hall and dice.chance(0.45) else dice.pick(site.palette)
    within = np.s_[y : y + depth, x : x + width]
    colour = dice.colour(paint) * shade[..., None] * site.grain[within]
    site.rgb[within][mask] = colour[mask]
    site.count += 1
    site.roofs[within][mask] = site.count


def _cast_shadows(site: _Site) -> None:
    built = (site.roofs > 0).astype(np.float32)
    reach = site.sun * site.dice.uniform(0.5, 5) * site.per_m
    shadow = np.zeros_like(built)
    for share in (0.33, 0.66, 1):
        shift = np.array([[1, 0, reach[0] * share], [0, 1, reach[1] * share]], np.float32)
        shadow = np.maximum(shadow, cv2.warpAffine(built, shift, built.shape))
    site.rgb *= (1 - shadow * (1 - built) * site.dice.uniform(0.35, 0.8))[..., None]


def _plant_trees(site: _Site) -> None:
    dice, shape = site.dice, (site.roofs.shape[0], site.roofs.shape[1])
    leaves = dice.noise(shape, 1.5 * site.per_m, 1.2)
    growth = dice.noise(shape, 7 * site.per_m, 3) + 0.25 * leaves - 2 * blur(site.roofs > 0, site.per_m)
    crowns = growth > dice.uniform(0.8, 2.5)
    site.rgb[np.roll(crowns, tuple(round(v) for v in site.sun[::-1] * 2 * site.per_m), (0, 1))] *= 0.55
    site.rgb[crowns] = dice.colour((0.2, 0.27, 0.16)) * (1 + 0.25 * leaves[crowns, None])
