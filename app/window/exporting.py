"""The Export menu, made from the table of formats."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QUrl
from PySide6.QtGui import QCloseEvent, QDesktopServices
from PySide6.QtWidgets import QMessageBox

from app.commands.export import parse_plot_scale
from app.window.actions import Action
from app.window.controller import Context, Controller
from app.window.jobs import Job
from survey.export import FORMATS, Format, Options, export
from survey.store import Status
from widgets.dialogs.export import ExportDialog


class Exporting(Controller):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._options = Options()  # As last chosen.
        self._exports: list[Job] = []
        self.window.asked_to_close.connect(self._ask_before_quitting)

    def offered(self) -> list[Action]:
        return [
            Action(
                f"export_{chosen.name}",
                f"{_title(chosen)}…",
                partial(self._ask_for_options, chosen),
                "export/1" if chosen.suffix else "export/2",
                ("Ctrl+E",) if number == 0 else (),
                enabled=self._has_results,
                visible=partial(self._is_offered, chosen),
            )
            for number, chosen in enumerate(FORMATS.values())
        ]

    def _is_offered(self, chosen: Format) -> bool:
        return chosen.task in ("", self.session.survey and self.session.survey.task)

    def _has_results(self) -> bool:
        survey, shown = self.session.survey, self.session.shown
        is_drawn_on = shown is not None and len(shown.findings) > 0
        return survey is not None and (is_drawn_on or any(one.status is Status.OK for one in survey.inputs))

    def _ask_for_options(self, chosen: Format) -> None:
        if survey := self.session.survey:
            then = partial(self._ask_where, chosen)
            dialog = ExportDialog(
                self.window, _title(chosen), chosen, survey, self._options, parse_plot_scale, then
            )
            dialog.project_wanted.connect(self.actions["project"].trigger)
            dialog.open()

    def _ask_where(self, chosen: Format, options: Options, is_shown_only: bool) -> None:
        survey, shown = self.session.survey, self.session.shown
        if survey is None:
            return
        self._options = replace(options, units=None)
        input_ids = [shown.input.id] if shown and is_shown_only else None
        stem = shown.input.path.stem if shown and is_shown_only else survey.path.stem
        ask, title = self.ask("exports"), self.tr("Export: {0}").format(_title(chosen))
        if chosen.suffix:
            target = ask.for_target(title, stem + chosen.suffix, _title(chosen))
        else:
            target = ask.for_folder(title)
        if target:
            self.notices.clear()
            work = partial(export, survey, chosen.name, target, options, input_ids=input_ids)
            done = partial(self._announce, target if not chosen.suffix else target.parent, is_shown_only)
            title = self.tr("Exporting {0}").format(target.name)
            self.session.when_saved(lambda: self._exports.append(self.jobs.start(work, done, title=title)))

    def _ask_before_quitting(self, event: QCloseEvent) -> None:
        """Or an earlier export of the same name could be handed in as this one."""
        if any(job in self.jobs.running and not job.cancelled.is_set() for job in self._exports):
            asked = self.tr("An export is not finished, and nothing of it will be written. Quit anyway?")
            answer = QMessageBox.question(self.window, self.tr("Quit"), asked)
            event.setAccepted(answer == QMessageBox.StandardButton.Yes)

    def _announce(self, folder: Path, is_shown_only: bool, written: list[Path]) -> None:
        if len(written) == 1:
            text = self.tr("Exported {0}.").format(written[0])
        else:
            text = self.tr("Exported {0} files to {1}.").format(len(written), folder)
        inputs = self.session.survey.inputs if self.session.survey and not is_shown_only else ()
        if lacking := sum(entry.status is not Status.OK for entry in inputs):
            text += self.tr(" Pictures that failed or are not inspected: {0}.").format(lacking)
        url = QUrl.fromLocalFile(folder)
        self.notices.tell(text, (self.tr("Show the folder"), lambda: QDesktopServices.openUrl(url)))


def _title(chosen: Format) -> str:
    return QCoreApplication.translate("Format", chosen.title)
