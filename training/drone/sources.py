"""Every set that labels one of the classes, each known only for what it labels."""

from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from inference.drone.channels import Channel
from training.buildings.sources import UNLABELLED
from training.buildings.suburb import suburb
from training.dice import Dice
from training.drone.scene import EVERYTHING, Scene, bits
from training.drone.sets import Boxes, pictures, read_boxes
from training.marks import Marks, read_marks
from training.pictures import read_ignored, read_mask, read_rgb

_RARE = bits(Channel.PERSON, Channel.STALL)  # Absent, or too small to see, in most sets.
_SUBURBS = 90
_OBLIQUE_SITES = {"lewis", "minsk", "tuniu"}
_SITE_METRES_PER_PIXEL = {"brighton": 0.08, "caliterra": 0.1, "snowpeak": 0.15, "minsk": 0.2}


def load_sources(data: Path) -> dict[str, list[Scene]]:
    vehicles, stalls = read_boxes(data / "drone/cars-minsk"), read_boxes(data / "drone/stalls")
    marks, roofs = read_marks("drone", data), read_marks("buildings", data)
    readers: dict[str, Callable[[Path], Scene]] = {
        "drone/dronedeploy": _dronedeploy,
        "drone/aeroscapes": _aeroscapes,
        "drone/trees-bonn": lambda path: _bonn(path, roofs.get(path, [])),
        "drone/cars-minsk": lambda path: _vehicles(path, vehicles[path]),
        "drone/stalls": lambda path: _stalls(path, stalls[path]),
        "buildings/banepa": lambda path: _one_class(path, Channel.BUILDING, 0.13),
        "buildings/kampala": lambda path: _one_class(path, Channel.BUILDING, 0.075),
        "buildings/massachusetts": lambda path: _one_class(path, Channel.BUILDING, 1),
        "buildings/dubai": _dubai,
        "road/cracksc": _road_surface,
    }
    sources: dict[str, list[Scene]] = defaultdict(list)

    def add(name: str, path: Path, scene: Scene) -> None:
        sources[name].append(scene)
        if path in marks:
            scene.complete_from(_marked(scene, marks[path]))
            sources[_kind_of_marked(scene)].append(scene)

    for name, read in readers.items():
        for path in pictures(data, name):
            add(name, path, read(path))
    for path in sorted(data.glob("drone/unlabelled/*/*.jpg")):
        site = path.parent.name
        scene = Scene.of(
            read_rgb(path), _SITE_METRES_PER_PIXEL.get(site, 0.22), _RARE, site in _OBLIQUE_SITES
        )
        add("unlabelled", path, scene)
        if site == "minsk":
            sources["city"].append(scene)
    grounds = [scene for scene in sources["drone/dronedeploy"] if not scene.has(Channel.BUILDING).any()]
    grounds += [Scene.of(read_rgb(path)[-400:], 0.2) for path in sorted(data.glob("drone/*/lewis/*.jpg"))] * 6
    sources["suburbs"] = [_suburb(Dice(seed), grounds) for seed in range(_SUBURBS)]
    return dict(sources)


def _suburb(dice: Dice, grounds: list[Scene]) -> Scene:
    """Generated roofs, whose edges are exact, beside drives and lawns that are none."""
    ground, metres_per_pixel = dice.pick(grounds).rgb, dice.uniform(0.12, 0.3)
    square = cv2.resize(ground[-300:, :300], (512, 512), interpolation=cv2.INTER_CUBIC)
    sheet = suburb(dice, np.asarray(square, np.uint8), metres_per_pixel)
    scene = Scene.of(sheet.rgb, metres_per_pixel, _RARE | bits(Channel.BUILDING))
    scene.paint(sheet.roofs > 0, Channel.BUILDING)
    scene.paint(sheet.roofs == UNLABELLED, None, _RARE)
    return scene


def _kind_of_marked(scene: Scene) -> str:
    if scene.is_oblique:
        return "marked oblique"
    if scene.metres_per_pixel >= 1:
        return "marked far"
    return "marked near" if scene.metres_per_pixel <= 0.05 else "marked"


def _one_class(path: Path, channel: Channel, metres_per_pixel: float) -> Scene:
    unseen = bits(Channel.VEHICLE) if metres_per_pixel >= 1 else 0
    scene = Scene.of(read_rgb(path), metres_per_pixel, _RARE | unseen | bits(channel))
    scene.paint(read_mask(path) == 1, channel)
    return scene


def _bonn(path: Path, roofs: Marks) -> Scene:
    """The buildings recipe has marked every roof in these."""
    scene = _one_class(path, Channel.TREE, 0.1)
    layer = Scene.of(scene.rgb, scene.metres_per_pixel, bits(Channel.BUILDING) if roofs else 0)
    for label, points in roofs:
        if label == "roof":
            layer.paint_polygon(points, Channel.BUILDING)
        elif label == "unclear":
            layer.paint_polygon(points, None, 0)
    scene.complete_from(layer)
    return scene


def _road_surface(path: Path) -> Scene:
    scene = Scene.of(read_rgb(path), 0.012)
    scene.paint(np.ones(scene.rgb.shape[:2], bool), Channel.ROAD)
    return scene


def _dubai(path: Path) -> Scene:
    scene = _one_class(path, Channel.BUILDING, 1)
    scene.paint(read_ignored(path), None, _RARE)
    return scene


def _dronedeploy(path: Path) -> Scene:
    scene, mask = Scene.of(read_rgb(path), 0.1, EVERYTHING & ~bits(Channel.ROAD)), read_mask(path)
    scene.paint(mask == 0, Channel.BUILDING)
    scene.paint(mask == 1, None, _RARE | bits(Channel.TREE))  # Clutter takes in sheds and machines.
    scene.paint(mask == 2, Channel.TREE)
    scene.paint(mask == 255, None, _RARE)
    _paint_vehicles(scene, mask == 5)
    return scene


def _aeroscapes(path: Path) -> Scene:
    scene, mask = Scene.of(read_rgb(path), 0.025, EVERYTHING), read_mask(path)
    scene.paint(mask == 1, Channel.PERSON)
    scene.paint(mask == 8, Channel.BUILDING)
    scene.paint(mask == 9, None, EVERYTHING & ~bits(Channel.TREE))  # Vegetation takes in grass.
    scene.paint(mask == 10, Channel.ROAD)
    _paint_vehicles(scene, mask == 3)
    return scene


def _paint_vehicles(scene: Scene, mask: NDArray[np.bool_]) -> None:
    for contour in cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
        scene.paint_object(contour[:, 0] + 0.5, Channel.VEHICLE)


def _oval(box: tuple[float, ...], roundness: float = 1, share: float = 1) -> NDArray[np.float64]:
    """The ellipse in a box; towards a roundness of 0, the box itself."""
    angles = np.linspace(0, 2 * np.pi, 24, endpoint=False)
    unit = np.stack([np.cos(angles), np.sin(angles)], axis=1)
    low, high = np.reshape(box, (2, 2))
    return (low + high) / 2 + np.sign(unit) * np.abs(unit) ** roundness * (high - low) / 2 * share


def _vehicles(path: Path, boxes: Boxes) -> Scene:
    scene = Scene.of(read_rgb(path), 0.13, _RARE | bits(Channel.VEHICLE))
    for box in boxes:
        scene.paint_polygon(_oval(box, 0.1), None, _RARE | bits(Channel.BUILDING, Channel.TREE))
    for box in boxes:
        sides = box[2] - box[0], box[3] - box[1]
        if max(sides) > 1.6 * min(sides):
            scene.paint_object(_oval(box, 0.55, 0.95), Channel.VEHICLE)
        else:  # It lies aslant, and which way is not known.
            scene.paint_polygon(
                _oval(box, 1, 0.4), Channel.VEHICLE, EVERYTHING & ~(1 << Channel.VEHICLE_CORE)
            )
    return scene


def _stalls(path: Path, boxes: Boxes) -> Scene:
    scene = Scene.of(read_rgb(path), 0.05, bits(Channel.STALL))
    for box in boxes:
        scene.paint_object(_oval(box), Channel.STALL)
    return scene


def _marked(scene: Scene, marks: Marks) -> Scene:
    """Paving may or may not be road. Vehicles are marked all or none."""
    layer = Scene.of(scene.rgb, scene.metres_per_pixel)
    has_vehicles = any(label == "vehicle" for label, _ in marks)
    on_ground = EVERYTHING & ~bits(Channel.PERSON) & ~(0 if has_vehicles else bits(Channel.VEHICLE))
    meanings = {
        "building": (Channel.BUILDING, EVERYTHING),
        "tree": (Channel.TREE, EVERYTHING),
        "road": (Channel.ROAD, on_ground),
        "paving": (None, on_ground & ~bits(Channel.ROAD)),
        "none": (None, EVERYTHING),
        "person": (Channel.PERSON, EVERYTHING),
    }
    for label, points in marks:
        if label == "vehicle":
            layer.paint_object(points, Channel.VEHICLE)
        else:
            layer.paint_polygon(points, *meanings[label])
    return layer
