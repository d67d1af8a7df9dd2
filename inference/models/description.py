"""How another tool's model is fed and read, from Deepness's, Ultralytics' or Soffit's metadata keys."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from survey.box import Box

_LARGEST_SIDE_PX = 4096


class Role(StrEnum):
    CLASSIFIER = "Classifier"
    SEGMENTER = "Segmentor"
    DETECTOR = "Detector"


ULTRALYTICS_ROLES = {
    "classify": Role.CLASSIFIER,
    "semantic": Role.SEGMENTER,
    "detect": Role.DETECTOR,
    "segment": Role.DETECTOR,
    "obb": Role.DETECTOR,
}


@dataclass(frozen=True)
class Description:
    kind: Role
    classes: tuple[str, ...]
    size_px: tuple[int, int]  # Width and height of the input.
    mean: Sequence[float]  # Taken from the colours after they are divided by 255.
    spread: Sequence[float]
    is_bgr: bool
    gives_logits: bool
    crop: str  # stretch, square (about the finding) or centre (the square in its middle).
    crop_margin: float
    metres_per_pixel: float | None
    overlap: float  # Of a tile's side.
    threshold: float | None
    most_iou: float
    detector: str  # Deepness's det_type, or Ultralytics' task.
    is_end_to_end: bool

    def crop_size_px(self, bounds: Sequence[float]) -> tuple[float, float]:
        x0, y0, x1, y1 = bounds
        width, height = (x1 - x0) * (1 + self.crop_margin), (y1 - y0) * (1 + self.crop_margin)
        return (max(width, height),) * 2 if self.crop == "square" else (width, height)

    def crop_box(self, bounds: Sequence[float]) -> Box:
        """What a classifier is shown of a thing with these bounds."""
        (x0, y0, x1, y1), (width, height) = bounds, self.crop_size_px(bounds)
        x, y = (x0 + x1) / 2, (y0 + y1) / 2
        return Box.around(x - width / 2, y - height / 2, x + width / 2, y + height / 2)


def described(values: Mapping[str, Any], fixed_size_px: tuple[int, int] | None) -> Description:
    """Raises ValueError, whose text is for the user."""
    kind, task = _role(values), str(values.get("task", ""))
    usual_px = {Role.CLASSIFIER: 224, Role.SEGMENTER: 512, Role.DETECTOR: 640}[kind]
    size_key = next((key for key in ("tile_size", "tiles_size") if key in values), "imgsz")
    height, width = fixed_size_px[::-1] if fixed_size_px else _numbers(values, size_key, usual_px, 2, 8, 4096)
    if max(width, height) > _LARGEST_SIDE_PX:
        raise ValueError(f"its input is over {_LARGEST_SIDE_PX} px a side")
    (resolution_cm,) = _numbers(values, "resolution", 0, 1, 0, 1e6)
    threshold_key = "det_conf" if kind is Role.DETECTOR else "seg_thresh"
    arguments = values.get("args")
    return Description(
        kind,
        _classes(values.get("class_names", values.get("names"))),
        (int(width), int(height)),
        _numbers(values, "standardization_mean", 0, 3, -1e3, 1e3),
        _numbers(values, "standardization_std", 1, 3, 1e-6, 1e3),
        _word(values, "channel_order", "rgb", "bgr") == "bgr",
        _word(values, "outputs", "probabilities", "logits") == "logits",
        _word(values, "crop", "centre" if task else "stretch", "stretch", "square", "centre"),
        _numbers(values, "crop_margin", 0, 1, 0, 4)[0],
        resolution_cm / 100 or None,
        min(_numbers(values, "tiles_overlap", 15, 1, 0, 100)[0], 60) / 100,
        _numbers(values, threshold_key, 0, 1, 0, 1)[0] if threshold_key in values else None,
        _numbers(values, "det_iou_thresh", 0.7 if task else 0.5, 1, 0, 1)[0],
        str(values.get("det_type", task)).lower(),
        values.get("end2end") is True or (isinstance(arguments, dict) and arguments.get("nms") is True),
    )


def _role(values: Mapping[str, Any]) -> Role:
    if "model_type" in values:
        name = str(values["model_type"]).capitalize().replace("Segmenter", "Segmentor")
        role = Role(name) if name in list(Role) else None
    elif "detr" in f"{values.get('head')} {values.get('description')}".lower():
        name, role = "RT-DETR", None
    else:
        name = str(values.get("task", "detect"))  # YOLOv5 names its classes but not its task.
        role = ULTRALYTICS_ROLES.get(name)
    if role is None:
        raise ValueError(
            f"it is a {name[:40]} model, and Soffit runs classifiers, segmenters and YOLO detectors"
        )
    return role


def _classes(names: Any) -> tuple[str, ...]:
    if isinstance(names, dict):
        by_number = {str(number): name for number, name in names.items()}
        names = [by_number.get(str(number)) for number in range(len(names))]
    if not (isinstance(names, list | tuple) and names and all(isinstance(name, str | int) for name in names)):
        raise ValueError("its class names are not a list numbered from 0")
    return tuple(map(str, names))


def _numbers(
    values: Mapping[str, Any], key: str, usual: float, count: int, least: float, most: float
) -> list[float]:
    given = values.get(key, usual)
    given = list(given) if isinstance(given, list | tuple) else [given]
    try:
        numbers = [float(number) for number in given * (count if len(given) == 1 else 1)]
    except (TypeError, ValueError, OverflowError):
        numbers = [math.nan]
    if len(numbers) != count or not all(least <= number <= most for number in numbers):
        wanted = "a number" if count == 1 else f"1 or {count} numbers"
        raise ValueError(f"its {key} must be {wanted} from {least:g} to {most:g}")
    return numbers


def _word(values: Mapping[str, Any], key: str, usual: str, *others: str) -> str:
    word = str(values.get(key, usual)).lower()
    if word not in (usual, *others):
        raise ValueError(f"its {key} must be one of {', '.join(dict.fromkeys((usual, *others)))}")
    return word
