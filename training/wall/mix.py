"""The mix of real, altered and generated scenes that the wall model learns from."""

import cv2
import numpy as np
from numpy.typing import NDArray

from inference.wall.channels import Channel
from training.dice import Dice, Mask, blur
from training.pictures import through_jpeg
from training.recipe import UNKNOWN
from training.wall.generator import clutter
from training.wall.generator.brickwork import build_wall
from training.wall.generator.cracks import add_crack, add_gaping_crack, add_smears
from training.wall.generator.light import Light
from training.wall.generator.salts import add_efflorescence
from training.wall.generator.spalling import add_lookalikes, add_spalling
from training.wall.scene import Scene
from training.wall.sources import Sources

SIDE_PX = 384
SHARES = {
    "generated": 0.43, "walls": 0.19, "dais": 0.18, "hairline": 0.09, "ribbed": 0.03,
    "concrete": 0.025, "asphalt": 0.02, "other": 0.025, "plain": 0.01,
}  # fmt: skip
_CRACK_SETS = ("dais", "hairline")


def training_sample(dice: Dice, sources: Sources) -> NDArray[np.uint8]:
    """Three planes of colour, then a plane per Channel."""
    group = str(dice.rng.choice(list(SHARES), p=list(SHARES.values())))
    # Small bricks are enlarged before the model sees them, so it has to know them blurred.
    enlargement = dice.pick((2, 2, 3, 4, 4)) if group in ("generated", "walls") and dice.chance(0.24) else 1
    side_px = SIDE_PX // enlargement
    height_px = _brick_height_px(dice) if enlargement == 1 else dice.uniform(14, 48) / enlargement
    light = Light(dice)
    scene = _base(dice, sources, group, side_px, height_px, light)
    _damage(dice, sources, scene, group, light)
    if scene.brick_height_px < 8:  # Too small to show a broken face.
        scene.labels[Channel.SPALLING] = np.where(scene.labels[Channel.SPALLING], UNKNOWN, 0)
    if scene.brick_height_px * enlargement < 14:  # Too small to judge; such walls are enlarged first.
        scene.labels[[Channel.SPALLING, Channel.EFFLORESCENCE]] = UNKNOWN
    scene = _photographed(dice, scene, group)
    if enlargement > 1:
        offset = (enlargement - 1) / 2
        matrix = np.array([[enlargement, 0, offset], [0, enlargement, offset]])
        scene = scene.warped(matrix, SIDE_PX, cv2.INTER_CUBIC)
    return np.concatenate([scene.as_bytes().transpose(2, 0, 1), scene.labels])


def _damage(dice: Dice, sources: Sources, scene: Scene, group: str, light: Light) -> None:
    if group == "generated" or (group in ("walls", "ribbed") and dice.chance(0.6)):
        _weather(dice, sources, scene, light)
    elif group in _CRACK_SETS and dice.chance(0.25):
        _decay(dice, sources, scene, light)
    elif group in ("concrete", "plain") and dice.chance(0.4):
        add_crack(dice, scene, dice.log_uniform(1, 8))
    if (group in (*_CRACK_SETS, "concrete") or scene.brick_height_px > 90) and dice.chance(0.1):
        add_gaping_crack(dice, scene)


def _photographed(dice: Dice, scene: Scene, group: str) -> Scene:
    if dice.chance(0.35 if group in _CRACK_SETS else 0.18):  # Close up, a shadow looks like a gaping crack.
        clutter.add_shadow(dice, scene)
    if dice.chance(0.18):
        _process_like_a_phone(dice, scene)
    if group != "asphalt" and dice.chance(0.14):
        scene = _seen_askew(dice, scene)
    if dice.chance(0.6):
        quality = dice.pick((35, 55, 70, 80, 85, 90, 95))
        scene.rgb = through_jpeg(scene.as_bytes(), quality).astype(np.float32) / 255
    return scene


def _process_like_a_phone(dice: Dice, scene: Scene) -> None:
    """Stretched contrast with burnt-out whites, vivid colour and sharpening."""
    grey = scene.rgb.mean(axis=2, keepdims=True)
    darkest, lightest = np.percentile(grey[::4, ::4], (dice.uniform(0, 3), dice.uniform(92, 100)))
    gain = np.float32(min(1 / max(lightest - darkest, 0.01), 2.2))
    rgb = grey + (scene.rgb - grey) * dice.uniform(0.9, 1.4)
    rgb += (rgb - blur(rgb, 1.2)) * dice.uniform(0, 1)
    scene.rgb = (rgb - grey.mean()) * gain + np.float32(dice.uniform(0.4, 0.62))


def _seen_askew(dice: Dice, scene: Scene) -> Scene:
    """Along the wall: courses slope and bricks are foreshortened, while perpends stay upright."""
    side_px, squeeze = scene.shape[0], dice.uniform(0.5, 1)
    linear = np.array([[squeeze, 0], [squeeze * dice.uniform(-0.8, 0.8), 1]])
    matrix = np.column_stack([linear, side_px / 2 * (1 - linear.sum(axis=1))])
    return scene.warped(matrix, side_px, cv2.INTER_CUBIC)


def _brick_height_px(dice: Dice) -> float:
    """Mostly the working size; the rest teaches the model to tell size, and cracks at full resolution."""
    return dice.log_uniform(*dice.pick([(18, 56)] * 13 + [(56, 260)] * 5 + [(6, 18)] * 2))


def _base(dice: Dice, sources: Sources, group: str, side_px: int, height_px: float, light: Light) -> Scene:
    if group == "generated":
        return build_wall(dice, sources, (side_px, side_px), height_px, light)
    if group == "plain":
        return Scene.without_masonry(clutter.plain_surface(dice, (side_px, side_px)))
    real = dice.pick(sources.scenes[group])
    if group == "walls" and dice.chance(0.4):  # Real spalling is scarce.
        real = max((real, *(dice.pick(sources.scenes[group]) for _ in range(5))), key=_spalled_share)
    return _cut(dice, real, group, side_px, height_px)


def _cut(dice: Dice, real: Scene, group: str, side_px: int, height_px: float) -> Scene:
    """Cracks are mostly shown near their own size, and bricks at the height wanted."""
    is_close_up = group in _CRACK_SETS and dice.chance(0.75)
    if is_close_up or not real.brick_height_px:
        zoom = 1.0 if dice.chance(0.4) else dice.log_uniform(0.6, 2.4 if group == "dais" else 1.5)
    else:
        zoom = float(np.clip(height_px / real.brick_height_px, 0.2, 3.5))
    subject = real.labels[Channel.CRACK] == 1 if is_close_up and dice.chance(0.7) else real.brick_ids > 0
    x, y = _corner(_point_mostly_on(dice, subject) * zoom, np.array(real.shape[::-1]) * zoom, side_px)
    matrix = np.array([[zoom, 0, -x], [0, zoom, -y]])
    scene = real.warped(matrix, side_px, cv2.INTER_CUBIC if zoom > 1 else cv2.INTER_LINEAR)
    if zoom < 0.5 and group in _CRACK_SETS:  # A hairline may have vanished.
        cracks = scene.labels[Channel.CRACK]
        cracks[cracks > cv2.morphologyEx(cracks, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))] = UNKNOWN
    scene.brick_height_px = scene.brick_height_px or 40
    return scene


def _point_mostly_on(dice: Dice, subject: Mask) -> NDArray[np.intp]:
    """Its x and y. Now and then it is anywhere in the picture."""
    where = subject if subject.any() and dice.chance(0.9) else np.ones_like(subject)
    points = np.argwhere(where[::2, ::2])[:, ::-1] * 2
    return points[dice.below(len(points))] if len(points) else np.zeros(2, np.intp)


def _corner(centre: NDArray, size_px: NDArray, side_px: int) -> NDArray:
    """Of a square about the centre, moved into the picture. A smaller picture lies in the square's middle."""
    spare_px = size_px - side_px
    within = np.clip(centre - side_px / 2, 0, np.maximum(spare_px, 0))
    return np.where(spare_px > 0, within, spare_px / 2).round()


def _spalled_share(scene: Scene) -> float:
    return float((scene.labels[Channel.SPALLING, ::8, ::8] == 1).mean())


def _decay(dice: Dice, sources: Sources, scene: Scene, light: Light) -> None:
    if scene.brick_ids.any() and dice.chance(0.4):
        add_lookalikes(dice, scene, light)
    if scene.brick_ids.any() and dice.chance(0.4):
        add_spalling(dice, sources, scene, light, dice.log_uniform(0.08, 0.9))
    if dice.chance(0.35):
        add_efflorescence(dice, scene, dice.uniform(-1.3, 0.8))


def _weather(dice: Dice, sources: Sources, scene: Scene, light: Light) -> None:
    if dice.chance(0.35):
        clutter.add_stains(dice, scene)
    if scene.brick_ids.any() and dice.chance(0.12):
        add_smears(dice, scene)
    _decay(dice, sources, scene, light)
    if dice.chance(0.15):
        clutter.add_stains(dice, scene)
    if dice.chance(0.04):
        clutter.add_graffiti(dice, scene)
    if dice.chance(0.16):
        scene.cover(_not_masonry(dice, sources, scene.shape[0]), clutter.covered_part(dice, scene))
    for _ in range(dice.pick((0, 0, 1, 1, 1, 2))):
        widest_px = max(2.5, scene.brick_height_px * (0.35 if dice.chance(0.45) else 0.04))
        add_crack(dice, scene, dice.log_uniform(max(1.1, widest_px / 8), widest_px))
    if dice.chance(0.09):
        clutter.add_window(dice, scene)
    if dice.chance(0.05):
        clutter.add_cable(dice, scene)


def _not_masonry(dice: Dice, sources: Sources, side_px: int) -> Scene:
    group = dice.pick(("plain", "plain", "concrete", "other"))
    return _base(dice, sources, group, side_px, 40, Light(dice))
