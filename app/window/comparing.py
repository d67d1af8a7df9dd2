"""Two surveys of one wall, side by side."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from app.window.actions import Action
from app.window.controller import Controller
from survey.compare import Comparison, compare
from survey.export.delivery import Sources, sources_of
from survey.progress import Progress
from survey.store import Survey
from widgets.dialogs.compare import CompareSheet


class _Compared(NamedTuple):
    rows: list[Comparison]
    sources: Sources


class Comparing(Controller):
    def offered(self) -> list[Action]:
        title = self.tr("Compare with an earlier survey…")
        return [Action("compare", title, self._ask_for_other, "review/5", enabled=self.has_survey)]

    def _ask_for_other(self) -> None:
        survey, kinds = self.session.survey, self.tr("Surveys (*.soffit);;All files (*)")
        other = self.ask("surveys").for_file(self.tr("The earlier survey"), kinds)
        if survey and other:
            show = partial(self._show, other, survey.path)
            self.session.when_saved(
                lambda: self.jobs.start(partial(_compare, other, survey), show, title=self.tr("Comparing"))
            )

    def _show(self, before: Path, after: Path, compared: _Compared) -> None:
        sheet = CompareSheet(self.window, before, after, compared.rows)
        sheet.export_wanted.connect(lambda: self._export(sheet, compared))
        sheet.show()

    def _export(self, sheet: CompareSheet, compared: _Compared) -> None:
        def write(target: Path, progress: Progress) -> None:
            from survey.export.comparison import export_comparison

            export_comparison(compared.rows, target, compared.sources)

        title, kind = self.tr("Export the comparison"), self.tr("Excel workbook")
        if target := self.ask("exports", sheet).for_target(title, "comparison.xlsx", kind):
            said = self.tr("Exported {0}.").format(target)
            title = self.tr("Exporting {0}").format(target.name)
            self.jobs.start(partial(write, target), lambda _: self.notices.tell(said), title=title)


def _compare(earlier: Path, survey: Survey, progress: Progress) -> _Compared:
    with Survey.open(earlier) as other, other.snapshot() as before, survey.snapshot() as after:
        return _Compared(compare(before, after, progress), sources_of(other, survey))
