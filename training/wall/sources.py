"""The real training pictures as labelled scenes, and the brick faces cut from them."""

import zlib
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np

from inference.wall.channels import CORE_INSET, Channel
from training.dice import Field, Mask
from training.masks import grown, largest_square
from training.pictures import mask_path, pictures_in, read_mask, read_rgb
from training.recipe import UNKNOWN
from training.wall.marks import Mark, read_marks
from training.wall.scene import Scene, size_label

WALLS = ("wall/texturehaven", "wall/uebergame", "wall/more-walls")
NOT_WALLS = (
    "road/rdd2022",
    "drone/dronedeploy",
    "drone/aeroscapes",
    "drone/trees-bonn",
    "drone/stalls",
    "road/brazil-dnit",
    "buildings/dubai",
)
TUNING_WALLS = ("bricks_classic_01", "bricks_decay_01", "tf_138", "white_sandstone_bricks_03")
RIBBED_WITH_CRACKS = ("022", "025", "043", "079", "082", "091", "094", "097")  # They have no masks.
FLAKING = {
    "rough_plaster_brick_02": 90,
    "rough_plaster_brick": 90,
    "brown_brick_02": 110,
    "white_bricks": 110,
}
SURFACE_DAMAGE = {"spalling": Channel.SPALLING, "efflorescence": Channel.EFFLORESCENCE}
_OUTLINE_DOUBT = 0.05  # Of the brick's height: marks are placed by eye.


@dataclass(frozen=True)
class Face:
    rgb: Field
    damage: Field  # Spalling and efflorescence, a plane each on the last axis.


@dataclass
class Sources:
    """Empty sources still serve the generator, which then invents every texture."""

    scenes: dict[str, list[Scene]] = field(default_factory=dict)
    faces: list[list[Face]] = field(default_factory=list)  # Sound faces, by picture.
    damaged_faces: list[list[Face]] = field(default_factory=list)
    # Real broken surfaces, each with the height that a brick would have beside it.
    broken_textures: list[tuple[Field, float]] = field(default_factory=list)


def is_tuning(path: Path) -> bool:
    """Whether a training picture is held back, by scene, for choosing thresholds."""
    source = path.parts[-4]
    if source == "dais-cracks":
        return zlib.crc32(path.stem.rsplit("_", 1)[0].encode()) % 6 == 0
    if source == "hairline-cracks":
        return zlib.crc32(path.stem.encode()) % 7 == 0
    return path.stem in TUNING_WALLS


def _read_colours(path: Path) -> Field:
    return read_rgb(path).astype(np.float32) / 255


def load_sources(data: Path) -> Sources:
    marks = read_marks("train-*.csv")
    sources = Sources()

    def pictures(*folders: str) -> list[Path]:
        found = [path for folder in folders for path in pictures_in(data / folder, "train")]
        return [path for path in found if not is_tuning(path)]

    def masonry(group: str, path: Path, crack: Mask | None) -> None:
        its_marks = marks.get(path.relative_to(data).as_posix(), [])
        scene = _marked_scene(_read_colours(path), its_marks, crack)
        sources.scenes.setdefault(group, []).append(scene)
        _collect_faces(sources, scene, its_marks)

    for path in pictures(*WALLS):
        masonry("walls", path, None)
        if path.stem in FLAKING:
            sources.broken_textures += [(_read_colours(path), FLAKING[path.stem])] * 6
    for path in sorted((data / "wall/ribbed-bricks").glob("*.jpg")):
        if path.stem not in RIBBED_WITH_CRACKS:
            masonry("ribbed", path, None)
    for group in ("dais", "hairline"):
        for path in pictures(f"wall/{group}-cracks"):
            masonry(group, path, read_mask(path) > 0)
    sources.scenes["concrete"] = [_concrete_scene(sources, path) for path in pictures("wall/mdmcs-concrete")]
    sources.scenes["asphalt"] = [_asphalt_scene(path) for path in pictures("road/cracksc")]
    sources.scenes["other"] = [
        _other_scene(path) for folder in NOT_WALLS for path in pictures(folder)[::3][:40]
    ]
    return sources


def _filled(mark: Mark, shape: tuple[int, int]) -> Mask:
    plane = np.zeros(shape, np.uint8)
    # Marks run along pixel edges; OpenCV's points are pixel centres.
    inward = np.sign(mark.corners.mean(axis=0) - mark.corners) * 0.5
    cv2.fillPoly(plane, [np.round((mark.corners - 0.5 + inward) * 16).astype(np.int32)], 1, shift=4)
    return plane > 0


def _height_px(mark: Mark) -> float:
    return min(cv2.minAreaRect(mark.corners)[1])


def _marked_scene(rgb: Field, marks: list[Mark], crack: Mask | None) -> Scene:
    bricks = [mark for mark in marks if mark.kind == "brick"]
    usual_height_px = float(np.percentile([_height_px(brick) for brick in bricks], 75)) if bricks else 0
    scene = Scene.without_masonry(rgb, usual_height_px)
    labels = scene.labels
    labels[:] = UNKNOWN
    labels[Channel.CRACK] = 0 if crack is None else crack
    if crack is not None and not marks:  # The crack sets show next to no other damage.
        labels[list(SURFACE_DAMAGE.values())] = 0
    for mark in marks:
        if mark.kind == "region":
            _label_region(scene, _filled(mark, scene.shape))
    for mark in marks:
        if mark.kind == "unclear":
            _label_without_bricks(scene, mark, UNKNOWN, is_masonry=True)
    for number, brick in enumerate(bricks, 1):
        _label_brick(scene, brick, number, has_crack_mask=crack is not None)
    for mark in marks:
        if mark.kind == "damage":
            labels[SURFACE_DAMAGE[mark.classes[0]]][_filled(mark, scene.shape)] = 1
        elif mark.kind == "other":
            _label_without_bricks(scene, mark, 0, is_masonry=False)
    return scene


def _label_without_bricks(scene: Scene, mark: Mark, value: int, is_masonry: bool) -> None:
    inside = _filled(mark, scene.shape)
    for channel in (Channel.FACE, Channel.CORE, *SURFACE_DAMAGE.values()):
        scene.labels[channel][inside] = value
    scene.labels[Channel.MASONRY][inside] = is_masonry
    scene.labels[Channel.SIZE][inside] = UNKNOWN
    scene.brick_ids[inside] = 0


def _label_region(scene: Scene, inside: Mask) -> None:
    scene.labels[Channel.MASONRY][inside] = 1
    if scene.brick_height_px:
        scene.labels[Channel.SIZE][inside] = size_label(scene.brick_height_px)
    # Unmarked bricks reach into a region by up to half their length.
    reach = (int(scene.brick_height_px * 4) | 1, int(scene.brick_height_px * 1.2) | 1)
    complete = cv2.blur((~inside).astype(np.float32), reach) < 1e-6
    for channel in (Channel.FACE, Channel.CORE, *SURFACE_DAMAGE.values()):
        scene.labels[channel][complete] = 0


def _label_brick(scene: Scene, brick: Mark, number: int, has_crack_mask: bool) -> None:
    labels = scene.labels
    inside = _filled(brick, scene.shape)
    on_edge = (brick.corners < 2).any() or (brick.corners > np.array(scene.shape[::-1]) - 3).any()
    height_px = max(_height_px(brick), scene.brick_height_px if on_edge else 0)
    depth = cv2.distanceTransform(inside.astype(np.uint8), cv2.DIST_C, 3) - 0.5
    doubt_px = _OUTLINE_DOUBT * height_px
    near = grown(inside, 2 * round(doubt_px) + 1)
    labels[Channel.FACE][near & (labels[Channel.FACE] != 1)] = UNKNOWN
    labels[Channel.FACE][depth > doubt_px] = 1
    labels[Channel.CORE][near & (labels[Channel.CORE] != 1)] = 0
    labels[Channel.CORE][depth > CORE_INSET * height_px - doubt_px] = UNKNOWN
    labels[Channel.CORE][depth > CORE_INSET * height_px + doubt_px] = 1
    labels[Channel.MASONRY][inside] = 1
    scene.brick_ids[inside] = number
    for name, channel in SURFACE_DAMAGE.items():
        labels[channel][inside] = UNKNOWN if {name, "unknown"} & set(brick.classes) else 0
    if not has_crack_mask and {"crack", "unknown"} & set(brick.classes):
        labels[Channel.CRACK][near] = UNKNOWN


def _collect_faces(sources: Sources, scene: Scene, marks: list[Mark]) -> None:
    sound: list[Face] = []
    damaged: list[Face] = []
    spoilt = (scene.labels[Channel.CRACK] == 1) | (scene.labels[Channel.MASONRY] == 0)
    planes = np.dstack([*(scene.labels[channel] == 1 for channel in SURFACE_DAMAGE.values()), spoilt])
    planes = planes.astype(np.float32)
    for brick in marks:
        if brick.kind != "brick" or {"crack", "unknown"} & set(brick.classes):
            continue
        corners = brick.corners if len(brick.corners) == 4 else cv2.boxPoints(cv2.minAreaRect(brick.corners))
        corners = corners[np.argsort(np.arctan2(*(corners - corners.mean(axis=0)).T[::-1]))]
        width_px, height_px = np.linalg.norm(corners[[1, 3]] - corners[0], axis=1)
        if height_px < max(11, 0.7 * scene.brick_height_px) or width_px < height_px:
            continue
        inset = 0.09 * height_px
        flat = np.array([[0, 0], [width_px, 0], [width_px, height_px], [0, height_px]], np.float32) - inset
        matrix = cv2.getPerspectiveTransform(corners, flat.astype(np.float32))
        size = (int(width_px - 2 * inset), int(height_px - 2 * inset))
        rgb, damage = (
            np.asarray(cv2.warpPerspective(plane, matrix, size, borderMode=cv2.BORDER_REFLECT), np.float32)
            for plane in (scene.rgb, planes)
        )
        if not damage[..., 2].any():
            (sound if brick.classes == ("intact",) else damaged).append(Face(rgb, damage[..., :2]))
    if sound:
        sources.faces.append(sound)
    if damaged:
        sources.damaged_faces.append(damaged)


def _concrete_scene(sources: Sources, path: Path) -> Scene:
    scene = Scene.without_masonry(_read_colours(path))
    mask = read_rgb(mask_path(path))
    spalled = (mask == 128).all(axis=2)
    scene.labels[Channel.CRACK] = np.where(mask.any(axis=2), UNKNOWN, 0)
    scene.labels[Channel.CRACK][(mask == (255, 0, 0)).all(axis=2)] = 1
    scene.labels[Channel.SPALLING] = np.where(spalled, 1, np.where(mask[..., 1] == 255, UNKNOWN, 0))
    scene.labels[Channel.EFFLORESCENCE] = UNKNOWN
    if len(broken := scene.rgb[largest_square(spalled, inset_px=1)]) > 120:
        sources.broken_textures.append((broken, 140))
    return scene


def _asphalt_scene(path: Path) -> Scene:
    scene = Scene.without_masonry(_read_colours(path))
    crack = read_mask(path) > 0
    # These masks are thinner than their cracks.
    scene.labels[Channel.CRACK] = np.where(crack, 1, grown(crack, 5) * UNKNOWN)
    return scene


def _other_scene(path: Path) -> Scene:
    rgb = _read_colours(path)
    scene = Scene.without_masonry(rgb[:640, :640].copy())
    if "road" in path.parts:
        scene.labels[[Channel.CRACK, Channel.SPALLING]] = UNKNOWN
    return scene
