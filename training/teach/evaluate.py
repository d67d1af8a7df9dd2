"""`soffit evaluate teach --data FOLDER`: Teach's learning curve, on real marks drawn at random."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from fnmatch import fnmatch
from functools import cache, cached_property, partial
from pathlib import Path

import click
import numpy as np
import shapely

from inference.runtime import load_model
from inference.scoring import match_boxes
from inference.task import Request
from inference.tasks import TASKS
from inference.teaching.head import UNLABELLED, Cases, Head, fit, most_informative
from inference.teaching.memory import features_at
from inference.teaching.revising import opinions_of
from survey.findings import Finding
from survey.imagery import open_picture
from survey.legend import bundled_legend
from survey.progress import Progress
from training.road.dataset import RDD_CLASSES, Corners, pictures, read_boxes
from training.wall.marks import Mark, read_marks

_COUNTS = (2, 5, 10, 20)
_LEAST_LEFT = 2  # Of a class, to be tested on.
_PLAIN = "plain"  # A brick with none of the added classes. Its label is the model's class, accepted.
_ADDED = "added-classes.csv"
# The marks, the pictures and the classes that are scored.
_REPORTED = {
    "One wall, spalled": ("check.csv", "*/red_brick_02.jpg", ("intact", "spalling")),
    "One wall, hairline cracks": ("check.csv", "*/tf_45.jpg", ("intact", "crack")),
    "One wall, two added classes": (_ADDED, "*/red_brick_02.jpg", (_PLAIN, "soot", "limewash")),
    "Many close-ups, salts": ("check.csv", "*/saltspot-brick/*", ("intact", "efflorescence")),
    "Many close-ups, cracks": ("check.csv", "*/dais-cracks/*", ("intact", "crack")),
}
_TUNING = {
    "Eroded": ("train-walls.csv", "*/castle_brick_broken_06.jpg", ("intact", "spalling", "efflorescence")),
    "Cracked": ("train-walls.csv", "*/floor_bricks_02.jpg", ("intact", "crack")),
    "Sandstone": ("train-walls.csv", "*/white_sandstone_bricks.jpg", ("intact", "spalling")),
    "Mossy": (_ADDED, "*/random_bricks_thick.jpg", (_PLAIN, "moss")),
}
Labeller = Callable[[Sequence[Finding]], list[str]]


@dataclass(frozen=True)
class Trial:
    """A survey: all its findings, and the truth about some."""

    undamaged: str
    scored: tuple[str, ...]
    findings: list[Finding]
    features: np.ndarray
    truth: np.ndarray

    @classmethod
    def of(cls, task: str, labellers: Mapping[Path, Labeller], scored: tuple[str, ...]) -> "Trial":
        seen = {path: found for path in labellers if (found := _inspected(task, path))[0]}
        truth = np.array([name for path, (findings, _) in seen.items() for name in labellers[path](findings)])
        findings = [finding for own, _ in seen.values() for finding in own]
        scored = tuple(name for name in scored if (truth == name).sum() > _LEAST_LEFT)
        return cls(
            bundled_legend(task).undamaged,
            scored,
            findings,
            np.vstack([rows for _, rows in seen.values()]),
            truth,
        )

    @cached_property
    def classes(self) -> tuple[str, ...]:
        said = (one.main_class for one in self.findings)
        return tuple(sorted({self.undamaged, *self.scored, *said} - {_PLAIN}))

    @cached_property
    def opinions(self) -> np.ndarray:
        return opinions_of(self.findings, self.classes, self.undamaged)

    def drawn(self, counts: Mapping[str, int], seed: int) -> np.ndarray:
        """Whether each finding is labelled."""
        random, is_labelled = np.random.default_rng(seed), np.zeros(len(self.truth), bool)
        for name, count in counts.items():
            is_labelled[random.permutation(np.flatnonzero(self.truth == name))[:-_LEAST_LEFT][:count]] = True
        return is_labelled

    def taught(self, is_labelled: np.ndarray) -> tuple[Head, np.ndarray]:
        true = np.where(
            self.truth == _PLAIN, self.opinions.argmax(axis=1), np.searchsorted(self.classes, self.truth)
        )
        cases = Cases(self.features, self.opinions, np.where(is_labelled, true, UNLABELLED))
        head, _ = fit(self.classes, self.undamaged, cases)
        return head, head.probabilities(self.features, self.opinions)

    def is_right(self, scores: np.ndarray) -> np.ndarray:
        found = np.array(self.classes)[scores.argmax(axis=1)]
        return np.where(self.truth == _PLAIN, ~np.isin(found, self.scored), found == self.truth)

    def recalls(self, counts: Mapping[str, int], draws: int) -> np.ndarray:
        """Of each scored class, on the findings that were not labelled. With no labels, the model's own."""
        recalls = []
        for seed in range(draws if counts else 1):
            is_labelled = self.drawn(counts, seed)
            is_right = self.is_right(self.taught(is_labelled)[1] if counts else self.opinions)
            recalls.append([is_right[(self.truth == name) & ~is_labelled].mean() for name in self.scored])
        return np.mean(recalls, axis=0)

    def errors_when_guided(self, seed: int) -> list[float]:
        """Before and after, on what is left once half the labels are those that Teach offered."""
        is_labelled = self.drawn(dict.fromkeys(self.scored, 10), seed)
        is_scored = np.isin(self.truth, self.scored)
        for _ in range(2):
            head, scores = self.taught(is_labelled)
            rows = np.flatnonzero(is_scored & ~is_labelled)
            offered = most_informative(head, self.features[rows], scores[rows], 5 * len(self.scored))
            is_labelled[rows[offered]] = True
        both = self.opinions, self.taught(is_labelled)[1]
        return [1 - self.is_right(scores)[is_scored & ~is_labelled].mean() for scores in both]

    def report(self, draws: int) -> Iterator[str]:
        sizes = np.array([(self.truth == name).sum() for name in self.scored])
        yield ", ".join(f"{size} {name}" for name, size in zip(self.scored, sizes, strict=True))
        rows: dict[str, dict[str, int]] = {"no labels": {}}
        rows |= {f"{count} a class": dict.fromkeys(self.scored, count) for count in _COUNTS}
        rows |= {f"{count} {name} only": {name: count} for name in self.scored for count in (3, 10)}
        for title, counts in rows.items():
            recalls = self.recalls(counts, draws)
            errors, each = 1 - np.average(recalls, weights=sizes), " ".join(f"{one:4.0%}" for one in recalls)
            yield f"  {title:28} balanced {recalls.mean():6.1%}  errors {errors:5.1%}  recalls {each}"
        before, after = np.mean([self.errors_when_guided(seed) for seed in range(draws)], axis=0)
        yield f"  10 a class, as many offered: errors on the rest {before:.1%} before, {after:.1%} after"


@cache
def _inspected(task: str, path: Path) -> tuple[list[Finding], np.ndarray]:
    with open_picture(path) as picture:
        inspection = TASKS[task].inspect(Request(picture))
        listed = [one for one in inspection.findings if one.kind is bundled_legend(task).listed]
        if not listed:
            return [], np.empty(0)
        bounds, opened = shapely.bounds([one.geometry for one in listed]), lambda: nullcontext(picture)
        return listed, features_at(bounds, inspection.features, load_model(task), opened, Progress())[0]


def _brick_labels(marks: Sequence[Mark], bricks: Sequence[Finding]) -> list[str]:
    marks = [mark for mark in marks if mark.kind == "brick"]
    true = [(*mark.corners.min(axis=0), *mark.corners.max(axis=0)) for mark in marks]
    pairs = dict(match_boxes([brick.geometry.bounds for brick in bricks], true))
    return [marks[pairs[row]].classes[0] if row in pairs else "" for row in range(len(bricks))]


def _road_labels(boxes: Sequence[tuple[str, Corners]], findings: Sequence[Finding]) -> list[str]:
    """The class of the box that holds most of a finding. One that touches no box is a false alarm."""
    labels = []
    for shape in (finding.geometry for finding in findings):
        share, kind = max(
            ((shape & shapely.box(*box)).area / shape.area, kind)
            for kind, box in [("", (0, 0, 0, 0)), *boxes]
        )
        if share > 0.5:
            labels.append(RDD_CLASSES.get(kind, ""))
        else:
            labels.append("" if share else "sound")
    return labels


def _road_trials(data: Path, tuning: bool) -> Iterator[tuple[str, Trial]]:
    boxes, paths = read_boxes(data), pictures(data, "rdd2022", "tune" if tuning else "val")
    labellers = {path: partial(_road_labels, boxes[path.stem]) for path in paths}
    yield f"{len(paths)} road photos", Trial.of("road", labellers, (*RDD_CLASSES.values(), "sound"))


def _wall_trials(data: Path, tuning: bool) -> Iterator[tuple[str, Trial]]:
    for title, (file, pattern, scored) in (_TUNING if tuning else _REPORTED).items():
        marks = {data / name: own for name, own in read_marks(file).items() if fnmatch(name, pattern)}
        labellers = {path: partial(_brick_labels, own) for path, own in marks.items()}
        yield title, Trial.of("wall", labellers, scored)


@click.command()
@click.option("--data", type=click.Path(exists=True, path_type=Path), required=True)
@click.option(
    "--tuning", is_flag=True, help="Use the training pictures that the head's settings were chosen on."
)
@click.option("--draws", default=40, show_default=True, help="Random choices of labels for each row.")
@click.option("--roads", is_flag=True, help="Road findings, not bricks.")
def main(data: Path, tuning: bool, draws: int, roads: bool) -> None:
    """Teach's learning curve."""
    trials = _road_trials(data, tuning) if roads else _wall_trials(data, tuning)
    for title, trial in trials:
        print(f"{title}:", "\n".join(trial.report(draws)))


if __name__ == "__main__":
    main()
