"""The road task's settings, and the grade of the selected finding."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QPushButton, QSpinBox, QWidget

from survey.errors import SoffitError
from survey.quantities import Row
from survey.road.ground import TRAVEL
from survey.road.route import Route
from survey.road.severity import UNDETERMINED, Grade
from survey.store import InputSnapshot
from survey.units import UnitSystem, parse_length
from survey.words import term
from widgets.panels.parts import choice, column, flat_button, holding, label, row


class RoutePanel(QWidget):
    settings_chosen = Signal(object, bool)  # The settings, and whether for all photos.

    def __init__(self) -> None:
        super().__init__()
        tr = self.tr
        ways = [
            (tr("↑ Up"), 0),
            (tr("→ Right"), 90),
            (tr("↓ Down"), 180),
            (tr("← Left"), 270),
            (tr("At an angle"), -1),
        ]
        self.travel = choice(ways)
        self.travel.setToolTip(tr("The direction of travel in this photo. Longitudinal cracks run along it"))
        self.angle = QSpinBox(maximum=359, suffix="°")
        self.angle.setWrapping(True)
        self.angle.setKeyboardTracking(False)
        self.angle.setToolTip(tr("Clockwise from up"))
        self.angle.hide()
        self.fine = QCheckBox(tr("Fine"))
        self.fine.setToolTip(tr("Inspect large photos at full size. Slower; for drone photos with no scale"))
        self.for_all = flat_button(tr("For all"), tip=tr("Give every photo this direction and detail"))
        self.route_button, self.table_button = QPushButton(tr("Chainage…")), QPushButton(tr("Severity…"))
        self.sections_button = QPushButton(tr("Sections"))
        self.setLayout(
            column(
                label(tr("ROUTE"), "heading"),
                row(label(tr("Travel")), self.travel, self.angle, self.fine, None, self.for_all),
                row(self.route_button, self.table_button, self.sections_button),
            )
        )
        self.travel.activated.connect(self._choose_way)
        self.angle.valueChanged.connect(lambda: self.settings_chosen.emit(self.settings, False))
        self.fine.clicked.connect(lambda: self.settings_chosen.emit(self.settings, False))
        self.for_all.clicked.connect(lambda: self.settings_chosen.emit(self.settings, True))

    @property
    def settings(self) -> dict[str, Any]:
        return {TRAVEL: self.angle.value(), "detail": "fine" if self.fine.isChecked() else "normal"}

    def show_settings(self, settings: Mapping[str, Any]) -> None:
        degrees = round(settings.get(TRAVEL, 0))
        with QSignalBlocker(self.angle):
            self.angle.setValue(degrees)
        self.angle.setVisible(degrees % 90 != 0)
        self.travel.setCurrentIndex(self.travel.findData(-1 if degrees % 90 else degrees))
        self.fine.setChecked(settings.get("detail") == "fine")

    def _choose_way(self) -> None:
        degrees = self.travel.currentData()
        self.angle.setVisible(degrees < 0)
        if degrees >= 0:
            self.angle.setValue(degrees)


class GradePanel(QWidget):
    depth_entered = Signal(int, int, object)  # The input's id, the finding's, and millimetres or None.
    failed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._about: tuple[int, int, UnitSystem] | None = None
        self.text, self.depth_field = (
            label(wrap=True),
            QLineEdit(placeholderText=self.tr("As measured on site")),
        )
        self._depth_row = holding(row(label(self.tr("Depth")), self.depth_field))
        self.setLayout(column(self.text, self._depth_row, spacing=4))
        self.depth_field.editingFinished.connect(self._enter_depth)
        self.clear()

    def clear(self) -> None:
        self._enter_depth()
        self._about = None
        self.text.clear()
        self._depth_row.hide()

    def show_grade(
        self,
        shown: InputSnapshot,
        measured: Row | None,
        grade: Grade | None,
        route: Route,
        is_unconfirmed: bool,
    ) -> None:
        if measured is None or grade is None:
            self.clear()
            return
        finding, about = measured.finding, (shown.input.id, measured.finding.id, shown.units)
        sizes = {size for level in route.table.levels[finding.main_class] for size in level.limits}
        if about != self._about:
            self._enter_depth()
        self._about = about
        self._depth_row.setVisible("depth_mm" in sizes)
        if not self.depth_field.isModified():
            depth_mm = route.depth_mm(shown.input.id, finding.id)
            self.depth_field.setText("" if depth_mm is None else shown.units.fine.format(depth_mm / 1000))
        if grade.severity == UNDETERMINED:
            text = self.tr("Severity undetermined: {0}").format(self._what_is_missing(shown, sizes))
        else:
            source = self.tr("set by you") if finding.severity else route.table.name
            text = self.tr("Severity {0} ({1})").format(term(grade.severity), term(source))
        self.text.setText(
            f"{text}\n{self.tr('Not in the index until you accept it.')}" if is_unconfirmed else text
        )

    def _what_is_missing(self, shown: InputSnapshot, sizes: set[str]) -> str:
        if not sizes:
            return self.tr("choose one above.")
        if shown.input.scale is None:
            return self.tr("the photo has no scale.")
        if "depth_mm" in sizes:
            return self.tr("enter the depth.")
        return self.tr("the photo cannot resolve the mean width.")

    def _enter_depth(self) -> None:
        if not (self.depth_field.isModified() and self._about):
            return
        self.depth_field.setModified(False)
        input_id, finding_id, units = self._about
        try:
            text = self.depth_field.text().strip()
            depth_mm = round(parse_length(text, units.fine.symbol) * 1000, 3) if text else None
        except SoffitError as error:
            self.failed.emit(str(error))
        else:
            self.depth_entered.emit(input_id, finding_id, depth_mm)
