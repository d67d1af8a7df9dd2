"""What is known of one object over the frames in which it has been seen."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import hypot, sqrt

import numpy as np
from numpy.typing import NDArray

from inference.drone.blobs import Blob
from inference.drone.channels import Channel
from inference.drone.masks import THINGS, is_sure_enough
from survey.video.sightings import Ring

MOVERS = (Channel.VEHICLE, Channel.PERSON)
LEAST_SEEN_S = 0.19  # And twice that for small things.
_LONGEST_MISSED_S = 3.0
_LONGEST_COAST_S = 1.2
_JITTER_CELLS_PER_S = 4
_PLAIN_CONFIDENCE, _PLAIN_S = 0.8, 1.0  # It counts even if a later pass has drifted and misses it.
_CLEARLY_BETTER = 1.1


@dataclass(slots=True, eq=False)
class Track:
    number: int
    channel: Channel
    first_s: float
    centre: NDArray[np.float64]
    # On the ground, in cells a second.
    velocity: NDArray[np.float64] = field(default_factory=lambda: np.zeros(2))
    travel: complex = 0  # On the ground, in cells. Jitter cancels out of it.
    size: float = 0  # The root of its area in cells.
    greatest_size: float = 0
    is_whole: bool = False  # When last seen. The frame's edge shifts the centre of what it cuts.
    last_s: float = 0
    frames: int = 0
    seen_s: float = 0
    whole_s: float = 0
    missed_s: float = 0  # While its place was in view.
    confidence_sum: float = 0
    best_s: float = 0
    best_rings: Sequence[Ring] = ()
    best_score: float = -1
    frames_on_road: int = 0
    reviewed_as: int = 0  # The track number of the reviewed finding that this is.

    @property
    def can_move(self) -> bool:
        return self.channel in MOVERS

    @property
    def is_moving(self) -> bool:
        return (
            hypot(*self.velocity) > max(self.size, _JITTER_CELLS_PER_S)
            and abs(self.travel) > 2 * self.greatest_size
        )

    @property
    def confidence(self) -> float:
        return self.confidence_sum / self.frames

    @property
    def is_sure(self) -> bool:
        return is_sure_enough(self.channel, self.confidence)

    def may_join(self, other: "Track") -> bool:
        return not self.can_move and (self.last_s < other.first_s or self.missed_s >= self.whole_s)

    def is_over(self, time_s: float) -> bool:
        if self.is_moving:
            return time_s - self.last_s > _LONGEST_COAST_S
        return self.missed_s > _LONGEST_MISSED_S and time_s - self.last_s > _LONGEST_MISSED_S

    def counts(self, watched_s: float) -> bool:
        """A flicker does not. What stands still must show in most of the frames that hold its place."""
        is_plain = self.confidence >= _PLAIN_CONFIDENCE and self.seen_s >= _PLAIN_S
        least_seen_s = min(LEAST_SEEN_S * (2 if self.channel in THINGS else 1), watched_s / 2)
        return (
            self.is_sure
            and self.seen_s >= least_seen_s
            and (self.is_moving or is_plain or self.seen_s >= self.missed_s)
        )

    def see(self, parts: Sequence[Blob], time_s: float, step_s: float, middle: NDArray[np.float64]) -> None:
        blob = max(parts, key=lambda part: part.area)
        was_whole, self.is_whole = self.is_whole, not blob.is_on_edge
        if self.can_move and was_whole and self.is_whole and 0 < time_s - self.last_s < _LONGEST_COAST_S:
            self.velocity = self.velocity + (blob.centre - self.centre) * min(6, 0.6 / (time_s - self.last_s))
            self.travel += complex(*self.velocity) * step_s
        self.centre, self.size, self.last_s = blob.centre, sqrt(blob.area), time_s
        self.greatest_size = max(self.greatest_size, self.size)
        self.frames, self.seen_s = self.frames + 1, self.seen_s + step_s
        self.confidence_sum += blob.confidence
        self.whole_s += step_s * self.is_whole
        off_centre = hypot(*(blob.centre / middle - 1))
        score = self.size * blob.confidence * (1 - 0.25 * off_centre) * (0.4 if blob.is_on_edge else 1)
        if score > self.best_score * _CLEARLY_BETTER:
            self.best_s, self.best_score = time_s, score
            self.best_rings = [ring for part in parts for ring in part.rings]

    def absorb(self, other: "Track") -> None:
        """The other is another part of this object, or this object as seen on an earlier pass."""
        is_earlier_pass = min(self.last_s, other.last_s) < max(self.first_s, other.first_s)
        if is_earlier_pass or other.frames > self.frames:
            kept = int(is_earlier_pass)  # Parts that were seen together share their frames.
            self.frames = kept * self.frames + other.frames
            self.seen_s = kept * self.seen_s + other.seen_s
            self.confidence_sum = kept * self.confidence_sum + other.confidence_sum
            self.frames_on_road = kept * self.frames_on_road + other.frames_on_road
        if other.best_score > self.best_score:
            self.best_s, self.best_rings, self.best_score = other.best_s, other.best_rings, other.best_score
        self.first_s = min(self.first_s, other.first_s)
        self.reviewed_as = self.reviewed_as or other.reviewed_as
