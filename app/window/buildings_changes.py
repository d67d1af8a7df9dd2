"""Comparing the buildings of two dates, which needs no survey."""

from functools import partial

from shiboken6 import isValid

from app.window.controller import Controller
from inference.buildings.dates import Dates, compare_dates
from survey.buildings.comparison import Comparison
from widgets.buildings.changes import ChangesSheet, DatesDialog
from widgets.dialogs.files import free_folder


class BuildingChanges(Controller):
    def open(self) -> None:
        shown = self.session.shown
        DatesDialog(self.window, shown.input.path if shown else None, self._compare).open()

    def _compare(self, dates: Dates) -> None:
        self.jobs.start(partial(compare_dates, dates), self._show, title=self.tr("Comparing the dates"))

    def _show(self, comparison: Comparison) -> None:
        sheet = ChangesSheet(self.window, comparison, self.units)
        sheet.export_wanted.connect(lambda: self._export(sheet, comparison))
        self.window.closing.connect(sheet.reject)
        sheet.show()

    def _export(self, sheet: ChangesSheet, comparison: Comparison) -> None:
        from survey.export.buildings.changes import export_changes

        title = self.tr("The folder for the field-visit list")
        if folder := self.ask("exports", sheet).for_folder(title):
            target = free_folder(folder, "changes")  # An earlier list may have been worked on.
            said = self.tr("Exported {0}.").format(target)
            self.jobs.start(
                partial(export_changes, comparison, target, self.units),
                lambda _: (sheet.status.setText if isValid(sheet) else self.notices.tell)(said),
                title=self.tr("Exporting the changes"),
            )
