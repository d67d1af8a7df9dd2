"""The controls for squaring."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QSlider, QWidget

from survey.buildings.squaring import GREATEST_TOLERANCE_M
from widgets.panels.parts import button, column, label, row

_STEPS_PER_M = 10


class SquaringPanel(QWidget):
    changed = Signal()
    apply_wanted = Signal()
    revert_wanted = Signal()
    poor_fits_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(round(GREATEST_TOLERANCE_M * _STEPS_PER_M))
        self.slider.setPageStep(5)
        self.slider.setAccessibleName(self.tr("Squaring tolerance"))
        self.slider.setToolTip(self.tr("Notches and bumps smaller than this are smoothed away"))
        self._value = label()
        self._value.setMinimumWidth(40)
        self.raw = QCheckBox(self.tr("Show the raw outlines"))
        self.refine = QCheckBox(self.tr("Refine edges when inspecting"))
        self.refine.setToolTip(
            self.tr("Snaps the model's edges to those of the picture. Slower, and seldom better")
        )
        self.apply = button(self.tr("Apply"), self.apply_wanted.emit)
        self.revert = button(self.tr("Revert"), self.revert_wanted.emit)
        self.poor_fits = button("", self.poor_fits_wanted.emit)
        self.poor_fits.setToolTip(self.tr("Outlines that squaring has moved far from what the model saw"))
        self.message = label(role="muted", wrap=True)
        self.setLayout(
            column(
                label(self.tr("SQUARING"), "heading"),
                row(label(self.tr("Tolerance")), self.slider, self._value),
                self.message,
                row(self.apply, self.revert),
                self.raw,
                self.refine,
                self.poor_fits,
                spacing=4,
            )
        )
        self.slider.valueChanged.connect(self._show_value)
        self.slider.valueChanged.connect(self.changed)
        self.raw.toggled.connect(self.changed)
        self.show_poor_fits(0)
        self.show_pending(False, "")

    @property
    def tolerance_m(self) -> float:
        return self.slider.value() / _STEPS_PER_M

    def show_settings(self, tolerance_m: float, refines_edges: bool) -> None:
        with QSignalBlocker(self.slider):
            self.slider.setValue(round(tolerance_m * _STEPS_PER_M))
        self.refine.setChecked(refines_edges)
        self._show_value()

    def show_pending(self, can_apply: bool, message: str) -> None:
        self.apply.setVisible(can_apply)
        self.revert.setVisible(can_apply)
        self.message.setText(message)
        self.message.setVisible(bool(message))

    def show_poor_fits(self, count: int) -> None:
        self.poor_fits.setText(self.tr("Select the poor fits ({0})").format(f"{count:,}"))
        self.poor_fits.setVisible(count > 0)

    def _show_value(self) -> None:
        self._value.setText(
            self.tr("{0} m").format(f"{self.tolerance_m:.1f}") if self.tolerance_m else self.tr("Off")
        )
