"""The model list: adding and describing models, and choosing the survey's."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from app.window.controller import Context, Controller
from app.window.inspecting import Inspecting
from inference.models import shelf
from inference.models.metadata import with_metadata
from inference.models.shelf import Card
from survey.errors import SoffitError
from survey.files import replacing
from survey.store import Survey
from survey.words import translated
from widgets.dialogs.models import DescribeDialog, ModelList


class Models(Controller):
    def __init__(self, context: Context, inspecting: Inspecting) -> None:
        super().__init__(context)
        self._inspecting = inspecting
        self._list: ModelList | None = None

    def open(self) -> None:
        survey = self.session.survey
        in_use = survey.options.get(shelf.CHOICE, {}).get("sha256", "") if survey else ""
        self._list = listed = ModelList(self.window, survey.task if survey else "", in_use)
        listed.add_wanted.connect(self._choose_file)
        listed.use_wanted.connect(self._use)
        listed.describe_wanted.connect(lambda card: self._add(card.path, replaced=card))
        listed.copy_wanted.connect(self._save_copy)
        listed.remove_wanted.connect(self._remove)
        listed.finished.connect(lambda: setattr(self, "_list", None))
        self._show(shelf.cards)
        listed.open()

    def _show(self, work: Callable[[], object]) -> None:
        """Runs `work` off the GUI thread, then shows the card, question or problem that it came to."""

        def attempt(_: object) -> tuple[object, list[Card]]:
            try:
                return work(), shelf.cards()
            except SoffitError as error:
                return error, shelf.cards()

        def show(done: tuple[object, list[Card]]) -> None:
            outcome, cards = done
            if self._list:
                self._list.show_cards(cards, outcome if isinstance(outcome, Card) else None)
                self._list.show_problem(translated(str(outcome)) if isinstance(outcome, SoffitError) else "")
                if callable(outcome):
                    outcome(self._list)

        self.jobs.start(attempt, show, title=self.tr("Checking models"))

    def _choose_file(self) -> None:
        kinds = self.tr("ONNX models") + " (*.onnx *.ONNX)"
        if path := self.ask("models").for_file(self.tr("Add a model"), kinds):
            self._add(path)

    def _add(self, path: Path, answer: Mapping[str, Any] | None = None, replaced: Card | None = None) -> None:
        def ask(guess: Mapping[str, Any], problem: str, parent: ModelList) -> None:
            guess = {"name": replaced.name if replaced else path.stem, **guess}
            DescribeDialog(parent, guess, problem, lambda answer: self._add(path, answer, replaced)).open()

        def work() -> object:
            from inference.models.foreign import Graph, UndescribedError, read_model

            content = with_metadata(read_model(path), answer or {})
            try:
                if replaced and answer is None:
                    return partial(ask, Graph(path, content).guess(), "")
                card = shelf.add(path, content)
            except UndescribedError as error:
                return partial(ask, error.guess, error.cause if answer or "count" not in error.guess else "")
            if replaced and replaced.sha256 != card.sha256:
                shelf.remove(replaced)
            return card

        self._show(work)

    def _use(self, card: Card) -> None:
        def choose(survey: Survey) -> None:
            options = {key: value for key, value in survey.options.items() if key != shelf.CHOICE}
            choice = {shelf.CHOICE: {"name": card.name, "sha256": card.sha256}} if card.sha256 else {}
            survey.set_options("Choose model", options | choice)

        text = self.tr("This survey is now inspected with {0}. Your verdicts are kept.").format(card.name)
        offer = (self.tr("Inspect"), self._inspecting.inspect_shown) if self.has_picture() else None
        self.session.edit(choose, lambda _: self.notices.tell(text, offer))

    def _save_copy(self, card: Card) -> None:
        def copy(target: Path) -> Card:
            with replacing(target) as draft:
                draft.write_bytes(card.path.read_bytes())
            return card

        stem = re.sub(r"[^\w -]", "_", card.name)
        if target := self.ask("models").for_target(
            self.tr("Save a copy"), f"{stem}.onnx", self.tr("ONNX model")
        ):
            self._show(partial(copy, target))

    def _remove(self, card: Card) -> None:
        self._show(partial(shelf.remove, card))
