"""Inspecting one picture or all, with results painted as they come."""

from collections.abc import Mapping, Sequence
from typing import Any

from app.batch import inspect_input, inspected, open_for
from app.window.actions import Action
from app.window.controller import Context, Controller
from app.window.jobs import Job
from app.window.task_controls import TaskChoice
from inference.models.shelf import chosen_path
from inference.task import Request
from survey.errors import InputError
from survey.findings import Finding, Inspection
from survey.imagery import Picture
from survey.progress import Countdown, Progress
from survey.store import Input, Status, Survey, Whereabouts


class Inspecting(Controller):
    def __init__(self, context: Context, tasks: TaskChoice) -> None:
        super().__init__(context)
        self._tasks = tasks
        self._job: Job | None = None
        self.under_way: int | None = None
        self.being_stored: int | None = None  # The one before it.
        self.waiting: dict[int, Mapping[str, Any]] = {}  # The settings for each input, in turn.
        self._begun, self._countdown = 0, Countdown()
        self._painted: list[Finding] = []
        for controls in tasks.controls.values():
            controls.inspection_wanted.connect(self.queue)
            controls.settings_changed.connect(self._renew)
        self.session.survey_changed.connect(self.waiting.clear)
        self.session.picture_changed.connect(self._repaint)

    def offered(self) -> list[Action]:
        tr = self.tr
        return [
            Action(
                "inspect",
                tr("Inspect this picture"),
                self.inspect_shown,
                "tools/1",
                ("F5", "Ctrl+I"),
                "inspect",
                tr("Inspect"),
                tr("Run the model on this picture. Your verdicts are kept"),
                enabled=lambda: self.has_picture() and not self.is_due(self.session.input_id),
            ),
            Action(
                "inspect_all",
                tr("Inspect all pictures"),
                self._inspect_all,
                "tools/1",
                ("Shift+F5",),
                label=tr("Inspect all"),
                hint=tr("Inspect the pictures that are left or, if none is, all of them again"),
                enabled=lambda: bool(self.session.survey and self.session.survey.inputs) and not self.waiting,
            ),
        ]

    def is_due(self, input_id: int | None) -> bool:
        return input_id is not None and (
            input_id in (self.under_way, self.being_stored) or input_id in self.waiting
        )

    def inspect_shown(self) -> None:
        if self.session.shown:
            self.queue([self.session.shown.input])

    def _inspect_all(self) -> None:
        if survey := self.session.survey:
            shown_id = self.session.input_id
            is_under_way = any(one.status is Status.NEW for one in survey.inputs)
            due = (one for one in survey.inputs if not (is_under_way and one.status is Status.OK))
            self.queue(sorted(due, key=lambda one: (one.status is Status.OK, one.id != shown_id)))

    def queue(self, entries: Sequence[Input]) -> None:
        self._tasks.current.before_inspecting(entries, lambda: self._enqueue(entries))

    def _enqueue(self, entries: Sequence[Input]) -> None:
        self._wait_for([one for one in entries if not self.is_due(one.id)])

    def _renew(self, entries: Sequence[Input]) -> None:
        """An inspection that is due would otherwise put the old settings back."""
        self._wait_for([one for one in entries if one.status is Status.OK or self.is_due(one.id)])

    def _wait_for(self, entries: Sequence[Input]) -> None:
        self.waiting.update({one.id: self._tasks.current.settings_for(one) for one in entries})
        if entries and self._job is None:
            self._begun, self._countdown = 0, Countdown()
            self.notices.clear()
            self._start_next()
        self.jobs.changed.emit()

    def _start_next(self) -> None:
        self.under_way, self._job, self._painted = None, None, []
        survey = self.session.survey
        input_id = next(filter(survey.has_input, self.waiting), None) if survey else None
        if survey is None or input_id is None:
            self.waiting.clear()
            return
        entry, settings = survey.input(input_id), self.waiting.pop(input_id)
        focus = self.window.canvas.visible_box() if self.session.is_showing(input_id) else None

        def work(progress: Progress) -> None:
            def paint(findings: list[Finding]) -> None:
                self.jobs.post(lambda: self._paint(findings, progress))

            def run(task: str, request: Request) -> Inspection:
                inspection = inspected(task, request)
                self.jobs.post(self._move_on)
                return inspection

            with self._open(survey, entry) as picture:
                inspect_input(
                    survey,
                    entry.id,
                    picture,
                    settings=settings,
                    model_path=chosen_path(survey.options),
                    progress=progress,
                    focus=focus,
                    on_partial=paint,
                    run=run,
                )

        self._begun += 1
        self.under_way = input_id
        job: Job = self.jobs.start(work, title=self._title(entry), on_end=lambda: self._end(job, input_id))
        job.countdown, job.place = self._countdown, (self._begun - 1, self._begun + len(self.waiting))
        self._job = job

    def _title(self, entry: Input) -> str:
        total = self._begun + len(self.waiting)
        if total == 1:
            return self.tr("Inspecting {0}").format(entry.name)
        return self.tr("Inspecting {0} of {1}: {2}").format(self._begun, total, entry.name)

    def _open(self, survey: Survey, entry: Input) -> Picture:
        if survey.locate(entry.id) is not Whereabouts.FOUND:
            raise InputError(
                entry.path, self.tr("has been moved or replaced"), self.tr("Locate the picture.")
            )
        try:
            return open_for(survey.task, entry.path)
        except InputError as error:
            survey.mark_failed(entry.id, str(error))
            raise

    def _paint(self, findings: list[Finding], progress: Progress) -> None:
        if progress.cancelled.is_set():
            return
        self._painted += findings
        if self.under_way and self.session.is_showing(self.under_way):
            self.window.canvas.add_provisional(findings)

    def _repaint(self) -> None:
        """The user has come back to the picture that is being inspected."""
        if self._painted and self.under_way and self.session.is_showing(self.under_way):
            self.window.canvas.add_provisional(self._painted)

    def _move_on(self) -> None:
        """The next picture is inspected while this one is stored, unless the last is still being stored."""
        is_next_free = self.waiting and self.under_way not in self.waiting
        if self._job and not self._job.cancelled.is_set() and is_next_free and self.being_stored is None:
            self.being_stored = self.under_way
            self._start_next()

    def _end(self, job: Job, input_id: int) -> None:
        self.session.when_saved(lambda: self._show_result(input_id))
        if job is not self._job:
            self.being_stored = None
            return
        if job.cancelled.is_set():
            self.waiting.clear()
        self._start_next()

    def _show_result(self, input_id: int) -> None:
        if self.session.is_showing(input_id):
            self.window.canvas.clear_provisional()
            self._tasks.current.show_stored()
