"""A live camera or stream in the window."""

from functools import partial
from pathlib import Path
from threading import Event

from app.live import TASK, record_live
from app.window.actions import Action
from app.window.adding import unnamed_survey
from app.window.controller import Context, Controller
from survey.progress import Progress
from survey.store import Input, Survey
from survey.video.live import LiveSource, source_name
from survey.video.reader import Frame
from survey.video.sightings import Seen
from widgets.drone.live import AddressDialog, LiveView
from widgets.drone.shown import Shown


class Live(Controller):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.view: LiveView | None = None
        self._latest: Shown | None = None
        self._stopped, self._saved = Event(), Event()
        self._saved.set()
        self.session.about_to_leave.connect(self.stop)
        # After a crash the recording is looked for under the name that the survey had at its start.
        self.actions.forbid(("save", "save_as"), lambda: not self._saved.is_set())

    def offered(self) -> list[Action]:
        def is_possible() -> bool:
            return self.session.survey is None or self.session.survey.task == TASK

        def ask() -> None:
            AddressDialog(self.window, self.watch).open()

        title = self.tr("Watch a live camera or stream…")
        return [Action("live", title, ask, "file/1", enabled=self._saved.is_set, visible=is_possible)]

    def watch(self, address: str) -> None:
        def adopt(survey: Survey) -> None:
            self.preferences.remember(survey.path)
            self.session.adopt(survey)
            self._start(survey, address)

        if survey := self.session.survey:
            self._start(survey, address)
        else:
            units = self.units
            self.jobs.start(lambda progress: unnamed_survey(Path("Live"), TASK, units), adopt, key="open")

    def stop(self) -> None:
        """The survey is not closed until what was found is in it."""
        if not self._saved.is_set():
            self._stopped.set()
            self.jobs.in_turn(self._saved.wait)

    def _start(self, survey: Survey, address: str) -> None:
        def work(progress: Progress) -> Input:
            try:
                with LiveSource(address, self._hear_link) as source:
                    return record_live(survey, source, lambda: not self._stopped.is_set(), self._take)
            finally:
                self._saved.set()

        self._stopped.clear()
        self._saved.clear()
        self.actions.refresh()
        self.notices.clear()
        self.view = LiveView(self.window, source_name(address), survey.legend)
        self.view.status.setText(self.tr("Connecting…"))
        self.view.finished.connect(self._leave)
        self.view.show()
        self.jobs.start(work, partial(self._review, survey), on_end=self._end)

    def _take(self, frame: Frame, seen: list[Seen]) -> None:
        self._latest = Shown(frame, seen, is_moving=True)
        self.jobs.post(self._show_latest)

    def _hear_link(self, is_up: bool) -> None:
        if not is_up:
            self.jobs.post(self._show_lost)

    def _show_latest(self) -> None:
        if self.view and self._latest:
            self.view.show_frame(self._latest)

    def _show_lost(self) -> None:
        self._latest = None
        if self.view:
            self.view.show_lost()

    def _leave(self) -> None:
        self.view = self._latest = None
        self._stopped.set()

    def _review(self, survey: Survey, entry: Input) -> None:
        if survey is self.session.survey:
            self.session.when_saved(lambda: self.session.show(entry.id))

    def _end(self) -> None:
        if self.view:
            self.view.reject()
        self.actions.refresh()
