"""The real pictures as scenes. Each source labels only some planes; the rest are unknown."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from inference.road.channels import Channel
from training.dice import Dice, Field, Mask, blur
from training.marks import read_marks
from training.masks import grown
from training.pictures import Bytes, read_mask, read_rgb
from training.recipe import UNKNOWN
from training.road.dataset import Corners, pictures, read_boxes
from training.road.scene import CRACKING, Scene
from training.road.seams import darkness, seam
from training.wall.generator.brickwork import build_wall
from training.wall.generator.light import Light
from training.wall.sources import Sources as WallSources

_NOT_ROAD = (
    "wall/texturehaven/train",
    "wall/more-walls/train",
    "wall/ribbed-bricks",
    "drone/dronedeploy/train",
    "wall/dais-cracks/train",
)
_CLOSE_UP_TURNS = {"D40": 6, "D20": 2}
_BUILT_WALLS = 100
_AEROSCAPES_ROAD = 10
_DASHCAM_ROAD = np.array([[0, 540], [0, 450], [420, 335], [530, 325], [960, 455], [960, 540]], np.int32)


@dataclass(frozen=True)
class Sources:
    boxed: list[Scene]
    cracks: list[Scene]
    lanes: list[Scene]
    potholes: list[Scene]
    distant: list[Scene]  # Roads from a drone or a dashboard, with what surrounds them.
    not_road: list[Scene]
    donors: list[Scene]  # With a pothole or a wide crack that can be moved to other asphalt.
    asphalt: list[Bytes]  # Sound, to paint on.


def load_sources(data: Path) -> Sources:
    boxes, marks = read_boxes(data), read_marks("road", data)

    def marked(scene: Scene, path: Path) -> Scene:
        for kind, points in marks.get(path, []):
            _mark(scene, kind, points)
        return scene

    boxed = [marked(_boxed(path, boxes[path.stem]), path) for path in pictures(data, "rdd2022", "fit")]
    cracks = [marked(_cracked(path), path) for path in pictures(data, "cracksc", "fit")]
    lanes = [marked(_lane(path), path) for path in pictures(data, "brazil-dnit", "fit")]
    potholes = [marked(_pothole(path), path) for path in pictures(data, "stereo-potholes", "fit")]
    wide_cracks = [_cracked(path) for path in sorted(data.glob("wall/dais-cracks/train/images/*.jpg"))[::3]]
    for scene in wide_cracks:
        scene.rgb = cv2.merge([scene.rgb[..., 0]] * 3)
    holed = [scene for scene in boxed + lanes if (scene.labels[Channel.POTHOLE] == 1).sum() > 400]
    return Sources(
        boxed,
        cracks,
        lanes,
        potholes,
        [_aerial(path) for path in sorted(data.glob("drone/aeroscapes/train/images/*.jpg"))]
        + _dashcam(data)
        + [_greenery(path) for path in sorted(data.glob("drone/unlabelled/[!v]*/*[05].jpg"))],
        [_not_road(path) for folder in _NOT_ROAD for path in sorted((data / folder).rglob("*.jpg"))[:30]]
        + [_built_wall(Dice(seed)) for seed in range(_BUILT_WALLS)],
        wide_cracks + holed + potholes * 4,
        [patch for scene in boxed + cracks + lanes for patch in _sound_patches(scene)],
    )


def _filled(scene: Scene, points: np.ndarray) -> Mask:
    return cv2.fillPoly(np.zeros(scene.shape, np.uint8), [points], 1) > 0


def _mark(scene: Scene, kind: str, points: np.ndarray) -> None:
    """A `crack` is a box that one crack spans. `other` is not road, and `rough` is perhaps ravelling."""
    where = _filled(scene, points)
    if kind == "crack":
        (x0, y0), (x1, y1) = points
        _follow_crack(scene, darkness(scene.rgb), np.s_[y0:y1, x0:x1])
    elif kind == "rough":
        scene.labels[Channel.RAVELLING][where] = UNKNOWN
    elif kind == "road":
        scene.labels[Channel.ROAD][where] = 1
    elif kind == "other":
        scene.labels[Channel.ROAD][grown(where, 15)] = UNKNOWN
        scene.labels[Channel.ROAD][~grown(~where, 11)] = 0
    elif kind == "alligator":
        scene.labels[Channel.ALLIGATOR][grown(where, 41)] = UNKNOWN
        scene.labels[Channel.CRACK][where] = UNKNOWN
        scene.mark_network(where)
    else:
        ravelling = scene.labels[Channel.RAVELLING]
        ravelling[grown(where, 61) & (ravelling == 0)] = UNKNOWN
        ravelling[where] = scene.labels[Channel.POTHOLE][where] != 1


def _boxed(path: Path, boxes: list[tuple[str, Corners]]) -> Scene:
    scene = Scene.plain(read_rgb(path), UNKNOWN)
    labels, (height, width) = scene.labels, scene.shape
    ahead = np.array([[0.25, 1], [0.42, 0.25], [0.58, 0.25], [0.75, 1]]) * (width, height)
    labels[Channel.ROAD][_filled(scene, ahead.astype(np.int32))] = 1
    evidence = darkness(scene.rgb)
    scene.boxes = tuple(corners for kind, corners in boxes for _ in range(_CLOSE_UP_TURNS.get(kind, 1)))
    windows = [(kind, np.s_[y0:y1, x0:x1]) for kind, (x0, y0, x1, y1) in boxes if kind != "Repair"]
    for kind, window in windows:
        labels[Channel.CRACK][window] = UNKNOWN
        if kind in ("D20", "D40"):
            labels[(slice(Channel.ALONG, None), *window)] = UNKNOWN
            labels[Channel.POTHOLE if kind == "D40" else Channel.RAVELLING][window] = UNKNOWN
    for kind, window in windows:
        rows, columns = evidence[window].shape
        if kind == "D20":
            labels[Channel.ALLIGATOR][window] = 1
        elif kind == "D40":
            y, x = np.ogrid[-1 : 1 : rows * 1j, -1 : 1 : columns * 1j]
            labels[Channel.POTHOLE][window][x**2 + y**2 < 0.85] = 1
        else:
            _follow_crack(scene, evidence, window)
    labels[Channel.CRACK][(labels[Channel.CRACK] == UNKNOWN) & (evidence < 0.7)] = 0
    return scene


def _follow_crack(scene: Scene, evidence: Field, window: tuple[slice, slice]) -> None:
    path = np.zeros(scene.shape, bool)
    path[window] = seam(evidence[window])
    rows, columns = path[window].shape
    scene.mark_band(path, rows > 0.85 * columns)  # Wide D00 boxes mostly hold transverse cracks.
    crack, near = scene.labels[Channel.CRACK], grown(path, 9)
    crack[near] = np.where(evidence[near] < 1, 0, UNKNOWN)
    crack[grown(path, 5)] = UNKNOWN
    crack[grown(path, 3) & (evidence > 1.5) | path & (evidence > 0.8)] = 1
    scene.labels[Channel.ROAD][near] = 1


def _cracked(path: Path) -> Scene:
    scene = Scene.plain(read_rgb(path), 1)
    crack = read_mask(path) > 0
    scene.labels[Channel.CRACK] = crack
    dx, dy = (cv2.Sobel(blur(crack, 5), cv2.CV_32F, 1 - axis, axis) for axis in (0, 1))
    scene.mark_band(crack, blur(dx**2 - dy**2, 30) > 0)
    density = blur(grown(crack, 9), 36)
    scene.labels[Channel.ALLIGATOR][grown(density > 0.2, 31)] = UNKNOWN
    if (density > 0.3).mean() > 0.2:
        scene.mark_network(density > 0.22)
    return scene


def _lane(path: Path) -> Scene:
    """Its crack masks are too loose to learn from, and only show where cracks may be."""
    scene, mask = Scene.plain(read_rgb(path), 1), read_mask(path)
    scene.labels[Channel.CRACK :, (mask == UNKNOWN) & ~grown(scene.rgb.max(axis=2) > 180, 9)] = UNKNOWN
    doubtful = grown(mask == 1, 41) | grown(mask == 2, 31) | grown(darkness(scene.rgb) > 2.6, 11)
    for channel in [*CRACKING, Channel.RAVELLING]:
        scene.labels[channel][doubtful] = UNKNOWN
    scene.labels[Channel.ALLIGATOR][blur(grown(mask == 1, 9), 20) < 0.3] = 0
    scene.labels[Channel.POTHOLE][mask == 2] = 1
    return scene


def _pothole(path: Path) -> Scene:
    scene = Scene.plain(read_rgb(path), 1)
    scene.labels[Channel.POTHOLE] = read_mask(path) > 0
    for channel in CRACKING:
        scene.labels[channel][~grown(scene.labels[Channel.POTHOLE], 21)] = UNKNOWN
    scene.labels[Channel.ALLIGATOR] = 0
    return scene


def _aerial(path: Path) -> Scene:
    scene = Scene.plain(read_rgb(path), 0)
    mask = read_mask(path)
    paved = mask == _AEROSCAPES_ROAD
    scene.labels[Channel.ROAD][mask == 0] = UNKNOWN
    scene.labels[Channel.ROAD][paved] = 1
    for channel in CRACKING:
        scene.labels[channel][paved & grown(darkness(scene.rgb) > 2.6, 9)] = UNKNOWN
    return scene


def _dashcam(data: Path) -> list[Scene]:
    video, scenes = cv2.VideoCapture(str(data / "road" / "dashcam-highway.mp4")), []
    for index in range(100):
        found, bgr = video.read()
        if found and index % 14 == 0:
            scene = Scene.plain(np.ascontiguousarray(bgr[..., ::-1]), UNKNOWN)
            scene.labels[Channel.ROAD][:300] = 0
            scene.labels[Channel.ROAD][_filled(scene, np.array([[580, 300], [960, 300], [960, 400]]))] = 0
            scene.labels[Channel.ROAD][_filled(scene, _DASHCAM_ROAD)] = 1
            scenes.append(scene)
    return scenes


def _greenery(path: Path) -> Scene:
    """Unlabelled, but what is plainly green is no road."""
    scene = _not_road(path)
    red, green, blue = cv2.split(blur(scene.rgb, 2))
    scene.labels[Channel.ROAD][(green < red + 6) | (green < blue + 22)] = UNKNOWN
    return scene


def _not_road(path: Path) -> Scene:
    rgb = read_rgb(path)
    zoom = min(1, 640 / max(rgb.shape))
    scene = Scene.plain(cv2.resize(rgb, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA), 0)
    # Denying these cracks would teach it to know cracks only on its own asphalt.
    if "dais-cracks" in path.parts:
        scene.labels[CRACKING] = UNKNOWN
    return scene


def _built_wall(dice: Dice) -> Scene:
    wall = build_wall(dice, WallSources(), (384, 384), dice.log_uniform(14, 90), Light(dice))
    return Scene.plain(wall.as_bytes(), 0)


def _sound_patches(scene: Scene, side_px: int = 160) -> list[Bytes]:
    """Up to one square of bare, even asphalt."""
    unsound = scene.labels[Channel.CRACK :].any(axis=0) | (scene.labels[Channel.ROAD] == 0)
    for y in range(scene.shape[0] - side_px, 100, -48):
        for x in range(0, scene.shape[1] - side_px + 1, 48):
            window = np.s_[y : y + side_px, x : x + side_px]
            if not unsound[window].any():
                coarse = cv2.resize(scene.rgb[window], (10, 10), interpolation=cv2.INTER_AREA)
                if np.ptp(coarse, axis=(0, 1)).max() < 45:
                    return [scene.rgb[window]]
    return []
