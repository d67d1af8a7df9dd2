"""Shows the flight planner, plans off the GUI thread, and keeps the plan between runs."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

import shapely
from shapely.geometry.base import BaseGeometry

from app.window.controller import Context, Controller
from survey.flight.area import FlightArea, LocalFrame
from survey.flight.area_file import AREA_SUFFIXES, read_area
from survey.flight.missions import MISSION_FORMATS, MissionFormat, numbered, write_missions
from survey.flight.plan import plan_flight
from survey.imagery import PICTURE_SUFFIXES
from survey.words import translated
from widgets.plan.backdrop import Backdrop, open_backdrop, paper_for
from widgets.plan.planner import Planner

T = TypeVar("T")
_STORED = "flight-plan"


class Planning(Controller):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._area: FlightArea | None = None
        self._earlier_areas: list[FlightArea] = []
        self._name = "flight"
        self._seen: Path | None = None  # The survey's picture when the planner was last opened.
        self.planner = Planner()
        self._restore()
        self._connect()

    def open(self) -> None:
        """On the picture on screen, if that is georeferenced."""
        planner, picture = self.planner, self.session.picture
        if survey := self.session.survey:
            planner.form.set_units(survey.units)
        self.notices.clear()
        self.window.show_page(planner)
        planner.canvas.setFocus()
        self._show_hint()
        if (
            picture
            and picture.path != self._seen
            and picture.georeference
            and picture.georeference.is_on_earth
        ):
            self._seen = picture.path
            self.open_picture(picture.path)
        elif self._area and planner.backdrop is None:
            self._take_area(self._area)

    def open_picture(self, path: Path) -> None:
        self._work("backdrop", partial(open_backdrop, path), self._take_picture)

    def load_area(self, path: Path) -> None:
        def take(area: FlightArea) -> None:
            self._name = path.stem
            self._take_area(area)
            self.planner.frame_area()

        self._work("area", partial(read_area, path), take)

    def _restore(self) -> None:
        if stored := json.loads(self.preferences.text(_STORED, "{}")):
            self.planner.form.restore(stored["form"])
            self._name = stored["name"]
            if stored["area"]:
                frame, shape = stored["area"]
                self._area = FlightArea(LocalFrame(*frame), shapely.from_wkt(shape))

    def _connect(self) -> None:
        planner = self.planner
        for name, chosen in MISSION_FORMATS.items():
            planner.export_menu.addAction(f"{translated(chosen.title)}…", partial(self._export, name))
        planner.form.changed.connect(self._replan)
        planner.outlined.connect(self._take_outline)
        planner.picture_wanted.connect(self._ask_for_picture)
        planner.area_wanted.connect(self._ask_for_area)
        planner.back_button.clicked.connect(self._leave)
        planner.undo_button.clicked.connect(self._undo)
        planner.undo_button.setEnabled(False)
        planner.canvas.hint_changed.connect(self._show_hint)
        planner.canvas.failed.connect(self.notices.report)
        self.window.dropped_away.connect(self._take_dropped)
        self.window.closing.connect(self._shut_down)

    def _leave(self) -> None:
        self.notices.clear()
        self.window.come_back()

    def _show_hint(self) -> None:
        if self.window.is_away:
            tool = self.planner.canvas.tool
            self.window.status.hint.setText(tool.hint if tool else "")

    def _work(self, key: str, work: Callable[[], T], on_done: Callable[[T], object]) -> None:
        self.notices.clear()
        self.jobs.start(lambda _: work(), on_done, key=key and f"{_STORED}-{key}")

    def _take_dropped(self, paths: list[Path]) -> None:
        for path in paths:
            (self.load_area if path.suffix.lower() in AREA_SUFFIXES else self.open_picture)(path)

    def _ask_for_picture(self) -> None:
        if path := self._ask(self.tr("Georeferenced picture"), sorted(PICTURE_SUFFIXES)):
            self.open_picture(path)

    def _ask_for_area(self) -> None:
        if path := self._ask(self.tr("Area to fly"), list(AREA_SUFFIXES)):
            self.load_area(path)

    def _ask(self, title: str, suffixes: list[str]) -> Path | None:
        patterns = " ".join(f"*{suffix} *{suffix.upper()}" for suffix in suffixes)
        return self.ask("flights").for_file(title, f"{title} ({patterns})")

    def _take_picture(self, backdrop: Backdrop) -> None:
        self.planner.show_backdrop(backdrop)
        if self._area and not backdrop.shows(self._area):
            self._earlier_areas.append(self._area)
            self._area = None
            self.notices.tell(self.tr("The last area is not on this picture. Undo brings it back."))
        if self._area is None:
            self._name = backdrop.picture.path.stem
        self.planner.show_plan(self._area, None)
        self._replan()

    def _take_outline(self, outline_px: BaseGeometry) -> None:
        if backdrop := self.planner.backdrop:
            self._work("area", partial(backdrop.area_of, outline_px), self._take_area)

    def _take_area(self, area: FlightArea) -> None:
        if self._area and self._area is not area:
            self._earlier_areas.append(self._area)
        self._area, backdrop = area, self.planner.backdrop
        if backdrop is None or not backdrop.shows(area):
            self.planner.show_backdrop(paper_for(area))
            if backdrop and not backdrop.is_paper:
                self.notices.tell(self.tr("The area is not on the picture, so it is shown by itself."))
        self.planner.show_plan(area, None)
        self.planner.put_down()
        self._replan()

    def _undo(self) -> None:
        self.notices.clear()
        self._area = self._earlier_areas.pop()
        self._take_area(self._area)

    def _replan(self) -> None:
        area, planner, key = self._area, self.planner, f"{_STORED}-route"
        planner.undo_button.setEnabled(bool(self._earlier_areas))
        latest = area or next(reversed(self._earlier_areas), None)
        outline = latest and ((latest.frame.longitude, latest.frame.latitude), latest.shape_m.wkt)
        stored = {"form": planner.form.to_json(), "name": self._name, "area": outline}
        self.preferences.keep(_STORED, json.dumps(stored))
        self.jobs.cancel(key)
        if area:
            settings = planner.form.settings()
            self.jobs.start(
                lambda _: plan_flight(area, settings),
                partial(planner.show_plan, area),
                key=key,
                on_refusal=lambda refusal: planner.show_plan(area, None, str(refusal)),
            )

    def _export(self, name: str) -> None:
        """Planned afresh, as the route on screen may lag. A refusal comes before asking where to save."""
        chosen, area, settings = MISSION_FORMATS[name], self._area, self.planner.form.settings()
        if area:
            self._work(
                "export",
                lambda: chosen.encoded(plan_flight(area, settings)),
                partial(self._ask_where, chosen),
            )

    def _ask_where(self, chosen: MissionFormat, flights: list[bytes]) -> None:
        title, name = self.tr("Export the mission"), self._name + chosen.ending
        if target := self.ask("flights").for_target(title, name, chosen.title):
            files = numbered(target, flights)
            written = (
                self.tr("Exported {0} files to {1}.").format(len(files), target.parent)
                if flights[1:]
                else self.tr("Exported {0}.").format(target)
            )
            parts = written, *map(translated, chosen.advice_for(len(files)))
            self._work("", partial(write_missions, files), lambda _: self.notices.tell(" ".join(parts)))

    def _shut_down(self) -> None:
        self.planner.show_backdrop(None)
        self.planner.canvas.shutdown()
