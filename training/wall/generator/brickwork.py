"""A sound wall built from real or invented brick faces."""

from collections.abc import Callable

import cv2
import numpy as np

from inference.wall.channels import CORE_INSET, Channel
from training.dice import Dice, Field, blur, ramp
from training.recipe import UNKNOWN
from training.wall.generator.bond import Layout, lay_bricks
from training.wall.generator.light import Light
from training.wall.scene import Scene, size_label
from training.wall.sources import Face, Sources

CLAYS = (
    *[(0.62, 0.29, 0.2), (0.7, 0.38, 0.26), (0.5, 0.25, 0.2), (0.76, 0.46, 0.3), (0.42, 0.26, 0.24)] * 2,
    (0.72, 0.5, 0.44), (0.4, 0.3, 0.24), (0.78, 0.66, 0.42), (0.66, 0.55, 0.36), (0.82, 0.74, 0.6),
    (0.45, 0.45, 0.45), (0.38, 0.4, 0.43), (0.56, 0.55, 0.52), (0.22, 0.22, 0.24), (0.82, 0.8, 0.77),
)  # fmt: skip
MORTARS = (
    (0.88, 0.87, 0.83), (0.78, 0.73, 0.62), (0.66, 0.62, 0.54), (0.58, 0.58, 0.56), (0.7, 0.7, 0.68),
    (0.45, 0.43, 0.38), (0.3, 0.29, 0.27), (0.14, 0.13, 0.12),
)  # fmt: skip
_FACES_PER_WALL = 20


def build_wall(
    dice: Dice, sources: Sources, shape: tuple[int, int], height_px: float, light: Light, bond: str = ""
) -> Scene:
    joint_px = max(0.8, height_px * (dice.uniform(0.1, 0.3) if dice.chance(0.7) else dice.uniform(0.02, 0.1)))
    layout = lay_bricks(dice, shape, height_px, joint_px, bond)
    along, across, depth_px = _brick_coordinates(dice, layout, height_px)
    wear_px = height_px * dice.log_uniform(0.004, 0.05)
    edge_px = depth_px + wear_px * dice.noise(
        shape, height_px * dice.uniform(0.2, 0.8), dice.uniform(1.4, 2.2)
    )
    edge_px -= np.maximum(dice.noise(shape, height_px * 0.4, 2) - 1.5, 0) * wear_px * 3  # Chipped arrises.
    on_face = ramp(edge_px, max(1, height_px * dice.log_uniform(0.01, 0.07)))
    clay, damage = _clay(dice, sources, layout, along, across, height_px)
    mortar = _mortar(dice, sources, clay, height_px)
    scene = Scene.without_masonry(clay, height_px)
    scene.blend(mortar, 1 - on_face)
    if dice.chance(0.25):  # Mortar smeared over the arrises.
        reach = dice.noise(shape, height_px, 1.4) * 0.12 + dice.uniform(-0.1, 0.1) - edge_px / height_px
        scene.blend(mortar, ramp(reach, dice.uniform(0.02, 0.1)) * dice.uniform(0.5, 1))
    if dice.chance(0.2):  # Dirt along the arrises, which is no crack.
        grime = dice.noise(shape, height_px * dice.uniform(0.5, 2), 1.6) * 0.04 + dice.uniform(-0.03, 0.04)
        dirt = on_face * ramp(grime - edge_px / height_px, 0.06) * dice.uniform(0.3, 0.7)
        scene.rgb *= (1 - dirt)[..., None]
    painted = dice.chance(0.08)
    if painted:
        paint = dice.colour((0.88, 0.87, 0.84)) if dice.chance(0.6) else dice.randoms(3) * 0.6 + 0.25
        scene.blend(paint, ramp(dice.noise(shape, height_px, 1.2) + dice.uniform(1.5, 4), 0.1) * 0.96)
    relief_px = _relief(dice, layout, edge_px, height_px, deep_joints=painted)
    scene.rgb *= light.on(relief_px, height_px)[..., None]

    face = edge_px > 0
    half_size_px = layout.boxes[:, 2:].min(axis=1)[layout.cells]
    scene.labels[Channel.FACE] = face
    scene.labels[Channel.CORE] = depth_px > 2 * CORE_INSET * half_size_px
    scene.labels[Channel.MASONRY] = 1
    scene.labels[Channel.SIZE] = size_label(height_px)
    for index, channel in enumerate((Channel.SPALLING, Channel.EFFLORESCENCE)):
        scene.labels[channel] = ((damage[..., index] > 0.5) & face) * (UNKNOWN if painted else 1)
    scene.brick_ids = ((layout.cells + 1) * face).astype(np.int32)
    return scene


def _brick_coordinates(dice: Dice, layout: Layout, height_px: float) -> tuple[Field, Field, Field]:
    """Each pixel's place in its brick, from -1 to 1 each way, and its distance inside the outline."""
    count = len(layout.boxes)
    crooked = dice.log_uniform(0.003, 0.035)
    boxes = layout.boxes.copy()
    boxes[:, 1] += dice.normal(count) * crooked * height_px
    boxes[:, 3] *= 1 - np.abs(dice.normal(count)) * crooked * 2
    centre_x, centre_y, half_length, half_height = (column[layout.cells] for column in boxes.T)
    x = np.arange(layout.cells.shape[1], dtype=np.float32) - centre_x
    y = np.arange(layout.cells.shape[0], dtype=np.float32)[:, None] - centre_y
    y += x * (dice.normal(count) * crooked * 0.5)[layout.cells]
    radius_px = height_px * dice.log_uniform(0.01, 0.25)
    out_x, out_y = np.abs(x) - half_length + radius_px, np.abs(y) - half_height + radius_px
    outside = np.hypot(np.maximum(out_x, 0), np.maximum(out_y, 0)) + np.minimum(np.maximum(out_x, out_y), 0)
    return x / half_length, y / half_height, radius_px - outside


def _clay(
    dice: Dice, sources: Sources, layout: Layout, along: Field, across: Field, height_px: float
) -> tuple[Field, Field]:
    """The bricks' colour, and the damage that their real faces came with."""
    shape, count = along.shape, len(layout.boxes)
    base = dice.colour(dice.pick(CLAYS))
    colours = np.tile(base, (count, 1))
    if dice.chance(0.45):  # A blend of clays, pale ones among them.
        for _ in range(3):
            chosen = dice.randoms(count) < dice.uniform(0.03, 0.35)
            colours[chosen] += (dice.colour(dice.pick(CLAYS)) - colours[chosen]) * dice.uniform(0.3, 1)
    colours *= (
        1 + dice.normal(count, 1) * dice.uniform(0.02, 0.16) + dice.normal(count, 3) * dice.uniform(0, 0.018)
    )
    # Each brick shows its own part of the noise, so that patterns stop at the joints.
    x, y = (
        (coordinate * half[layout.cells] + (dice.randoms(count) * side)[layout.cells])
        for coordinate, half, side in zip((along, across), layout.boxes.T[2:], shape[::-1], strict=True)
    )

    def per_brick(plane: Field) -> Field:
        return np.asarray(cv2.remap(plane, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT))

    damage = np.zeros((*shape, 2), np.float32)
    if sources.faces and dice.chance(0.8):
        clay, damage = _real_faces(dice, sources, layout, along, across, colours, height_px)
    else:
        mottle = dice.noise(
            shape, height_px * dice.uniform(0.3, 1.5), dice.uniform(0.8, 1.8), dice.uniform(1, 3)
        )
        clay = colours[layout.cells] * (1 + per_brick(mottle) * dice.uniform(0.02, 0.13))[..., None]
    _fire(dice, clay, per_brick, height_px)
    grain = dice.grain(shape, max(0.5, height_px * dice.uniform(0.004, 0.02)))
    speckle = np.maximum(np.abs(grain) - dice.uniform(2, 3.5), 0) * np.sign(grain)
    tone = np.clip(1 + grain * dice.log_uniform(0.005, 0.07) + speckle * 0.6, 0.2, 2)
    return clay * tone[..., None], damage


def _fire(dice: Dice, clay: Field, per_brick: Callable[[Field], Field], height_px: float) -> None:
    """Adds the marks that the mould and the kiln leave on a sound brick."""
    shape = clay.shape[0], clay.shape[1]
    if dice.chance(0.3):  # Kiln flashing.
        flash = ramp(per_brick(dice.noise(shape, height_px * 1.3, 2.2)) - dice.uniform(0.3, 1.3), 1.6)
        clay *= 1 + flash[..., None] * (dice.colour((0.64, 0.7, 0.74), 0.03) - 1)
    if dice.chance(0.2):  # Stock bricks, blotched by ash and sand.
        for tint in ((0.5, 0.5, 0.54), (1.3, 1.28, 1.2)):
            blotches = dice.noise(
                shape, height_px * dice.uniform(0.15, 0.6), dice.uniform(1, 1.8), dice.uniform(1, 2)
            )
            blotched = ramp(per_brick(blotches) - dice.uniform(0.3, 1.5), dice.uniform(0.4, 1.5))
            clay *= 1 + blotched[..., None] * (np.array(tint, np.float32) - 1) * dice.uniform(0.4, 1)
    if dice.chance(0.15):  # The folds that hand moulding leaves on every face.
        folds = dice.noise(
            shape, height_px * dice.uniform(0.2, 0.45), dice.uniform(1.8, 2.4), dice.uniform(1, 3)
        )
        broken_up = ramp(dice.noise(shape, height_px * 0.3, 1.6) + dice.uniform(-0.5, 0.5), 1)
        crease = blur(per_brick(ramp(0.25 - np.abs(folds), 0.3) * broken_up), height_px * 0.012)
        lip = np.roll(crease, max(1, round(height_px * 0.03)), 0)
        clay *= (1 + (0.4 * lip - crease) * dice.uniform(0.25, 0.6))[..., None]
    if dice.chance(0.15):  # Ribs, wire cuts and creases, which are not cracks.
        stretch = dice.pick((dice.uniform(4, 40), 1 / dice.uniform(4, 15)))
        lines = per_brick(
            dice.noise(shape, height_px * dice.uniform(0.04, 0.12) / min(stretch, 1), 2.4, stretch)
        )
        clay *= (1 + np.clip(lines, -2.5, 0.7) * dice.uniform(0.04, 0.16))[..., None]


def _real_faces(
    dice: Dice,
    sources: Sources,
    layout: Layout,
    along: Field,
    across: Field,
    colours: Field,
    height_px: float,
) -> tuple[Field, Field]:
    count = len(layout.boxes)
    kin = [face for _ in range(dice.pick((1, 1, 2, 4, 10))) for face in dice.pick(sources.faces)]
    faces = [dice.pick(kin) for _ in range(_FACES_PER_WALL)]
    if sources.damaged_faces and dice.chance(0.3):
        pooled = [face for picture in sources.damaged_faces for face in picture]
        damaged = dice.pick(sources.damaged_faces) if dice.chance(0.5) else pooled
        for index in range(1 + dice.below(10)):
            faces[index] = dice.pick(damaged)
    if dice.chance(0.7):
        # Recolouring would turn a salt crust into something else.
        recoloured = np.array([not face.damage[..., 1].any() for face in faces])
    else:
        recoloured = np.zeros(len(faces), bool)
    faces = [_without_colour(face) if strip else face for face, strip in zip(faces, recoloured, strict=True)]
    tall = max(4, round(height_px))
    atlas = np.vstack([_atlas_row(face, tall) for face in faces])
    which = (dice.randoms(count) * len(faces)).astype(int)
    gains = np.where(recoloured[which, None], colours, 1).astype(np.float32)
    flip = np.sign(dice.normal(count)) * layout.boxes[:, 2]
    x = along * flip[layout.cells] + (dice.randoms(count) * atlas.shape[1])[layout.cells]
    y = (np.clip(across, -1, 1) + 1) * ((tall - 1) / 2) + (which * tall).astype(np.float32)[layout.cells]
    rgb, damage = (
        np.asarray(
            cv2.remap(np.ascontiguousarray(part), x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
        )
        for part in (atlas[..., :3], atlas[..., 3:])
    )
    return rgb * gains[layout.cells], damage


def _without_colour(face: Face) -> Face:
    """Around 1. Most of the variation in hue goes too, as it would turn lurid on another clay."""
    rgb = face.rgb + 0.04
    grey = rgb.mean(axis=2, keepdims=True)
    return Face(0.7 * grey / grey.mean() + 0.3 * rgb / rgb.mean(axis=(0, 1)), face.damage)


def _atlas_row(face: Face, tall_px: int) -> Field:
    """The face, mirrored out to five times its height."""
    wide_px = round(face.rgb.shape[1] * tall_px / face.rgb.shape[0])
    method = cv2.INTER_AREA if tall_px < face.rgb.shape[0] else cv2.INTER_CUBIC
    row = np.dstack(
        [cv2.resize(part, (wide_px, tall_px), interpolation=method) for part in (face.rgb, face.damage)]
    )
    return np.pad(row, ((0, 0), (0, max(0, 5 * tall_px - wide_px)), (0, 0)), "symmetric")[:, : 5 * tall_px]


def _mortar(dice: Dice, sources: Sources, clay: Field, height_px: float) -> Field:
    shape = clay.shape[0], clay.shape[1]
    colour = dice.colour(dice.pick(MORTARS), 0.015)
    if dice.chance(0.25):  # Dirty or tinted to the bricks.
        colour += (clay[::8, ::8].mean(axis=(0, 1)) - colour) * dice.uniform(0.4, 0.9)
    tone = 1 + dice.noise(shape, height_px * dice.uniform(0.5, 4), 1.2) * dice.uniform(0.03, 0.2)
    tone += dice.grain(shape, max(0.5, height_px * dice.uniform(0.005, 0.025))) * dice.uniform(0.02, 0.14)
    if sources.broken_textures and dice.chance(0.4):
        tone *= dice.texture(dice.pick(sources.broken_textures)[0], shape, height_px / dice.uniform(150, 400))
    mortar = colour * tone[..., None]
    if dice.chance(0.3):  # Repointed in places.
        patch = ramp(dice.noise(shape, height_px * 4, 2) - dice.uniform(0, 1), 0.3)
        mortar += (dice.colour(dice.pick(MORTARS), 0.015) * tone[..., None] - mortar) * patch[..., None]
    return mortar


def _relief(dice: Dice, layout: Layout, edge_px: Field, height_px: float, deep_joints: bool) -> Field:
    shape = edge_px.shape[0], edge_px.shape[1]
    recess = dice.uniform(0.06, 0.2) if deep_joints or dice.chance(0.4) else dice.uniform(-0.02, 0.06)
    joint = recess * (1 + dice.noise(shape, height_px * dice.uniform(0.5, 3)) * dice.uniform(0, 0.6))
    joint += dice.noise(shape, height_px * 0.15) * dice.uniform(0, 0.015)
    face = (dice.normal(len(layout.boxes)) * dice.uniform(0, 0.03))[layout.cells]
    face += dice.noise(shape, height_px * dice.uniform(0.1, 0.5), 1.8, 1.5) * dice.log_uniform(0.0005, 0.007)
    rounded = np.sqrt(np.clip(edge_px / (height_px * dice.log_uniform(0.02, 0.18)), 0, 1))
    return blur((face * rounded - joint * (1 - rounded)) * height_px, 0.5)
