"""Choosing two dates, and looking through what changed between them."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QCheckBox, QHeaderView, QLineEdit, QTableView, QWidget

from inference.buildings.dates import Dates
from survey.buildings.changes import Status
from survey.buildings.comparison import COLOURS, Comparison
from survey.errors import SoffitError
from survey.scale import Scale
from survey.units import UnitSystem, format_area, parse_length
from survey.words import term, translated
from widgets.buildings.swipe import SwipeTool
from widgets.canvas.canvas import Canvas
from widgets.dialogs.files import ask_file
from widgets.dialogs.form import Form, Sheet
from widgets.panels.fitting import resize_within_screen
from widgets.panels.parts import TextTable, button, column, compact, holding, label, row
from widgets.panels.rows import Field, Rows


class DatesDialog(Form):
    def __init__(self, parent: QWidget, after: Path | None, on_answer: Callable[[Dates], object]) -> None:
        super().__init__(parent, self.tr("Compare buildings between dates"), on_answer)
        said = self.tr("Each date is an aerial picture, or one of them is a register of building outlines.")
        self.body.insertWidget(0, label(said, "muted", wrap=True))
        self.before, self.after = QLineEdit(), QLineEdit(str(after or ""))
        self.pixel = QLineEdit(placeholderText=self.tr("From the file's georeferencing"))
        self.layer = QLineEdit(placeholderText=self.tr("Only for a GeoPackage with several"))
        self.is_complete = QCheckBox(self.tr("The register covers the whole picture"))
        self.fields.addRow(
            self.tr("Before"), row(self.before, button(self.tr("Choose…"), lambda: self._choose(self.before)))
        )
        self.fields.addRow(
            self.tr("After"), row(self.after, button(self.tr("Choose…"), lambda: self._choose(self.after)))
        )
        self.fields.addRow(self.tr("Metres per pixel"), self.pixel)
        self.fields.addRow(self.tr("Register's layer"), self.layer)
        self.fields.addRow("", self.is_complete)
        self.setMinimumWidth(560)

    def answer(self) -> Dates:
        before, after = (Path(field.text().strip().strip('"')) for field in (self.before, self.after))
        if not (before.is_file() and after.is_file()):
            raise SoffitError(self.tr("Choose an existing file for each date."))
        scale = Scale.typed(parse_length(self.pixel.text(), "m")) if self.pixel.text().strip() else None
        return Dates(before, after, scale, self.layer.text().strip() or None, self.is_complete.isChecked())

    def _choose(self, field: QLineEdit) -> None:
        start = Path(field.text() or self.after.text()).parent
        if path := ask_file(self, self.tr("A picture or a register"), start, self.tr("All files (*)")):
            field.setText(str(path))


class ChangesSheet(Sheet):
    export_wanted = Signal()

    def __init__(self, parent: QWidget, comparison: Comparison, units: UnitSystem) -> None:
        super().__init__(parent, self.tr("Changes between dates"))
        self.setWindowFlag(Qt.WindowType.WindowMaximizeButtonHint)
        self._comparison = comparison
        self.canvas = Canvas(self)
        self.canvas.set_picture(comparison.reference.picture)
        self.canvas.set_scale(comparison.reference.scale, units)
        self.swipe = SwipeTool(self.canvas, comparison)
        self.canvas.set_tool(self.swipe)
        self.status = label(self.swipe.hint, "muted", wrap=True)
        self.canvas.failed.connect(self.status.setText)
        self.swipe.worker.failed.connect(lambda _, message: self.status.setText(message))
        self.visits = self._visit_list(units)
        self.marks, self.unchanged = (
            QCheckBox(self.tr("Mark the changes")),
            QCheckBox(self.tr("And the unchanged")),
        )
        self.marks.setChecked(True)
        for box in (self.marks, self.unchanged):
            box.toggled.connect(self._show_marks)
        side = holding(
            column(
                self._totals(units),
                *(label(translated(remark), "muted", wrap=True) for remark in comparison.notes(units)),
                row(self.marks, self.unchanged),
                label(self.tr("TO VISIT"), "heading"),
                self.visits,
            )
        )
        side.setFixedWidth(320)
        self.body.addLayout(row(self.canvas, side, spacing=12), 1)
        self.body.addWidget(self.status)
        self.buttons.addButton(
            button(self.tr("Export…"), self.export_wanted.emit), self.buttons.ButtonRole.ActionRole
        )
        resize_within_screen(self, 1180, 690)
        self.canvas.setFocus()

    def shut_down(self) -> None:
        self._comparison.close()  # Frees any thread that waits on a picture.
        self.swipe.worker.shutdown()
        self.canvas.shutdown()

    def done(self, result: int) -> None:
        self.shut_down()
        super().done(result)

    def _totals(self, units: UnitSystem) -> TextTable:
        table, comparison = TextTable(), self._comparison
        rows = [
            [
                term(status.label),
                f"{len(comparison.of_status(status)):,}",
                format_area(comparison.area_m2(status), units),
            ]
            for status in Status
        ]
        table.show_rows([self.tr("Buildings"), self.tr("Count"), self.tr("Area")], rows)
        for number, status in enumerate(Status):
            table.cell(number, 0).setData(Qt.ItemDataRole.DecorationRole, QColor(COLOURS[status]))
        table.fit_rows(len(rows))
        return table

    def _visit_list(self, units: UnitSystem) -> QTableView:
        view, has_register = compact(QTableView()), len(self._comparison.registered) > 0
        changes = [one for one in self._comparison.changes if one.status.is_change]
        fields = [
            Field(self.tr("No."), lambda row: str(row + 1), is_figure=False),
            Field(
                self.tr("Change"),
                lambda row: term(changes[row].status.label),
                False,
                lambda row: COLOURS[changes[row].status],
            ),
            Field(self.tr("Register"), lambda row: ", ".join(changes[row].names), is_figure=False),
            Field(self.tr("Area"), lambda row: format_area(changes[row].changed.area, units)),
        ]
        view.setModel(Rows(self, range(len(changes)), fields))
        view.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        view.horizontalHeader().setSectionResizeMode(2 if has_register else 1, QHeaderView.ResizeMode.Stretch)
        view.setColumnHidden(2, not has_register)
        view.selectionModel().currentRowChanged.connect(self._go_to)
        return view

    def _go_to(self, index: QModelIndex) -> None:
        if index.isValid():
            outline = self._comparison.changes[index.row()].outline
            self.canvas.centre_on(self._comparison.reference.to_pixels(outline))

    def _show_marks(self) -> None:
        self.swipe.shows_marks, self.swipe.shows_unchanged = (
            self.marks.isChecked(),
            self.unchanged.isChecked(),
        )
        self.unchanged.setEnabled(self.marks.isChecked())
        self.canvas.refresh()
