"""Teach: from a survey's verdicts to new classes for its unreviewed findings."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import shapely

from inference.models.foreign import open_foreign
from inference.runtime import Model, load_model
from inference.teaching import memory
from inference.teaching.head import UNLABELLED, Cases, Checked, Head, fit, most_informative
from inference.teaching.revising import opinions_of, revised
from survey.errors import InputError, SoffitError
from survey.findings import Finding, Kind, State
from survey.imagery import Picture, open_picture
from survey.legend import Legend
from survey.library import Entry, Mark
from survey.opinions import taught, untaught
from survey.progress import Progress
from survey.store import Input, InputSnapshot, Snapshot, Whereabouts
from survey.store.sources import fingerprint, whereabouts

_OFFERED = 20
_MOST_FROM_LIBRARY = 60  # Of each class, the newest.


class TeachError(SoffitError):
    """There is nothing to learn from."""


@dataclass(frozen=True)
class Lesson:
    head: Head
    checked: Checked
    labels: Counter[str]
    from_library: int
    changes: Mapping[int, list[Finding]]  # By input, for `Survey.revise`.
    reclassed: Counter[str]  # By their new class.
    doubted: int  # Regions that look like those rejected.
    offered: list[tuple[int, int]]  # Input and finding, the most informative first.


class _Case(NamedTuple):
    input_id: int
    stored: Finding
    found: Finding  # As it was before any lesson.
    label: str  # Empty if unreviewed.


def learner_for(task: str, chosen: Path | None) -> Model:
    """Another tool's model does not show its inner maps, so the bundled one lends its own."""
    return load_model(task, chosen if chosen and open_foreign(chosen) is None else None)


def learn(snapshot: Snapshot, model: Model, library: Sequence[Entry], progress: Progress) -> Lesson:
    """Changes nothing. Each lesson starts from the model's own classes, so lessons do not pile up."""
    legend = snapshot.legend
    by_input = [(entry, _cases(snapshot.load(entry.id))) for entry in snapshot.inputs]
    cases = [case for _, own in by_input for case in own]
    labels = Counter(case.label for case in cases if case.label)
    examples = _examples(library, legend, {entry.fingerprint for entry in snapshot.inputs})
    if not cases or not (labels or examples):
        things = "bricks" if legend.has_units else "findings"
        raise TeachError(
            f"There is nothing to learn from yet. Inspect, then accept or reclass a few {things}."
        )
    rows = []
    for done, (entry, own) in enumerate(by_input):
        step = progress.part(0.8 * done / len(by_input), 0.8 * (done + 1) / len(by_input))
        if own:
            bounds = shapely.bounds([case.found.geometry for case in own])
            rows.append(_features(entry.fingerprint, bounds, model, partial(_opened, entry), step))

    names = [mark.name for _, marks in examples for mark in marks]
    used = {legend.undamaged, *labels, *names, *(name for case in cases for name in case.found.predicted)}
    classes = tuple(sorted(used | {entry.name for entry in legend.classes if entry.detected}))
    column = {"": UNLABELLED} | {name: index for index, name in enumerate(classes)}
    opinions = opinions_of([case.found for case in cases], classes, legend.undamaged)
    surveyed = Cases(np.vstack(rows), opinions, np.array([column[case.label] for case in cases]))
    borrowed = None
    if examples:
        features = _library_features(examples, model, progress.part(0.8, 0.95))
        borrowed = Cases(features, np.empty(0), np.array([column[name] for name in names]))
    head, checked = fit(classes, legend.undamaged, surveyed, borrowed)

    open_rows = np.flatnonzero(surveyed.labels == UNLABELLED)
    features, unreviewed = surveyed.features[open_rows], [cases[row] for row in open_rows]
    probabilities = head.probabilities(features, opinions[open_rows])
    offered = [unreviewed[row] for row in most_informative(head, features, probabilities, _OFFERED)]
    outcome = _changes(unreviewed, probabilities, classes, legend.undamaged)
    return Lesson(
        head, checked, labels, len(names), *outcome, [(one.input_id, one.found.id) for one in offered]
    )


def _changes(
    cases: Sequence[_Case], probabilities: np.ndarray, classes: Sequence[str], undamaged: str
) -> tuple[dict[int, list[Finding]], Counter[str], int]:
    changes: dict[int, list[Finding]] = {}
    reclassed, doubted = Counter[str](), 0
    for case, row in zip(cases, probabilities, strict=True):
        new = revised(case.found, row, classes, undamaged, taught)
        if new is not case.stored and new != case.stored:
            changes.setdefault(case.input_id, []).append(new)
        if new.main_class != case.stored.main_class:
            reclassed[new.main_class] += 1
        doubted += new is not case.found and new.main_class == case.found.main_class
    return changes, reclassed, doubted


def _cases(shown: InputSnapshot) -> list[_Case]:
    """A rejected region teaches what is undamaged. A rejected brick was no brick, and is left out."""
    table, legend = shown.findings, shown.legend
    labels = {State.UNREVIEWED: "", State.REJECTED: legend.undamaged}
    return [
        _Case(shown.input.id, one, untaught(one), labels.get(one.state, one.main_class))
        for one in table.in_rows(table.is_unit == legend.has_units)
        if not (one.state is State.REJECTED and one.kind is Kind.UNIT)
    ]


def _features(
    key: str,
    bounds: np.ndarray,
    model: Model,
    opened: Callable[[], AbstractContextManager[Picture]],
    progress: Progress,
) -> np.ndarray:
    progress.report(0)
    earlier = memory.recall(key, model.identity["sha256"])
    rows, known = memory.features_at(bounds, earlier, model, opened, progress)
    if known is not earlier:
        memory.remember(key, model.identity["sha256"], known)
    return rows


def _opened(entry: Input) -> Picture:
    if whereabouts(entry) is not Whereabouts.FOUND:
        raise InputError(entry.path, "has been moved or replaced", "Locate the picture, then teach again.")
    return open_picture(entry.path)


def _examples(library: Sequence[Entry], legend: Legend, surveyed: set[str]) -> list[tuple[Entry, list[Mark]]]:
    """Those from the survey's own pictures are left out: they would be counted twice."""
    examples, counts = [], Counter[str]()
    for entry in sorted(library, key=lambda entry: -entry.id):
        marks = []
        for mark in entry.cases() if entry.source not in surveyed else ():
            is_listed = mark.geometry is None or mark.is_unit == legend.has_units
            is_named = mark.name.replace("_", "").isalnum()
            if is_listed and is_named and counts[mark.name] < _MOST_FROM_LIBRARY:
                counts[mark.name] += 1
                marks.append(mark)
        if marks:
            examples.append((entry, marks))
    return examples


def _library_features(
    examples: Sequence[tuple[Entry, list[Mark]]], model: Model, progress: Progress
) -> np.ndarray:
    rows = []
    for done, (entry, marks) in enumerate(examples):
        with open_picture(entry.path) as picture:
            frame = picture.box
        bounds = shapely.bounds([mark.shape_in(frame) for mark in marks])
        step = progress.part(done / len(examples), (done + 1) / len(examples))
        rows.append(
            _features(fingerprint(entry.path), bounds, model, partial(open_picture, entry.path), step)
        )
    return np.vstack(rows)
