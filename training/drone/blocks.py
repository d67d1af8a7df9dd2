"""Generated buildings with real roofs: the sets show few facades and no very large roof."""

import cv2
import numpy as np
from numpy.typing import NDArray

from inference.drone.channels import Channel
from training.dice import Dice
from training.drone.scene import Scene
from training.masks import largest_square
from training.pictures import Bytes

_WALLS = ((0.85, 0.84, 0.8), (0.75, 0.68, 0.56), (0.55, 0.55, 0.56), (0.55, 0.33, 0.26), (0.36, 0.42, 0.48))
_FLAT_ROOFS = ((0.9, 0.9, 0.9), (0.72, 0.73, 0.76), (0.55, 0.55, 0.55), (0.3, 0.31, 0.33), (0.7, 0.66, 0.58))
_BAY_PX = 12
_SMALLEST_ROOF_PX = 40


def roof_patch(scene: Scene) -> Bytes | None:
    """The largest square that is all roof."""
    patch = scene.rgb[largest_square(scene.has(Channel.BUILDING), inset_px=2)]
    return patch if len(patch) >= _SMALLEST_ROOF_PX else None


def add_block(dice: Dice, scene: Scene, roofs: list[Bytes], foot_y: float) -> None:
    side = len(scene.rgb)
    length = dice.log_uniform(50, 300 if scene.is_oblique else 520)
    angle, squash = dice.uniform(0.05, 1.52), dice.uniform(0.45, 0.8) if scene.is_oblique else 1
    right = np.array([np.cos(angle), -np.sin(angle) * squash]) * length * dice.uniform(0.35, 1)
    left = np.array([-np.sin(angle), -np.cos(angle) * squash]) * length * dice.uniform(0.35, 1)
    height = length * (dice.log_uniform(0.15, 1.3) if scene.is_oblique else dice.uniform(0.02, 0.12))
    up = np.array([dice.uniform(-0.15, 0.15), -1]) * height
    foot = np.array([dice.uniform(0, side), foot_y])
    _shade(dice, scene, foot + np.array([0 * left, left, left + right, right]), height)
    bay, bay_px = _bay(dice), dice.uniform(6, 12) * (length / 100) ** 0.5
    for along in (left, right):
        repeats = np.maximum(1, np.round([height / bay_px, np.hypot(*along) / bay_px])).astype(int)
        wall = np.tile(bay, (*repeats, 1))
        lit = cv2.resize(1 + 0.25 * dice.normal(*repeats), wall.shape[1::-1], interpolation=cv2.INTER_NEAREST)
        wall *= np.where(wall.mean(axis=2) < 0.3, lit, 1 + 0.04 * dice.noise(lit.shape, 20))[..., None]
        facade = np.clip(wall * 255 * dice.uniform(0.5, 1.1), 0, 255).astype(np.uint8)
        _lay(scene, facade, foot + up, along, -up)
    _lay(scene, _roof(dice, roofs), foot + up, right, left)


def _roof(dice: Dice, roofs: list[Bytes]) -> NDArray:
    roof: NDArray = dice.pick(roofs)
    roof = cv2.copyMakeBorder(roof, 0, dice.below(len(roof)), 0, dice.below(len(roof)), cv2.BORDER_REFLECT)
    if dice.chance(0.35):  # Flat roofs come in every shade, and most are plain.
        shade, grain = dice.colour(dice.pick(_FLAT_ROOFS)) * 255, roof - roof.mean(axis=(0, 1))
        roof = np.clip(shade + dice.uniform(0.2, 0.7) * grain, 0, 255).astype(np.uint8)
    parapet = (dice.colour(dice.pick(_WALLS)) * 255).tolist()
    cv2.rectangle(roof, (0, 0), (roof.shape[1] - 1, roof.shape[0] - 1), parapet, 1 + dice.below(2))
    return roof


def _bay(dice: Dice) -> NDArray[np.float32]:
    """One window of one storey, perhaps with a balcony or a pier."""
    wall = dice.colour(dice.pick(_WALLS), 0.03)
    bay = np.tile(wall, (_BAY_PX, _BAY_PX * (1 + dice.below(2)), 1))
    margin, top = dice.below(4), 1 + dice.below(3)
    bay[top : top + 4 + dice.below(4), margin : _BAY_PX - margin] = dice.colour((0.16, 0.19, 0.22), 0.03)
    bay[3:8, _BAY_PX + 3 : -3] = dice.colour((0.2, 0.22, 0.25))
    if dice.chance(0.5):
        bay[-3:, :_BAY_PX] = dice.colour(dice.pick(_WALLS))
    if dice.chance(0.4):
        bay[:, -2:] = wall * dice.uniform(0.5, 1.2)
    return bay


def _shade(dice: Dice, scene: Scene, footprint: NDArray, height_px: float) -> None:
    thrown = footprint + dice.normal(2) * (3 + 0.35 * height_px)
    shadow = np.zeros(scene.rgb.shape[:2], np.uint8)
    cv2.fillConvexPoly(shadow, cv2.convexHull(np.vstack([footprint, thrown]).astype(np.int32)), 1)
    cv2.copyTo(cv2.convertScaleAbs(scene.rgb, alpha=dice.uniform(0.35, 0.9)), shadow, scene.rgb)


def _lay(scene: Scene, texture: NDArray, corner: NDArray, across: NDArray, down: NDArray) -> None:
    size = max(2, round(np.hypot(*across))), max(2, round(np.hypot(*down)))
    fitted = cv2.resize(texture, size, interpolation=cv2.INTER_AREA)
    matrix = np.column_stack([across / (size[0] - 1), down / (size[1] - 1), corner])
    cv2.warpAffine(fitted, matrix, scene.rgb.shape[1::-1], scene.rgb, borderMode=cv2.BORDER_TRANSPARENT)
    scene.paint_polygon(corner + np.array([0 * down, across, across + down, down]), Channel.BUILDING)
