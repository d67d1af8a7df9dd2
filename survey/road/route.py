"""What a road survey keeps besides its photos: where they lie, how they are graded, and pothole depths."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from math import hypot, isfinite
from typing import Any, Self

from survey.errors import SoffitError
from survey.findings import State
from survey.flight.pose import metres_per_degree
from survey.imagery.position import Position
from survey.road.chainage import Station
from survey.road.severity import SeverityTable, bundled_table
from survey.store import Input, Survey

_KEY = "route"
_LEG_M = 8.0  # Distance is summed in legs this long, so that a receiver's jitter adds none.


class RouteError(SoffitError):
    """A route's lengths make no sense."""


class Placing(StrEnum):
    GPS = auto()
    SPACING = auto()
    FILE = auto()


@dataclass(frozen=True)
class Route:
    placing: Placing = Placing.GPS
    start_m: float = 0.0
    spacing_m: float = 5.0
    section_m: float = 100.0
    listed: Mapping[int, Station] = field(default_factory=dict)  # By input id, from a file.
    table: SeverityTable = field(default_factory=bundled_table)
    depths_mm: Mapping[str, float] = field(default_factory=dict)  # By `input id:finding id`.

    def __post_init__(self) -> None:
        if not (self.section_m >= 1 and self.spacing_m > 0 and isfinite(self.start_m)):
            raise RouteError("A section must be at least 1 m long, and the spacing above zero.")

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> Self:
        """From a survey's options."""
        if not (saved := options.get(_KEY)):
            return cls()
        parsed = {
            "placing": Placing(saved["placing"]),
            "listed": {int(input_id): Station(*station) for input_id, station in saved["listed"].items()},
            "table": SeverityTable.from_json(saved["table"]),
        }
        return cls(**saved | parsed)

    @classmethod
    def without_stations(cls, options: Mapping[str, Any]) -> Self:
        """Enough to grade findings, and as quick for a long route as for a short one."""
        return cls.of({_KEY: options.get(_KEY) and options[_KEY] | {"listed": {}}})

    def save(self, survey: Survey, label: str = "Edit route") -> None:
        survey.set_options(label, {**survey.options, _KEY: vars(self) | {"table": self.table.to_json()}})

    def depth_mm(self, input_id: int, finding_id: int) -> float | None:
        return self.depths_mm.get(f"{input_id}:{finding_id}")

    def save_depth(self, survey: Survey, input_id: int, finding_id: int, depth_mm: float | None) -> None:
        """A pothole that has been measured is real: it is accepted, and so outlives a rerun."""
        if depth_mm is not None and survey.findings(input_id)[finding_id].state is State.UNREVIEWED:
            survey.accept(input_id, [finding_id])
        depths = {**self.depths_mm, f"{input_id}:{finding_id}": depth_mm}
        kept = {key: depth for key, depth in depths.items() if depth is not None}
        replace(self, depths_mm=kept).save(survey, "Set depth")

    def stations(self, inputs: Sequence[Input]) -> dict[int, Station]:
        """By input id, for the photos that can be placed. A failed photo keeps its place in the row."""
        if self.placing is Placing.FILE:
            return {entry.id: self.listed[entry.id] for entry in inputs if entry.id in self.listed}
        if self.placing is Placing.SPACING:
            return {
                entry.id: Station(self.start_m + rank * self.spacing_m) for rank, entry in enumerate(inputs)
            }
        stations, anchor, anchor_m = {}, None, self.start_m
        for entry in inputs:
            if position := entry.position:
                anchor = anchor or position
                leg_m = _distance_m(anchor, position)
                stations[entry.id] = Station(anchor_m + leg_m)
                if leg_m >= _LEG_M:
                    anchor, anchor_m = position, anchor_m + leg_m
        return stations


def _distance_m(start: Position, end: Position) -> float:
    """For points up to some kilometres apart."""
    east_m, north_m = metres_per_degree((start.latitude + end.latitude) / 2)
    east = (end.longitude - start.longitude + 180) % 360 - 180
    return hypot(east * east_m, (end.latitude - start.latitude) * north_m)
