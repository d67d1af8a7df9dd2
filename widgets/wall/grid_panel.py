"""Choosing between auto, a grid and the published grid, and typing a grid's numbers."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QHBoxLayout, QRadioButton, QWidget

from inference.wall.grid import Bond, Grid
from inference.wall.grid_layout import GREATEST_PX, GREATEST_TILT_DEG, LEAST_SIDE_PX
from survey.words import translated
from widgets.panels import parts
from widgets.panels.number_box import NumberBox
from widgets.panels.parts import button, choice, column, holding, label, row

MODES = ("auto", "grid", "paper")


class GridPanel(QWidget):
    mode_chosen = Signal(str)
    value_typed = Signal(str, object)  # The name of one of Grid's fields, and its value.
    apply_wanted = Signal()
    fit_wanted = Signal()
    save_wanted = Signal()
    load_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        tr = self.tr
        self.modes = QButtonGroup(self)
        self.numbers: dict[str, NumberBox] = {}
        bonds = tr("Flemish"), tr("English"), tr("Stretcher", "bond"), tr("Header"), tr("Stack")
        self.bond, self.note = choice((title, None) for title in bonds), label(wrap=True)
        self.apply_button = button(tr("Apply"), self.apply_wanted.emit)
        self.fit_button = button(tr("Fit"), self.fit_wanted.emit, tr("Fit the grid to the bricks in view"))
        self.save_button = button(tr("Save…"), self.save_wanted.emit, tr("Save the grid for other pictures"))
        self.load_button = button(tr("Load…"), self.load_wanted.emit, tr("Use a saved grid"))
        advice = label(tr("A preview. The bricks stay until you change or apply it."), "muted", wrap=True)
        self._trial = holding(trial := row(advice, self.apply_button))
        trial.setStretch(0, 1)
        buttons = row(self.fit_button, self.save_button, self.load_button)
        self._details = holding(column(self._fields(), buttons, spacing=4))
        self.setLayout(column(self._mode_row(), self._trial, self._details, self.note))
        self.bond.activated.connect(lambda number: self.value_typed.emit("bond", list(Bond)[number]))
        self.display("auto", None)

    def display(self, mode: str, grid: Grid | None, note: str = "", is_on_trial: bool = False) -> None:
        self.modes.button(MODES.index(mode)).setChecked(True)
        self._details.setVisible(mode == "grid")
        self._trial.setVisible(is_on_trial and grid is not None)
        self.note.setText(translated(note))
        self.note.setVisible(bool(note))
        for widget in (*self.numbers.values(), self.bond, self.save_button):
            widget.setEnabled(grid is not None)
        if grid is not None:
            self.bond.setCurrentIndex(list(Bond).index(grid.bond))
            for name, box in self.numbers.items():
                # Setting the same value would wipe what is being typed.
                if box.value() != round(getattr(grid, name), box.decimals()):
                    with QSignalBlocker(box):
                        box.setValue(getattr(grid, name))

    def _mode_row(self) -> QHBoxLayout:
        tr = self.tr
        tips = {
            tr("Auto"): tr("A window on each brick found"),
            tr("Grid"): tr("A regular grid that you fit to the wall"),
            tr("Paper", "published"): tr("The published grid: 480×105 and 210×105 px in Flemish bond"),
        }
        for number, (title, tip) in enumerate(tips.items()):
            self.modes.addButton(radio := QRadioButton(title, self), number)
            radio.setToolTip(tip)
        self.modes.idClicked.connect(lambda number: self.mode_chosen.emit(MODES[number]))
        return row(*self.modes.buttons())

    def _fields(self) -> QGridLayout:
        tr, side, place = self.tr, (LEAST_SIDE_PX, GREATEST_PX), (-GREATEST_PX, GREATEST_PX)
        fields: dict[str, QWidget] = {}
        for title, name, limits, suffix in (
            (tr("Stretcher"), "stretcher_px", side, tr(" px")),
            (tr("Header"), "header_px", side, tr(" px")),
            (tr("Course", "height"), "course_px", side, tr(" px")),
            (tr("Joint"), "joint_px", (0, GREATEST_PX), tr(" px")),
            (tr("Origin x"), "origin_x_px", place, tr(" px")),
            (tr("Origin y"), "origin_y_px", place, tr(" px")),
            (tr("Tilt"), "tilt_deg", (-GREATEST_TILT_DEG, GREATEST_TILT_DEG), "°"),
        ):
            fields[title] = self.numbers[name] = NumberBox(*limits, suffix)
            self.numbers[name].valueChanged.connect(partial(self.value_typed.emit, name))
        self.numbers["tilt_deg"].setSingleStep(0.05)
        self.numbers["course_px"].setToolTip(tr("A brick's height and one joint"))
        form = parts.grid(4, 4)
        for number, (title, field) in enumerate((fields | {tr("Bond"): self.bond}).items()):
            line, pair = divmod(number, 2)
            field.setAccessibleName(title)
            form.addWidget(label(title), line, 2 * pair)
            form.addWidget(field, line, 2 * pair + 1)
            form.setColumnStretch(2 * pair + 1, 1)
        return form
