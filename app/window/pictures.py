"""The list of pictures, and what is said above the one on screen."""

from functools import partial

from app.window.actions import Action
from app.window.adding import SAMPLES
from app.window.controller import Context, Controller
from app.window.inspecting import Inspecting
from app.window.previews import Preview, Previews
from app.window.session import Change
from app.window.totals import Totalling
from survey.export.looks import bricks
from survey.legend import Legend
from survey.quantities import Totals
from survey.store import Input, Status, Survey, Topic, Whereabouts
from survey.words import term, translated
from widgets.panels.entries import Described, Entry
from widgets.panels.notice import Offer


class Pictures(Controller):
    def __init__(self, context: Context, inspecting: Inspecting, totalling: Totalling) -> None:
        super().__init__(context)
        self._inspecting, self._totalling = inspecting, totalling
        self._survey: Survey | None = None  # The one that is listed.
        self._inputs: tuple[Input, ...] = ()
        self._names: list[str] = []
        self._listed_state: object = None
        self._said = ""
        self._previews = Previews(context, totalling)
        self._previews.changed.connect(self._list)
        self.window.inputs.currentRowChanged.connect(self._choose)
        self.session.survey_changed.connect(self._follow_inputs)
        self.session.changed.connect(self._follow)
        self.session.picture_changed.connect(self._forget_banner)
        self.jobs.changed.connect(self._follow_inspection)
        totalling.counted.connect(self._describe)

    def offered(self) -> list[Action]:
        tr, is_shown = self.tr, lambda: self.session.shown is not None
        return [
            Action(
                "remove_picture",
                tr("Remove this picture from the survey"),
                self._remove,
                "file/3",
                icon="remove",
                enabled=is_shown,
            ),
            Action(
                "next_picture",
                tr("Next picture"),
                partial(self._step, 1),
                "view/2",
                ("Ctrl+PgDown", "]"),
                enabled=self._has_several,
            ),
            Action(
                "previous_picture",
                tr("Previous picture"),
                partial(self._step, -1),
                "view/2",
                ("Ctrl+PgUp", "["),
                enabled=self._has_several,
            ),
        ]

    def _follow(self, change: Change) -> None:
        if change.concerns(Topic.INPUTS, Topic.INPUT, Topic.LEGEND):
            self._follow_inputs()
            self._describe()

    def _follow_inputs(self) -> None:
        row = self.window.inputs.currentRow() if self._survey is self.session.survey else 0
        self._survey = self.session.survey
        self._inputs = self.session.survey.inputs if self.session.survey else ()
        self._names = [entry.name for entry in self._inputs]
        ids = [entry.id for entry in self._inputs]
        if self.session.input_id not in ids and (ids or self.session.input_id):
            self.session.show(ids[min(max(row, 0), len(ids) - 1)] if ids else None)
        self._list()

    def _follow_inspection(self) -> None:
        state = self._inspecting.under_way, self._inspecting.being_stored, len(self._inspecting.waiting)
        if state != self._listed_state:
            self._listed_state = state
            self._list()
            self._describe()

    def _list(self) -> None:
        ids = [entry.id for entry in self._inputs]
        row = ids.index(self.session.input_id) if self.session.input_id in ids else -1
        inputs = self._inputs
        self.window.inputs.show_entries(Described(self._names, lambda at: self._entry(inputs[at])), row)
        self._previews.fetch()

    def _entry(self, entry: Input) -> Entry:
        preview = self._previews[entry.id]
        is_problem = preview.is_lost or entry.status is Status.FAILED
        status = self._status(entry, preview)
        lines = translated(entry.message) or str(entry.path), self._size(entry), status
        tip = "\n".join(filter(None, lines))
        return Entry(
            entry.name, status, tip, "warning" if is_problem else "picture", preview.thumbnail, is_problem
        )

    def _size(self, entry: Input) -> str:
        return self.tr("{0:,} × {1:,} px").format(entry.width, entry.height) if entry.width else ""

    def _status(self, entry: Input, preview: Preview) -> str:
        survey = self.session.survey
        if self._inspecting.is_due(entry.id):
            return self.tr("Waiting") if entry.id in self._inspecting.waiting else self.tr("Inspecting…")
        if preview.is_lost:
            return self.tr("Moved or changed")
        if entry.status is not Status.OK or survey is None:
            return self.tr("Failed") if entry.status is Status.FAILED else self.tr("Not inspected")
        legend, verdict = survey.legend, preview.verdict
        if verdict in legend and preview.totals:
            return " · ".join(
                filter(None, [legend[verdict].title, self._extent(legend, verdict, preview.totals)])
            )
        if verdict == legend.nothing_assessed:
            return self.tr("No {0} found").format(term(legend.surface))
        return term(verdict.capitalize()) or self.tr("Inspected")

    def _extent(self, legend: Legend, verdict: str, totals: Totals) -> str:
        """The class table's count for the verdict. A crack that keeps to the joints has no bricks."""
        own = sum(total.count for total in totals.classes if total.name == verdict)
        every = sum(total.count for total in totals.classes)
        if own == every or verdict == legend.undamaged:
            return bricks(every) if legend.has_units else f"{every:,}"
        return f"{own:,}/{every:,}" if own else ""

    def _forget_banner(self) -> None:
        self._said = ""
        self.window.banner.dismiss()

    def _describe(self) -> None:
        """A line that the user has dismissed is not said again."""
        text, offer, is_problem = self._description()
        if text != self._said:
            self._said = text
            self.window.banner.tell(text, offer, is_problem)

    def _description(self) -> tuple[str, Offer | None, bool]:
        tr, session, figures = self.tr, self.session, self._totalling.figures
        if session.shown is None:
            is_empty = self.has_survey() and not self._inputs
            return tr("Drop pictures here, or press Open.") if is_empty else "", None, False
        entry = session.shown.input
        if session.whereabouts is not Whereabouts.FOUND:
            missing = tr("{0} is no longer there. Your findings are safe.")
            changed = tr("{0} is not the picture that was surveyed. Your findings are safe.")
            text = missing if session.whereabouts is Whereabouts.MISSING else changed
            return text.format(entry.path), (tr("Locate the picture…"), self.actions["locate"].trigger), True
        if session.fault or entry.status is Status.FAILED:
            return session.fault or entry.message, None, True
        if figures and figures.verdict == session.shown.legend.nothing_assessed:
            return (
                tr("No {0} was found in this picture, so nothing was assessed.").format(
                    term(session.shown.legend.surface)
                ),
                None,
                True,
            )
        origin = tr("This sample is generated, not photographed.") if entry.path.parent == SAMPLES else ""
        if entry.status is Status.NEW and not self._inspecting.is_due(entry.id):
            advice = tr("Press Inspect to run the model on it.")
            return f"{origin} {advice}".strip(), (tr("Inspect"), self._inspecting.inspect_shown), False
        return origin, None, False

    def _has_several(self) -> bool:
        return len(self._inputs) > 1

    def _choose(self, row: int) -> None:
        if row >= 0 and self._inputs[row].id != self.session.input_id:
            self.session.show(self._inputs[row].id)

    def _step(self, rows: int) -> None:
        self.window.inputs.setCurrentRow((self.window.inputs.currentRow() + rows) % len(self._inputs))

    def _remove(self) -> None:
        if shown := self.session.shown:
            text = self.tr("{0} and its findings were taken out of the survey. The file is untouched.")
            self.session.edit(
                lambda survey: survey.remove_input(shown.input.id),
                lambda _: self.notices.tell(
                    f"{text.format(shown.input.name)} {self.tr('Undo brings it back.')}"
                ),
            )
