"""What is on or around a wall without being damage."""

import cv2
import numpy as np

from training.dice import Dice, Field, Mask, blur, ramp
from training.wall.generator.brickwork import MORTARS
from training.wall.generator.cracks import wandering_line
from training.wall.scene import Scene

_STAINS = ((0.1, 0.1, 0.09), (0.2, 0.17, 0.13), (0.25, 0.33, 0.12), (0.42, 0.45, 0.2), (0.4, 0.25, 0.12))


def add_stains(dice: Dice, scene: Scene) -> None:
    """Soot, damp, rust and algae."""
    height_px = scene.brick_height_px
    stretch = dice.pick((1, 1, 2, 0.15))
    field = dice.noise(scene.shape, height_px * dice.log_uniform(0.7, 8), dice.uniform(1, 1.8), stretch)
    field += (dice.normal(scene.brick_count) * dice.uniform(0, 0.6))[scene.brick_ids]
    opacity = ramp(field - dice.uniform(-0.3, 1.3), dice.log_uniform(0.5, 3)) * dice.uniform(0.3, 0.85)
    scene.blend(dice.colour(dice.pick(_STAINS), 0.015) * (0.5 + scene.rgb), opacity)


def add_graffiti(dice: Dice, scene: Scene) -> None:
    stroke = np.zeros(scene.shape, np.uint8)
    width_px = max(2, round(scene.brick_height_px * dice.uniform(0.15, 0.6)))
    turn = np.cumsum(blur(dice.normal(60, 1), 2).ravel() * 0.9)
    path = np.cumsum(np.stack([np.cos(turn), np.sin(turn)], axis=1), axis=0) * width_px * 0.8
    cv2.polylines(stroke, [(path + dice.randoms(2) * min(scene.shape)).astype(np.int32)], False, 1, width_px)
    colour = dice.colour((0.92, 0.92, 0.92)) if dice.chance(0.5) else dice.randoms(3)
    scene.blend(colour * (0.85 + 0.3 * scene.rgb[..., 1:2]), blur(stroke, width_px * 0.08) * 0.92)


def add_shadow(dice: Dice, scene: Scene) -> None:
    """From a building, a tree, or a wire or pole."""
    shape = scene.shape
    y, x = np.indices(shape, np.float32)
    angle = dice.uniform(0, np.pi)
    x, y = x - dice.uniform(0, shape[1]), y - dice.uniform(0, shape[0])
    side_px = x * np.cos(angle) + y * np.sin(angle)
    caster = dice.pick(("building", "tree", "tree", "pole"))
    if caster == "tree":
        leaves = dice.noise(
            shape, dice.log_uniform(15, 150), dice.uniform(2.2, 3.2), dice.log_uniform(0.5, 2)
        )
        shade = ramp(leaves - dice.uniform(0, 1), dice.log_uniform(0.03, 1))
    else:
        inside_px = side_px if caster == "building" else dice.log_uniform(1.5, 15) - np.abs(side_px)
        shade = ramp(inside_px, dice.log_uniform(2, 15))
    exposure, depth = dice.uniform(1, 1.25), dice.uniform(0.3, 0.72)
    lost = np.array([1, 0.98, dice.uniform(0.85, 1)], np.float32)  # The sky still gives its blue.
    scene.rgb *= exposure * (1 - shade[..., None] * depth * lost)


def plain_surface(dice: Dice, shape: tuple[int, int]) -> Field:
    """Sky, render, boards, or the blank around an orthophoto."""
    kind = dice.pick(("sky", "render", "render", "boards", "blank"))
    if kind == "blank":
        return np.full((*shape, 3), dice.pick((0, 1, 0.5)), np.float32)
    if kind == "sky":
        cloud = ramp(dice.noise(shape, dice.uniform(60, 200), 2, 2) + dice.uniform(-2, 2), 2)[..., None]
        return dice.colour((0.45, 0.63, 0.88)) * (1 - cloud) + cloud * dice.uniform(0.8, 1)
    mottle = dice.noise(shape, dice.log_uniform(10, 150), dice.uniform(0.8, 1.6))
    tone = 1 + mottle * dice.log_uniform(0.01, 0.12)
    tone += dice.grain(shape, dice.uniform(0.5, 2)) * dice.log_uniform(0.005, 0.08)
    if kind == "boards":
        axis, pitch_px = dice.below(2), dice.log_uniform(8, 70)
        place = np.indices(shape, np.float32)[axis] / pitch_px
        tone *= (1 - (place % 1 < dice.uniform(0.05, 0.2)) * dice.uniform(0.3, 0.8)).astype(np.float32)
        tone += dice.normal(int(place.max()) + 1)[place.astype(int)] * 0.05
    colour = dice.colour(dice.pick(MORTARS[:6])) if dice.chance(0.6) else dice.randoms(3) * 0.6 + 0.25
    return colour * tone[..., None]


def add_window(dice: Dice, scene: Scene) -> None:
    shape, height_px = scene.shape, scene.brick_height_px
    wide, tall = (int(height_px * dice.uniform(4, 16)) for _ in range(2))
    x0, y0 = dice.below(shape[1]) - wide // 2, dice.below(shape[0]) - tall // 2
    draw_window(dice, scene, (x0, y0, x0 + wide, y0 + tall))


def draw_window(dice: Dice, scene: Scene, box: tuple[int, int, int, int]) -> None:
    shape, height_px = scene.shape, scene.brick_height_px
    x0, y0, wide, tall = box[0], box[1], box[2] - box[0], box[3] - box[1]
    glass = ramp(dice.noise(shape, height_px * 4, 2), dice.uniform(0.5, 6))[..., None] * dice.uniform(0, 0.5)
    rgb = np.ascontiguousarray(glass * dice.colour((0.7, 0.8, 0.9)) + dice.uniform(0.02, 0.25))
    frame = (dice.colour((0.9, 0.9, 0.87)) if dice.chance(0.6) else dice.randoms(3) * 0.5).tolist()
    bar_px = max(1, round(height_px * dice.uniform(0.2, 0.7)))
    for shade, extra_px in (((0.05, 0.05, 0.05), max(2, bar_px // 4)), (frame, 0)):
        for x in np.linspace(x0, x0 + wide, 2 + wide // int(3 * height_px + 1)).astype(int):
            for y in np.linspace(y0, y0 + tall, 2 + tall // int(4 * height_px + 1)).astype(int):
                cv2.rectangle(rgb, (x0, y0), (x, y), shade, bar_px + extra_px)
    where = np.zeros(shape, np.uint8)
    cv2.rectangle(where, (x0 - bar_px, y0 - bar_px), (x0 + wide + bar_px, y0 + tall + bar_px), 1, -1)
    scene.cover(Scene.without_masonry(rgb), where > 0)


def add_cable(dice: Dice, scene: Scene) -> None:
    """A cable or pipe: dark and thin like a crack, but smooth."""
    shape = scene.shape
    ends = dice.randoms(4).reshape(2, 2) * np.array(shape[::-1], np.float32)
    axis = dice.below(2)
    ends[:, axis] = -20, shape[1 - axis] + 20
    line = blur(wandering_line(dice, ends[0], ends[1], dice.pick((0, 0, 0.02)), 60)[:, None], 0.3)
    where = np.zeros(shape, np.uint8)
    width_px = max(3, round(scene.brick_height_px * dice.log_uniform(0.1, 1.2)))
    cv2.polylines(where, [line.astype(np.int32)], False, 1, width_px)
    scene.rgb *= (1 - np.roll(blur(where, width_px * 0.4), (width_px // 2 + 1,) * 2, (0, 1)) * 0.4)[..., None]
    gloss = np.roll(blur(where, width_px * 0.3), -(width_px // 4 + 1), 1 - axis) ** 3
    colour = dice.colour(dice.pick(((0.15, 0.15, 0.15), (0.5, 0.5, 0.5), (0.85, 0.85, 0.82))))
    scene.cover(
        Scene.without_masonry(colour * (0.7 + 0.3 * gloss[..., None]) + 0.1 * gloss[..., None]), where > 0
    )


def covered_part(dice: Dice, scene: Scene) -> Mask:
    """Where something else takes over from the wall: beyond a straight edge, or in ragged patches."""
    shape = scene.shape
    if dice.chance(0.4):
        feature_px = scene.brick_height_px * dice.uniform(5, 14)
        return dice.noise(shape, feature_px, dice.uniform(2, 2.6)) > dice.uniform(0, 1)
    axis = dice.below(2)
    place = np.indices(shape, np.float32)
    side = (
        place[axis] + place[1 - axis] * dice.pick((0, 0, 0.05, -0.6)) - dice.uniform(0.15, 0.85) * shape[axis]
    )
    return side * dice.pick((1, -1)) > 0
