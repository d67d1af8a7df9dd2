"""The head that Teach fits: kernel ridge regression of the person's classes, on top of the model's.

A sample of the unreviewed findings joins in with the model's own classes and little weight. It holds the
head to the model wherever the labels say nothing, and stands in for the counter-examples that nobody gave.
The method is in Rasmussen and Williams, Gaussian Processes for Machine Learning, sections 2.7 and 5.4.2.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from inference.scoring import balanced_accuracy
from inference.teaching.features import COLOUR_COLUMNS

Floats = NDArray[np.floating]
Rows = NDArray[np.intp]
UNLABELLED = -1

# Chosen with `soffit evaluate teach --tuning`.
_SHARPNESS = 0.25
_NOISE = 0.2
_OPINION_KEPT = 0.2  # Of the model's scores; the head may win back the rest.
_OPINION_IN_KERNEL = 0.02
_ANCHOR_WEIGHT = 2.0  # All the unreviewed together count as this many labels.
_LABELS_FOR_TRUST = 8  # With fewer about one of the model's classes, its findings are harder to change.
_ANCHORS, _LEAST_ANCHORS_A_CLASS = 150, 15
_MOST_LABELS_A_CLASS, _FULL_WEIGHT_LABELS = 120, 30
_LIBRARY_WEIGHT = 0.3
_COUNTERWEIGHT = 0.45  # What the unreviewed gain for each label of an added class.
_HARMLESS_SHARE, _MOST_ATTEMPTS = 0.02, 7


class Cases(NamedTuple):
    features: Floats
    opinions: Floats  # The model's score for each class. The highest is its class.
    labels: Rows  # The person's class, or UNLABELLED.


class Checked(NamedTuple):
    """Balanced accuracy on the labels, each judged by a head that was fitted without it."""

    label_count: int
    before: float
    after: float


@dataclass(frozen=True)
class Head:
    classes: tuple[str, ...]
    centre: Floats
    scale: Floats
    points: Floats  # The standardised features of the cases that it was fitted on.
    weights: Floats  # For each point and class.
    mixing: Floats  # From the model's scores to the head's.
    trust: Floats  # For each of the model's classes, how far the head's scores replace the model's.

    def __post_init__(self) -> None:
        (count, width), classes = self.points.shape, len(self.classes)
        shapes = [(width,), (width,), (count, width), (count, classes), (classes, classes), (classes,)]
        for array, shape in zip(self._arrays().values(), shapes, strict=True):
            if array.shape != shape or not np.isfinite(array).all():
                raise ValueError("its parts do not fit together")

    def _arrays(self) -> dict[str, Floats]:
        return {name: value for name, value in vars(self).items() if name != "classes"}

    def to_json(self) -> dict[str, Any]:
        arrays = {name: array.astype(float).round(6).tolist() for name, array in self._arrays().items()}
        return {"classes": self.classes, **arrays}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Head":
        arrays = {name: np.array(value, np.float32) for name, value in data.items() if name != "classes"}
        return cls(tuple(map(str, data["classes"])), **arrays)

    def placed(self, features: Floats) -> Floats:
        return (features.astype(np.float32) - self.centre) * self.scale

    def probabilities(self, features: Floats, opinions: Floats) -> Floats:
        parts = np.array_split(features, len(features) // 4096 + 1)
        scores = np.vstack([_likeness(self.placed(part), self.points) @ self.weights for part in parts])
        return _blended(scores + opinions @ self.mixing, opinions, self.trust)


def fit(
    classes: tuple[str, ...], undamaged: str, own: Cases, library: Cases | None = None
) -> tuple[Head, Checked]:
    """The library's cases have no opinions of their own, and are not among those checked."""
    (features, opinions, labels), weights, label_count = _chosen(own, library)
    said, is_anchor, sound = opinions.argmax(axis=1), labels == UNLABELLED, classes.index(undamaged)
    each, is_sound = np.eye(len(classes)), said == sound
    trust, trust_without = _trust(labels, said, len(classes), sound)
    judged = is_sound & ~is_anchor
    weights[is_sound & is_anchor] *= _counterweight(labels[judged], weights[judged], own.opinions, sound)

    centre, scale = _standardisation(own.features, features)
    points = (features.astype(np.float32) - centre) * scale
    kernel = _likeness(points, points) + _OPINION_IN_KERNEL * opinions @ opinions.T
    targets = np.where(is_anchor[:, None], opinions, each[labels])
    for _ in range(_MOST_ATTEMPTS):
        inverse = np.linalg.inv(kernel + np.diag(_NOISE / weights))
        duals = inverse @ (targets - _OPINION_KEPT * opinions)
        scores = targets - duals / inverse.diagonal()[:, None]  # Each as if it had been left out.
        if not _floods(scores[is_sound], labels[is_sound], sound):
            break
        weights[is_sound & is_anchor] *= 2

    mixing = _OPINION_KEPT * each + _OPINION_IN_KERNEL * opinions.T @ duals
    head = Head(classes, centre, scale, points, duals.astype(np.float32), mixing, trust)
    left_out = _blended(scores, opinions, trust_without).argmax(axis=1)
    before, after = (_accuracy(found[:label_count], labels[:label_count]) for found in (said, left_out))
    return head, Checked(label_count, before, after)


def _chosen(own: Cases, library: Cases | None) -> tuple[Cases, Floats, int]:
    """The cases to fit on, their weights, and the count of the survey's labels, which come first."""
    (labelled, label_weights), (anchors, anchor_weights) = _chosen_labels(own), _chosen_anchors(own)
    cases = Cases._make(column[np.concatenate([labelled, anchors])] for column in own)
    weights = [label_weights, anchor_weights]
    if library is not None:
        usual = np.tile(own.opinions.mean(axis=0), (len(library.labels), 1))
        cases = Cases._make(map(np.concatenate, zip(cases, library._replace(opinions=usual), strict=True)))
        weights.append(np.full(len(library.labels), _LIBRARY_WEIGHT))
    return cases, np.concatenate(weights), len(labelled)


def _trust(labels: Rows, said: Rows, class_count: int, sound: int) -> tuple[Floats, Floats]:
    """For each of the model's classes; and for each case, the same without that case's label."""
    each = np.eye(class_count)
    is_about = np.maximum(each[labels], each[said]) * (labels != UNLABELLED)[:, None]
    needed = np.where(each[sound], _LABELS_FOR_TRUST / 2, _LABELS_FOR_TRUST)
    counts = is_about.sum(axis=0)
    return np.minimum(counts / needed, 1), np.minimum((counts - is_about) / needed, 1)


def _counterweight(labels: Rows, weights: Floats, opinions: Floats, sound: int) -> float:
    """How much more the unreviewed must weigh to balance these labels, on what the model calls undamaged."""
    # The model's "undamaged" says more against a class that it looks for than against one that it does not.
    against = np.where(opinions.any(axis=0), 1, _COUNTERWEIGHT)
    against[sound] = -1
    return max(1, float(weights @ against[labels]) / _ANCHOR_WEIGHT)


def _floods(scores: Floats, labels: Rows, sound: int) -> bool:
    """Of cases that the model calls undamaged: whether the head flags many, yet cannot tell them apart."""
    is_anchor = labels == UNLABELLED
    flagged = (scores[is_anchor].argmax(axis=1) != sound).sum() / max(is_anchor.sum(), 1)
    damaged = scores[~is_anchor & (labels != sound), sound]
    others = scores[labels == sound if (labels == sound).sum() >= 4 else is_anchor, sound]
    separation = (damaged[:, None] < others).sum() / max(len(damaged) * len(others), 1)  # Area under ROC.
    return bool(flagged > _HARMLESS_SHARE and separation < 0.54 + 0.3 * flagged)


def most_informative(head: Head, features: Floats, probabilities: Floats, count: int) -> list[int]:
    """The rows that the head is least sure of, passing over those that are like one already chosen."""
    best = np.sort(probabilities, axis=1)
    doubt = 1 - best[:, -1] + best[:, -2]
    rows = np.argsort(-doubt, kind="stable")[: 10 * count]
    points, doubt, chosen = head.placed(features[rows]), doubt[rows] + 1e-6, []
    for _ in range(min(count, len(rows))):
        chosen.append(row := int(doubt.argmax()))
        doubt *= 1 - 0.5 * _likeness(points, points[[row]])[:, 0] ** 4
        doubt[chosen] = -1
    return rows[chosen].tolist()


def _chosen_labels(cases: Cases) -> tuple[Rows, Floats]:
    """Corrections come first, and a thousand accepted bricks do not drown ten of another class."""
    rows = np.random.default_rng(0).permutation(np.flatnonzero(cases.labels != UNLABELLED))
    agrees = cases.opinions[rows].argmax(axis=1) == cases.labels[rows]
    kept = np.zeros(len(rows), bool)
    for label in set(cases.labels[rows].tolist()):
        for group in (agrees, ~agrees):
            kept[np.flatnonzero(group & (cases.labels[rows] == label))[:_MOST_LABELS_A_CLASS]] = True
    labels = cases.labels[rows[kept]]
    return rows[kept], np.minimum(_FULL_WEIGHT_LABELS / np.bincount(labels)[labels], 1) ** 0.5


def _chosen_anchors(cases: Cases) -> tuple[Rows, Floats]:
    """A random sample, with a few more of each class that is rare on this wall."""
    rows = np.random.default_rng(0).permutation(np.flatnonzero(cases.labels == UNLABELLED))
    kept, said = np.arange(len(rows)) < _ANCHORS, cases.opinions[rows].argmax(axis=1)
    for name in set(said.tolist()):
        kept[np.flatnonzero(said == name)[:_LEAST_ANCHORS_A_CLASS]] = True
    return rows[kept], np.full(kept.sum(), _ANCHOR_WEIGHT / max(kept.sum(), _ANCHORS / 2))


def _standardisation(features: Floats, fitted: Floats) -> tuple[Floats, Floats]:
    """The colours and the model's maps each get half of a unit variance."""
    sample = (features[:: len(features) // 2000 + 1] if len(features) > 50 else fitted).astype(np.float32)
    spread = sample.std(axis=0)
    scale = np.ones_like(spread)
    for block in (np.s_[:COLOUR_COLUMNS], np.s_[COLOUR_COLUMNS:]):
        if spread[block].any():
            # A column that hardly varies is mostly noise, and is not blown up.
            scale[block] = 1 / (spread[block] + 0.2 * np.median(spread[block]) + 1e-2)
            scale[block] /= np.linalg.norm(spread[block] * scale[block]) * 2**0.5
    return sample.mean(axis=0), scale


def _likeness(first: Floats, second: Floats) -> Floats:
    squares = (first**2).sum(axis=1)[:, None] + (second**2).sum(axis=1) - 2 * first @ second.T
    return np.exp(-_SHARPNESS * squares)


def _blended(scores: Floats, opinions: Floats, trust: Floats) -> Floats:
    rows = np.arange(len(scores))
    share = np.broadcast_to(trust, scores.shape)[rows, opinions.argmax(axis=1), None]
    sharp = np.maximum(share * scores + (1 - share) * opinions, 0.01) ** 2
    return sharp / sharp.sum(axis=1, keepdims=True)


def _accuracy(found: Rows, labels: Rows) -> float:
    return balanced_accuracy(Counter(zip(labels, found, strict=True))) if len(labels) else 0.0
