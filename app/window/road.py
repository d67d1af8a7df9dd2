"""The road task's own controls: travel direction, chainage, grading, sections and frames from videos."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer

from app.window.actions import Action
from app.window.adding import with_videos_listed
from app.window.controller import Context
from app.window.session import Change
from app.window.task_controls import Opener, TaskControls
from app.window.tools import Tools
from survey.errors import InputError
from survey.folders import data_folder
from survey.imagery.video import is_video
from survey.progress import Progress
from survey.quantities import measure_finding
from survey.road.frames import save_frames
from survey.road.grading import awaits_confirmation, grade
from survey.road.ground import TRAVEL
from survey.road.route import Route
from survey.road.sections import Condition, Rater
from survey.store import Input, InputSnapshot, Survey, Topic
from widgets.road.dialogs import FramesDialog, RouteDialog, SeverityDialog
from widgets.road.panels import GradePanel, RoutePanel
from widgets.road.sections import SectionsView

_PAUSE_MS = 300


class RoadControls(TaskControls):
    task = "road"
    opens_videos = True

    def __init__(self, context: Context, tools: Tools) -> None:
        super().__init__(context, tools)
        self.panel, self.grade, self.sections = RoutePanel(), GradePanel(), SectionsView(self.window)
        self.place(self.panel, self.grade)
        self.condition: Condition | None = None
        self._rater, self._edited = Rater(), set[int]()
        self._is_stale = False
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._rate)
        self.panel.settings_chosen.connect(self._change_settings)
        self.panel.route_button.clicked.connect(self._ask_for_route)
        self.panel.table_button.clicked.connect(self._ask_for_table)
        self.panel.sections_button.clicked.connect(self.show_sections)
        self.grade.depth_entered.connect(self._set_depth)
        self.grade.failed.connect(self.notices.report)
        self.sections.photo_chosen.connect(self.session.show)
        self.session.survey_changed.connect(self._start_afresh)
        self.session.changed.connect(self._follow)
        self.session.selection_changed.connect(self._show_grade)

    def offered(self) -> list[Action]:
        tr = self.tr
        return self.own(
            Action("route", tr("Chainage and sections…"), self._ask_for_route, "tools/3"),
            Action("severity_table", tr("Severity table…"), self._ask_for_table, "tools/3"),
            Action("sections", tr("Sections and strip chart"), self.show_sections, "tools/3", ("Ctrl+T",)),
        )

    @property
    def title(self) -> str:
        return self.tr("Asphalt roads")

    @property
    def is_busy(self) -> bool:
        return self._is_stale and self.sections.isVisible()

    def settings_for(self, entry: Input) -> Mapping[str, Any]:
        return entry.settings or self.panel.settings

    def open_files(self, files: Sequence[Path], then: Opener) -> None:
        """Videos, a folder's too, give way to their frames. A faulty one does not keep the others out."""
        problems: list[str] = []

        def with_frames(files: Sequence[Path], interval_s: float, progress: Progress) -> list[Path]:
            folder, found = data_folder() / "frames", []
            for rank, path in enumerate(files):
                part = progress.part(rank / len(files), (rank + 1) / len(files))
                try:
                    found += save_frames(path, interval_s, folder, part) if is_video(path) else [path]
                except InputError as error:
                    problems.append(str(error))
            return found

        def take(files: Sequence[Path], interval_s: float) -> None:
            self.jobs.start(
                partial(with_frames, files, interval_s),
                lambda found: then(found, problems),
                title=self.tr("Taking frames"),
            )

        def ask(files: Sequence[Path]) -> None:
            if video := next(filter(is_video, files), None):
                FramesDialog(self.window, video, partial(take, files)).open()
            else:
                then(files, [])

        self.jobs.start(lambda progress: with_videos_listed(files), ask)

    def show_sections(self) -> None:
        self.sections.show()
        self.sections.raise_()
        self._is_stale = True
        self._rate()

    def _start_afresh(self) -> None:
        self.jobs.cancel("sections")
        self.sections.hide()
        self.condition, self._rater = None, Rater()

    def _follow(self, change: Change) -> None:
        if not self.is_active():
            return
        if (shown := self.session.shown) and shown.input.settings:
            self.panel.show_settings(shown.input.settings)
        self._show_grade()
        if any(event.topic is Topic.RELOADED for event in change.events):
            self._rater = Rater()
        if events := [event for event in change.events if event.topic is not Topic.HISTORY]:
            self._edited |= {event.input_id for event in events if event.input_id}
            self._is_stale = True
            self._pause.start()

    def _rate(self) -> None:
        survey, rater = self.session.survey, self._rater
        if not (survey and self.is_busy) or self.jobs.is_running("sections"):
            return
        edited, self._edited, self._is_stale = self._edited, set(), False
        for input_id in edited:
            rater.forget(input_id)

        def work(progress: Progress) -> Condition:
            with survey.snapshot() as snapshot:
                return rater.rate(survey, snapshot, progress)

        def show(condition: Condition) -> None:
            self.condition = condition
            self.sections.show_condition(condition, survey.legend, survey.units)

        title = "" if self.condition else self.tr("Rating the sections")
        self.jobs.start(work, show, title=title, key="sections", on_end=self._pause.start)

    def _show_grade(self) -> None:
        shown, ids = self.session.shown, self.session.selection
        self.jobs.cancel("grade")
        if not (self.is_active() and shown and len(ids) == 1):
            self.grade.clear()
            return
        self.jobs.start(
            partial(_graded, shown, int(ids[0])), lambda facts: self.grade.show_grade(*facts), key="grade"
        )

    def _edit_route(self, label: str, change: Callable[[Route], Route]) -> None:
        self.session.edit(lambda survey: change(Route.of(survey.options)).save(survey, label))

    def _set_depth(self, input_id: int, finding_id: int, depth_mm: float | None) -> None:
        self.session.edit(
            lambda survey: Route.of(survey.options).save_depth(survey, input_id, finding_id, depth_mm)
        )

    def _change_settings(self, settings: Mapping[str, Any], for_all: bool) -> None:
        """The classes of cracks follow from the direction, so photos that have been inspected are again."""
        survey = self.session.survey
        entries = [
            one for one in (survey.inputs if survey else ()) if for_all or one.id == self.session.input_id
        ]
        changed = [one for one in entries if {TRAVEL: 0, "detail": "normal", **one.settings} != settings]

        def save(survey: Survey) -> list[Input]:
            for entry in entries:
                survey.set_settings(entry.id, settings)
            return [survey.input(entry.id) for entry in changed]

        self.session.edit(save, self.settings_changed.emit)

    def _ask_for_route(self) -> None:
        if survey := self.session.survey:
            RouteDialog(
                self.window,
                Route.of(survey.options),
                survey.inputs,
                survey.units,
                lambda chosen: self._edit_route(
                    "Edit route", lambda now: replace(chosen, depths_mm=now.depths_mm)
                ),
            ).open()

    def _ask_for_table(self) -> None:
        if survey := self.session.survey:
            SeverityDialog(
                self.window,
                Route.without_stations(survey.options).table,
                survey.legend,
                self.preferences.folder("surveys"),
                lambda table: self._edit_route("Edit severity table", lambda now: replace(now, table=table)),
            ).open()


def _graded(shown: InputSnapshot, finding_id: int, progress: Progress) -> tuple[Any, ...]:
    route, row = Route.without_stations(shown.options), measure_finding(shown, finding_id)
    found = row and grade(row, shown.input, shown.units, route)
    return shown, row, found, route, bool(row and awaits_confirmation(row))
