"""Adding classes to the legend, choosing their colours and hatches, and reusing it."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QColorDialog, QLineEdit, QScrollArea, QWidget

from survey.legend import Hatch, Legend, LegendClass, LegendError, Measure, read_legend, write_legend
from widgets.dialogs.files import ask_file, ask_target
from widgets.dialogs.form import Form
from widgets.panels.fitting import resize_within_screen
from widgets.panels.parts import button, choice, column, flat_button, grid, holding, label, row
from widgets.panels.wording import swatch


class ClassRow(QObject):
    """The fields of one class."""

    def __init__(self, entry: LegendClass, is_new: bool, parent: QWidget) -> None:
        super().__init__(parent)
        tr = self.tr
        self._entry, self.is_new = entry, is_new
        hatches = {
            Hatch.DIAGONAL: tr("Diagonal"),
            Hatch.BACK_DIAGONAL: tr("Back diagonal"),
            Hatch.HORIZONTAL: tr("Horizontal"),
            Hatch.VERTICAL: tr("Vertical"),
            Hatch.CROSS: tr("Cross"),
            Hatch.DIAGONAL_CROSS: tr("Diagonal cross"),
            Hatch.DOTS: tr("Dots"),
            Hatch.DASHES: tr("Dashes"),
            Hatch.SOLID: tr("Solid"),
            Hatch.NONE: tr("None"),
        }
        self.label = QLineEdit(entry.title)
        self.colour = button("", self._ask_for_colour)
        self.hatch = choice(((title, hatch.value) for hatch, title in hatches.items()), entry.hatch.value)
        measures = (tr("Area"), Measure.AREA.value), (tr("Length"), Measure.LENGTH.value)
        self.measure = choice(measures, entry.measure.value)
        self.measure.setEnabled(not entry.detected)
        origin = label(tr("The model") if entry.detected else tr("Hand only"), "muted")
        self.remove = flat_button(icon_name="remove", tip=tr("Remove this class"))
        self.remove.setEnabled(not entry.detected)
        self.fields = self.label, self.colour, self.hatch, self.measure, origin, self.remove
        self.set_colour(entry.colour)

    @property
    def entry(self) -> LegendClass:
        if not self.label.text().strip():
            raise LegendError(self.tr("Every class needs a name."))
        hatch, measure = Hatch(self.hatch.currentData()), Measure(self.measure.currentData())
        typed = self.label.text().strip()
        label = self._entry.label if typed == self._entry.title else typed  # So that it follows the language.
        return replace(self._entry, label=label, hatch=hatch, measure=measure)

    def set_colour(self, colour: str) -> None:
        self._entry = replace(self._entry, colour=colour)
        self.colour.setIcon(swatch(colour, Hatch.SOLID))
        self.colour.setAccessibleName(colour)
        for number in range(self.hatch.count()):
            self.hatch.setItemIcon(number, swatch(colour, Hatch(self.hatch.itemData(number))))

    def _ask_for_colour(self) -> None:
        colour = QColorDialog.getColor(QColor(self._entry.colour), self.colour.window())
        if colour.isValid():
            self.set_colour(colour.name())


class LegendDialog(Form):
    def __init__(
        self, parent: QWidget, legend: Legend, folder: Path, on_answer: Callable[[Legend], object]
    ) -> None:
        help_text = self.tr(
            "Classes that you add are not detected automatically: draw them, or give them to bricks."
        )
        super().__init__(parent, self.tr("Legend"), on_answer, help_text)
        self._legend, self._folder = legend, folder
        self.rows: list[ClassRow] = []
        self._area = QScrollArea(widgetResizable=True)
        self._area.setMinimumSize(620, 120)
        self.add_button = button(self.tr("Add a class"), self._add)
        self.load_button = button(self.tr("Load…"), lambda: self.attempt(self._load))
        self.save_button = button(self.tr("Save for other surveys…"), lambda: self.attempt(self._save))
        self.fields.addRow(self._area)
        self.fields.addRow(row(self.add_button, None, self.load_button, self.save_button))
        self._list(legend)
        resize_within_screen(self, 660, 430)

    def answer(self) -> Legend:
        """A new class is named after its final label, since the name becomes a layer and a file."""
        legend = replace(self._legend, classes=tuple(line.entry for line in self.rows if not line.is_new))
        for entry in (line.entry for line in self.rows if line.is_new):
            named = legend.new_class(entry.label, entry.measure)
            legend = legend.with_class(replace(named, colour=entry.colour, hatch=entry.hatch))
        if len({entry.title.casefold() for entry in legend.classes}) < len(legend.classes):
            raise LegendError(self.tr("Two classes have the same name. Rename one."))
        return legend

    def _list(self, legend: Legend) -> None:
        tr = self.tr
        self._legend, self.rows = legend, []
        self._grid = grid(8, 5)
        self._grid.setColumnStretch(0, 1)
        self._area.setWidget(holding(column(self._grid, None)))
        for place, title in enumerate(
            (tr("Class"), tr("Colour"), tr("Hatch"), tr("Measured by"), tr("Found by"))
        ):
            self._grid.addWidget(label(title, "heading"), 0, place)
        for entry in legend.classes:
            self._append(entry, is_new=False)

    def _append(self, entry: LegendClass, is_new: bool) -> ClassRow:
        line, number = ClassRow(entry, is_new, self), self._grid.rowCount()
        for place, field in enumerate(line.fields):
            self._grid.addWidget(field, number, place)
        line.remove.clicked.connect(lambda: self._remove(line))
        self.rows.append(line)
        return line

    def _add(self) -> None:
        def add() -> None:
            legend = self.answer()
            line = self._append(
                legend.new_class(self.tr("Class {0}").format(len(legend.classes) + 1)), is_new=True
            )
            line.label.setFocus()
            line.label.selectAll()
            QTimer.singleShot(50, self, lambda: self._area.ensureWidgetVisible(line.label))

        self.attempt(add)

    def _remove(self, line: ClassRow) -> None:
        self.rows.remove(line)
        for field in line.fields:
            field.hide()

    def _load(self) -> None:
        if path := ask_file(self, self.tr("Load a legend"), self._folder, self.tr("Legends (*.json)")):
            self._list(self.answer().adopting(read_legend(path)))

    def _save(self) -> None:
        legend = self.answer()
        if path := ask_target(
            self, self.tr("Save the legend"), self._folder / "legend.json", self.tr("Legends")
        ):
            write_legend(path, legend)
