"""Teach: learn from the verdicts, reclass the rest, and offer what to review next."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from app.window.actions import Action
from app.window.controller import Context, Controller
from app.window.reviewing import Reviewing
from inference.models import shelf
from inference.tasks import TASKS
from survey.files import replacing
from survey.findings import State
from survey.progress import Progress
from survey.store import Survey

if TYPE_CHECKING:
    from inference.runtime import Model
    from inference.teaching.lesson import Lesson


class Teaching(Controller):
    def __init__(self, context: Context, reviewing: Reviewing) -> None:
        super().__init__(context)
        self._reviewing = reviewing
        self._uses_library = self.preferences.flag("teach_from_library", True)
        self._informative: list[tuple[int, int]] = []  # Input and finding.
        self.session.survey_changed.connect(self._informative.clear)
        self.session.changed.connect(lambda change: None if change.before else self._put_first())

    def offered(self) -> list[Action]:
        tr = self.tr
        own = partial(Action, menu="review/5", visible=self._is_teachable)
        return [
            own(
                "teach",
                tr("Teach"),
                lambda: self.session.when_saved(self._teach),
                shortcuts=("F6",),
                icon="teach",
                hint=tr("Learn from your verdicts, and reclass the findings that have none"),
                enabled=self._is_ready,
            ),
            own(
                "informative",
                tr("Next most informative finding"),
                self._go_to_informative,
                shortcuts=("I",),
                enabled=lambda: bool(self._informative),
            ),
            own(
                "teach_from_library",
                tr("Teach from the picture library too"),
                self._toggle_library,
                checked=lambda: self._uses_library,
            ),
            own("save_taught", tr("Save what was taught as a model…"), self._save, enabled=self._is_ready),
        ]

    def _is_teachable(self) -> bool:
        return self.session.survey is not None and TASKS[self.session.survey.task].is_teachable

    def _is_ready(self) -> bool:
        return not self.jobs.is_running("teach")

    def _toggle_library(self) -> None:
        self._uses_library = not self._uses_library
        self.preferences.keep("teach_from_library", self._uses_library)

    def _start(self, finish: Callable[[Survey, "Model", "Lesson"], str], then: Callable[..., object]) -> None:
        survey, uses_library = self.session.survey, self._uses_library

        def work(survey: Survey, progress: Progress) -> tuple["Lesson", str]:
            from inference.teaching.lesson import learn, learner_for
            from survey.library import Library

            model = learner_for(survey.task, shelf.chosen_path(survey.options))
            library = Library().entries(survey.task) if uses_library else []
            with survey.snapshot() as snapshot:
                lesson = learn(snapshot, model, library, progress)
            progress.check()
            return lesson, finish(survey, model, lesson)

        if survey:
            self.jobs.start(
                partial(work, survey), lambda done: then(*done), title=self.tr("Teaching"), key="teach"
            )

    def _teach(self) -> None:
        def apply(survey: Survey, _: "Model", lesson: "Lesson") -> str:
            survey.revise("Teach", lesson.changes)
            return self._account(lesson, {entry.name: entry.title for entry in survey.legend.classes})

        self._start(apply, lambda lesson, text: self.session.when_saved(partial(self._show, lesson, text)))

    def _account(self, lesson: "Lesson", labels: dict[str, str]) -> str:
        tr, checked = self.tr, lesson.checked
        changes = ", ".join(
            tr("{0:,} to {1}").format(count, labels[name]) for name, count in lesson.reclassed.most_common()
        )
        parts = [
            tr("Learnt from {0:,} of your verdicts.").format(lesson.labels.total()),
            tr("The library gave {0:,} more.").format(lesson.from_library) if lesson.from_library else "",
            tr("Reclassed {0}.").format(changes) if changes else tr("Nothing was reclassed."),
            tr("{0:,} look like those you rejected, and lost confidence.").format(lesson.doubted)
            if lesson.doubted
            else "",
        ]
        if checked.label_count > 1:
            text = tr("Cross-validated accuracy on your verdicts: {0:.0%} before, {1:.0%} after.")
            parts.append(text.format(checked.before, checked.after))
        if len(lesson.labels) == 1:
            parts.append(tr("They are all of one class: give a few of another too."))
        return " ".join(filter(None, parts))

    def _show(self, lesson: "Lesson", text: str) -> None:
        self._informative[:] = lesson.offered
        self._put_first()
        offer = self.tr("Review the most informative"), self._go_to_informative
        self.notices.tell(text, offer if lesson.offered else None)
        self.actions.refresh()

    def _put_first(self) -> None:
        if self._informative:
            own = [
                finding_id for input_id, finding_id in self._informative if self.session.is_showing(input_id)
            ]
            self.window.review.findings.put_first(own)

    def _go_to_informative(self) -> None:
        """They may lie in any picture of the survey."""
        survey = self.session.survey
        while survey and self._informative:
            input_id, finding_id = self._informative[0]
            if not self.session.is_showing(input_id) and any(one.id == input_id for one in survey.inputs):
                self.session.show(input_id)
                self.session.when_saved(partial(self._go_on_in, input_id))
                return
            del self._informative[0]
            shown = self.session.shown
            finding = shown.findings.get(finding_id) if shown and shown.input.id == input_id else None
            if finding and finding.state is State.UNREVIEWED:
                self.window.review.setFocus()
                self._reviewing.go_to([finding_id])
                return
        self.notices.tell(self.tr("That was the last of them. Press Teach again."))

    def _go_on_in(self, input_id: int) -> None:
        if self.session.is_showing(input_id):
            self._go_to_informative()

    def _save(self) -> None:
        name = f"{self.session.survey.path.stem if self.session.survey else ''} taught.onnx"
        if target := self.ask("models").for_target(self.tr("Save as a model"), name, self.tr("ONNX model")):
            self.session.when_saved(
                lambda: self._start(partial(self._write, target), lambda _, text: self.notices.tell(text))
            )

    def _write(self, target: Path, _: Survey, model: "Model", lesson: "Lesson") -> str:
        from inference.teaching.saved import taught_model

        content = taught_model(model, lesson, target.stem)
        with replacing(target) as draft:
            draft.write_bytes(content)
        shelf.add(target, content)
        return self.tr(
            "Saved {0}. For the next survey, choose it under Tools > Models or give it to --model."
        ).format(target)
