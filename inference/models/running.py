"""A task, run with a model that the user chose in place of the bundled one."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import shapely

from inference.added import with_added_classes
from inference.framing import within
from inference.models.description import Role
from inference.models.detections import Detection
from inference.models.foreign import Foreign, Pixels, open_foreign
from inference.models.regions import find_regions
from inference.runtime import load_model
from inference.task import Request
from inference.teaching.saved import heads_of, with_lessons
from inference.tiling import in_parallel
from survey.errors import InputError
from survey.findings import CentreLine, Finding, Inspection, Kind
from survey.imagery import Picture
from survey.imagery.video import is_video
from survey.legend import Legend, bundled_legend
from survey.library.records import plain
from survey.measure import centre_line
from survey.opinions import overruled
from survey.pooling import DamageIndex

Inspect = Callable[[Request], Inspection]
_BATCH = 16
_NOTHING = {"background", "bg", "other", "none", "void", "unlabeled", "unlabelled", "intact", "sound"}


def inspect_with(path: Path, task: str, inspect: Inspect, request: Request) -> Inspection:
    """`inspect` is the task's own pipeline."""
    model = open_foreign(path)
    if model is None:
        own = load_model(task, path)
        heads = heads_of(own, path)
        first = replace(request, progress=request.progress.part(0, 0.9 if heads else 1))
        inspection = with_added_classes(first, inspect(first))
        return with_lessons(inspection, own, heads, replace(request, progress=request.progress.part(0.9, 1)))
    if is_video(request.picture.path):
        raise InputError(
            request.picture.path, "only Soffit's own models follow a video", "Use the bundled one."
        )

    legend = bundled_legend(task)
    names = [class_name(label, legend) for label in model.description.classes]
    classifies = model.description.kind is Role.CLASSIFIER
    frame = shapely.box(*request.picture.box)
    inspection = Inspection([], frame, {})
    if classifies or legend.has_units:
        inspection = inspect(
            replace(request, model_path=None, on_partial=None, progress=request.progress.part(0, 0.3))
        )
        request = replace(request, progress=request.progress.part(0.3, 1))
    findings = (_classified if classifies else _outlined)(inspection.findings, model, names, legend, request)
    assessed = frame if findings and inspection.assessed.is_empty else inspection.assessed
    return Inspection(findings, assessed, model.identity)


def class_name(label: str, legend: Legend) -> str:
    """The legend's name for a model's class, a new name, or for a background the undamaged class."""
    name = plain(label)[:60] or "unnamed"
    if name in _NOTHING or name == legend.nothing_assessed or name.startswith(("no_", "not_", "non_")):
        return legend.undamaged
    known = {plain(text): entry.name for entry in legend.classes for text in (entry.name, entry.label)}
    return known.get(name) or known.get(name.removesuffix("s")) or name


def _outlined(
    found: Sequence[Finding], model: Foreign, names: Sequence[str], legend: Legend, request: Request
) -> list[Finding]:
    """The model's regions, and the units among `found` classed by them."""
    wanted = [index for index, name in enumerate(names) if name != legend.undamaged]
    regions = []
    for one in find_regions(model, request, wanted):
        request.progress.check()
        name, confidence = names[one.class_index], round(min(one.confidence, 1), 4)
        shape = within(one.shape, request.picture.box)
        if shape.area:
            is_linear = legend.is_length(name) if name in legend else name.endswith(("crack", "cracks"))
            line = _line(one._replace(shape=shape)) if is_linear else None
            regions.append(
                Finding(Kind.REGION, shape, (name,), confidence, {name: confidence}, centre_line=line)
            )
    return DamageIndex(regions).classify([unit for unit in found if unit.kind is Kind.UNIT]) + regions


def _line(found: Detection) -> CentreLine:
    """A box says how long a crack is, roughly, but not how wide."""
    if not found.is_box:
        return centre_line(found.shape)
    corners = shapely.get_coordinates(found.shape.minimum_rotated_rectangle)
    middles = (corners[:-1] + corners[1:]) / 2
    axes = shapely.LineString(middles[::2]), shapely.LineString(middles[1::2])
    return CentreLine(max(axes, key=lambda axis: axis.length), 0.0, 0.0)


def _classified(
    found: Sequence[Finding], model: Foreign, names: Sequence[str], legend: Legend, request: Request
) -> list[Finding]:
    """What the task lists, classed by its crop. A region that the model calls undamaged goes."""

    def judged(finding: Finding) -> Finding:
        if finding.kind is not legend.listed:
            return finding
        scores = dict.fromkeys(names, 0.0)
        (probabilities,) = model.classify([_crop(request.picture, finding, model)])
        for name, probability in zip(names, probabilities.tolist(), strict=True):
            scores[name] = min(round(scores[name] + probability, 3), 1)
        if len(names) == 1:  # A lone score says whether the class is there.
            scores.setdefault(legend.undamaged, round(1 - scores[names[0]], 3))
        return overruled(finding, max(scores, key=scores.__getitem__), scores)

    batches = [found[start : start + _BATCH] for start in range(0, len(found), _BATCH)]
    done = in_parallel(lambda batch: list(map(judged, batch)), batches, request.progress)
    return [
        one for batch in done for one in batch if one.kind is Kind.UNIT or one.main_class != legend.undamaged
    ]


def _crop(picture: Picture, finding: Finding, model: Foreign) -> Pixels:
    described, bounds = model.description, finding.geometry.bounds
    level = picture.level_for(max(1, min(np.divide(described.crop_size_px(bounds), described.size_px))))
    box = described.crop_box(bounds)
    return picture.read(box.scaled(0.5**level).clipped(picture.box_at(level)), level).rgb
