"""The one type that models, the canvas, tables and exports share."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry


class Kind(StrEnum):
    UNIT = "unit"  # A brick or window, classed as a whole.
    REGION = "region"  # The damage itself, outlined.


class State(StrEnum):
    UNREVIEWED = "unreviewed"
    ACCEPTED = "accepted"
    CORRECTED = "corrected"
    REJECTED = "rejected"
    DRAWN = "drawn"


@dataclass(frozen=True, slots=True)
class CentreLine:
    """The middle of a crack or other linear region."""

    lines: BaseGeometry
    mean_width_px: float
    greatest_width_px: float


@dataclass(frozen=True, slots=True)
class Finding:
    kind: Kind
    geometry: BaseGeometry  # Valid polygon or multipolygon, in pixels of the upright picture.
    predicted: tuple[str, ...]  # The model's classes, main class first; empty if drawn.
    confidence: float  # In the main predicted class.
    scores: Mapping[str, float] = field(default_factory=dict)  # Probability of being the main class.
    attributes: Mapping[str, str | int | float] = field(default_factory=dict)  # brick_type, course.
    centre_line: CentreLine | None = None
    id: int = 0  # Given by the survey.
    state: State = State.UNREVIEWED
    verdict: tuple[str, ...] = ()  # The person's classes, main class first.
    severity: str = ""
    note: str = ""
    tag: str = ""  # One of those that the task offers for its class.

    @property
    def classes(self) -> tuple[str, ...]:
        return self.verdict or self.predicted

    @property
    def main_class(self) -> str:
        return self.classes[0]

    def classed(
        self, predicted: tuple[str, ...], confidence: float, scores: Mapping[str, float]
    ) -> "Finding":
        """Three times as quick as `dataclasses.replace`, which counts on a large wall."""
        review = self.state, self.verdict, self.severity, self.note, self.tag
        opinion = predicted, confidence, scores, self.attributes, self.centre_line
        return Finding(self.kind, self.geometry, *opinion, self.id, *review)


@dataclass(frozen=True, slots=True)
class Features:
    """What a model saw of findings, for Teach to learn from. A finding is known by its bounds."""

    zoom: float  # At which it saw the picture.
    bounds: NDArray
    rows: NDArray


@dataclass(frozen=True, slots=True)
class Inspection:
    """What one run of a task found in one picture."""

    findings: list[Finding]
    assessed: BaseGeometry  # The masonry that was judged; empty where there was none.
    model: Mapping[str, str]  # name, version, sha256.
    features: Features | None = field(default=None, compare=False)
    miniature: bytes = field(default=b"", compare=False)  # To know the picture by, if it is saved again.
