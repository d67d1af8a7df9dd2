"""Generated things on a road that are not distress."""

import cv2
import numpy as np

from inference.road.channels import Channel
from training.dice import Dice, Field, Mask, blur, ramp
from training.masks import grown
from training.road.distress import blob, crack_line, open_crack
from training.road.scene import Scene


def offsets(dice: Dice, shape: tuple[int, int]) -> tuple[Field, Field]:
    """Each pixel's distance from a random straight line, and along it."""
    angle = dice.pick((0, 0, np.pi / 2)) + dice.uniform(-0.8, 0.8) * dice.uniform(0, 1)
    y, x = (np.arange(side, dtype=np.float32) - dice.uniform(0.15, 0.85) * side for side in shape)
    cos, sin = float(np.cos(angle)), float(np.sin(angle))
    return x[None] * cos + y[:, None] * sin, y[:, None] * cos - x[None] * sin


def add_shadow(dice: Dice, scene: Scene) -> None:
    shape, kind = scene.shape, dice.below(5)
    if kind == 0:  # Poles, wires and railings.
        across, along = offsets(dice, shape)
        across = np.abs(across + along**2 * dice.uniform(-4e-4, 4e-4)) % dice.pick((999, 999, 45))
        shadow = blur(across < dice.log_uniform(1.5, 16), dice.uniform(1, 3))
    elif kind == 1:  # Bare branches.
        lines = sum(crack_line(dice, (shape[0] // 3,) * 2)[0] for _ in range(1 + dice.below(3)))
        branches = cv2.resize(np.minimum(lines, 1) * np.float32(1.6), shape)
        shadow = blur(branches, dice.uniform(2.5, 5)).clip(0, 1)
    elif kind == 2:
        shadow = ramp(
            blob(dice, shape, dice.log_uniform(20, 200), 0.2, dice.uniform(1, 3)), dice.uniform(2, 14)
        )
    else:
        leaves = dice.noise(shape, dice.log_uniform(14, 120), dice.uniform(2.2, 3.4), dice.log_uniform(1, 5))
        shadow = ramp(leaves - dice.uniform(-0.5, 1), dice.uniform(0.15, 1))
    shadow *= dice.uniform(0.25, 0.72)
    scene.rgb *= cv2.merge([1 - shadow, 1 - shadow * 0.94, 1 - shadow * dice.uniform(0.75, 0.95)])


def add_marking(dice: Dice, scene: Scene) -> None:
    across, along = offsets(dice, scene.shape)
    half_px = dice.log_uniform(2, 28)
    if dice.chance(0.35):
        across = np.abs(across) - half_px * dice.uniform(1.2, 3)
    inside_px = np.minimum(half_px - np.abs(across), dice.pick((999, 999, half_px * 7)) - np.abs(along))
    worn = ramp(dice.noise(scene.shape, dice.log_uniform(3, 20), 1) + dice.uniform(0, 3), 1)
    colour = dice.colour(dice.pick(((0.9, 0.9, 0.88), (0.9, 0.9, 0.88), (0.9, 0.72, 0.25))))
    scene.blend(colour, ramp(inside_px, 1.5) * worn * dice.uniform(0.6, 0.9))
    scene.clear(inside_px > 0)
    if half_px > 3 and dice.chance(0.45):  # Thick paint cracks first, along its length.
        wander_px = dice.noise(scene.shape, 14 + half_px * 2, 1.9) * half_px * dice.uniform(0.1, 0.35)
        centre = _border(across + wander_px > dice.uniform(-0.4, 0.4) * half_px) & (inside_px > 0)
        centre &= (np.abs(along) < dice.uniform(50, 300)) & (scene.labels[Channel.ROAD] != 0)
        open_crack(dice, scene, centre.view(np.uint8), dice.log_uniform(0.8, 1.2 + half_px / 6))
        scene.mark_band(centre, bool(abs(along[1, 0] - along[0, 0]) > 0.7))


def _border(side: Mask) -> Mask:
    return cv2.morphologyEx(side.view(np.uint8), cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)) > 0


def add_repair(dice: Dice, scene: Scene, asphalt: Scene) -> None:
    across, along = offsets(dice, scene.shape)
    inside_px = np.minimum(dice.uniform(20, 130) - np.abs(across), dice.uniform(30, 250) - np.abs(along))
    if dice.chance(0.35):
        inside_px = blob(dice, scene.shape, dice.uniform(25, 120), 0.1, dice.uniform(1, 2))
    tone = scene.rgb[::16, ::16].mean() / asphalt.rgb[::16, ::16].mean() * dice.uniform(0.45, 1.2)
    scene.blend(asphalt.rgb * np.float32(tone), ramp(inside_px, 2))
    if dice.chance(0.4):
        scene.shade(1 - ramp(dice.uniform(0.6, 4) - np.abs(inside_px), 1.5) * dice.uniform(0.2, 0.6))
    scene.clear(inside_px > 0)


def add_joint(dice: Dice, scene: Scene) -> None:
    across, _ = offsets(dice, scene.shape)
    line = ramp(dice.log_uniform(0.6, 3) - np.abs(across), 1.3) * dice.uniform(0.25, 0.7)
    scene.shade((1 - line) * (1 + ramp(across, 2) * dice.uniform(-0.15, 0.15)))


def add_sealant(dice: Dice, scene: Scene) -> None:
    """A crack that has been sealed: an even band of bitumen with smooth edges."""
    band = ramp(blur(grown(crack_line(dice, scene.shape)[0], 15 + dice.below(14)), 5) - 0.5, 0.2)
    scene.blend(np.full(3, dice.uniform(0.14, 0.3), np.float32), band * dice.uniform(0.7, 0.92))
    scene.clear(band > 0.5)


def add_cover(dice: Dice, scene: Scene) -> None:
    """A manhole cover or a grating."""
    radius_px, squash = dice.log_uniform(16, 110), dice.pick((1, 1.3, 2))
    y, x = (np.arange(side, dtype=np.float32) - dice.uniform(0.2, 0.8) * side for side in scene.shape)
    y, x = np.abs(y[:, None] * squash), np.abs(x[None])
    distance_px = np.sqrt(x**2 + y**2) if dice.chance(0.7) else np.maximum(x, y * 1.3)
    pitch = dice.uniform(12, 40) / radius_px
    pattern = dice.pick(
        (np.sin(x * pitch) * np.sin(y * pitch), np.sin(distance_px * pitch), np.sin(x * pitch))
    )
    relief = 1 + np.sign(pattern) * dice.uniform(0.08, 0.4) * (distance_px < radius_px * 0.8)
    relief *= 1 - 0.6 * (np.abs(np.abs(distance_px - radius_px * 0.93) - radius_px * 0.06) < 1.2)
    colour = dice.colour((0.36, 0.33, 0.31), 0.02) * dice.uniform(0.5, 1.5)
    scene.blend(
        cv2.merge([blur(relief, 0.7) * part for part in colour]), ramp(radius_px - distance_px, 1.5) * 0.8
    )
    scene.clear(distance_px < radius_px)


def add_stains(dice: Dice, scene: Scene) -> None:
    """Oil, damp, dust and tyre marks, which leave the surface's grain as it was."""
    size_px, stretch = dice.log_uniform(6, 70), dice.pick((1, 1, 2, 0.1))
    stains = dice.noise(scene.shape, size_px / min(stretch, 1) ** 0.7, 2.4, stretch) - dice.uniform(0.8, 2.2)
    scene.shade(1 + ramp(stains, dice.uniform(0.2, 1.2)) * dice.uniform(-0.55, 0.3))


def add_damp(dice: Dice, scene: Scene) -> None:
    """A wet patch with a sharp, frayed edge. Where there is a pothole, it has spread from that."""
    hole, radius_px = scene.labels[Channel.POTHOLE] == 1, dice.log_uniform(20, 110)
    if hole.any():
        away_px = cv2.distanceTransform((~hole).view(np.uint8), cv2.DIST_L2, 3)
        inside_px = radius_px * (0.7 + 0.45 * dice.noise(scene.shape, radius_px * 1.5, 2.4)) - away_px
    else:
        inside_px = blob(dice, scene.shape, radius_px, 0.3, dice.log_uniform(0.4, 2.5))
    wet = ramp(inside_px + dice.noise(scene.shape, 4, 1) * dice.uniform(1, 7), dice.uniform(2, 12))
    sheen = dice.grain(scene.shape, 0.9) * dice.uniform(0, 0.09)
    scene.shade(1 - wet * (dice.uniform(0.3, 0.7) + sheen))


def resurface(dice: Dice, scene: Scene) -> None:
    """Other places' roads: smooth and pale like concrete, or dark, coarse or tinted."""
    mean = scene.rgb[::8, ::8].mean(axis=(0, 1))
    tone = dice.colour((1.02, 1, 0.96), 0.025) * dice.log_uniform(0.28, 0.75)
    mottle = 1 + dice.noise(scene.shape, dice.log_uniform(8, 90), 1.6) * dice.uniform(0, 0.07)
    scene.rgb = ((scene.rgb / mean - 1) * dice.log_uniform(0.25, 1.6) + 1) * tone * mottle[..., None]


def add_roadside(dice: Dice, scene: Scene, other: Scene) -> None:
    """Something that is not road: beyond a kerb or a verge, or standing in the way."""
    across, along = offsets(dice, scene.shape)
    across = across * dice.pick((-1, 1)) - 50
    if dice.chance(0.25):
        scene.cover(other, blob(dice, scene.shape, dice.uniform(30, 110), 0.15) > 0)
        return
    if dice.chance(0.5):
        scene.cover(other, across + dice.noise(scene.shape, 30, 1.4) * dice.uniform(0, 9) > 0)
        return
    scene.cover(other, across > 0)
    half_px = dice.uniform(4, 22)
    kerb = ramp(half_px - np.abs(across - half_px), 1.5)
    scene.blend(dice.colour((0.66, 0.65, 0.62)), kerb * 0.88)
    joints = np.maximum(kerb * (along % (half_px * 7) < 1.6), np.abs(across) < dice.uniform(0, 3))
    scene.shade(1 - blur(joints, 0.7) * dice.uniform(0.2, 0.7))
    scene.labels[Channel.ROAD][kerb > 0.5] = 0
    scene.clear(kerb > 0.5)
