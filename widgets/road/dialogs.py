"""Asking where the photos lie, how often to take a frame, and how findings are graded."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QLineEdit, QSizePolicy, QTableWidget, QTableWidgetItem, QWidget

from survey.errors import SoffitError
from survey.legend import Legend
from survey.road.chainage import format_chainage, match_stations, parse_chainage
from survey.road.frames import parse_interval
from survey.road.route import Placing, Route
from survey.road.severity import BUNDLED, SIZES, SeverityTable, bundled_table, read_table, write_table
from survey.store import SEVERITIES, Input
from survey.units import UnitSystem, parse_length
from survey.words import term
from widgets.dialogs.files import ask_file, ask_target
from widgets.dialogs.form import Form
from widgets.panels.fitting import resize_within_screen
from widgets.panels.parts import ROW_HEIGHT_PX, OneLine, button, choice, compact, holding, row

_FIELDS = ("weight", *SIZES)


class RouteDialog(Form):
    def __init__(
        self,
        parent: QWidget,
        route: Route,
        inputs: Sequence[Input],
        units: UnitSystem,
        on_route: Callable[[Route], object],
    ) -> None:
        tr = self.tr
        help_text = tr(
            "Photos are taken in the order of their names. Where they overlap, a stretch counts once."
        )
        super().__init__(parent, tr("Chainage and sections"), on_route, help_text)
        self._route, self._inputs, self._unit = route, inputs, units.length
        with_gps = sum(entry.position is not None for entry in inputs)
        ways = [
            (self.tr("GPS ({0:,} of {1:,} photos have it)").format(with_gps, len(inputs)), Placing.GPS.value),
            (self.tr("A fixed spacing"), Placing.SPACING.value),
            (self.tr("A CSV file"), Placing.FILE.value),
        ]
        self.placing = choice(ways, route.placing.value)
        self.start = QLineEdit(format_chainage(route.start_m, units))
        self.spacing, self.section = (
            QLineEdit(f"{self._unit.from_si(length_m):g} {self._unit.symbol}")
            for length_m in (route.spacing_m, route.section_m)
        )
        self.listed = OneLine()
        self._file = holding(row(self.listed, button(self.tr("Choose…"), self._ask_for_file)))
        for title, field in (
            (self.tr("Chainage from"), self.placing),
            (self.tr("First photo at"), self.start),
            (self.tr("Between photos"), self.spacing),
            (self.tr("File"), self._file),
            (self.tr("Section length"), self.section),
        ):
            self.fields.addRow(title, field)
        self.placing.currentIndexChanged.connect(self._show_fields)
        self._show_fields()

    def take_file(self, path: Path) -> None:
        self._route = replace(self._route, listed=match_stations(path, self._inputs, self._unit.symbol))
        self._show_fields()

    def answer(self) -> Route:
        placing, unit = Placing(self.placing.currentData()), self._unit.symbol
        if placing is Placing.FILE and not self._route.listed:
            raise SoffitError(self.tr("Choose a file with a column of photos and one of chainages."))
        return replace(
            self._route,
            placing=placing,
            start_m=parse_chainage(self.start.text(), unit),
            spacing_m=parse_length(self.spacing.text(), unit),
            section_m=parse_length(self.section.text(), unit),
        )

    def _ask_for_file(self) -> None:
        start = self._inputs[0].path.parent if self._inputs else Path.home()
        if path := ask_file(self, self.tr("Chainages"), start, self.tr("Tables (*.csv *.txt *.tsv)")):
            self.attempt(lambda: self.take_file(path))

    def _show_fields(self) -> None:
        placing = Placing(self.placing.currentData())
        self.fields.setRowVisible(self.start, placing is not Placing.FILE)
        self.fields.setRowVisible(self.spacing, placing is Placing.SPACING)
        self.fields.setRowVisible(self._file, placing is Placing.FILE)
        self.listed.setText(
            self.tr("Places {0:,} of {1:,} photos").format(len(self._route.listed), len(self._inputs))
        )


class FramesDialog(Form):
    def __init__(self, parent: QWidget, video: Path, on_interval_s: Callable[[float], object]) -> None:
        help_text = self.tr(
            "Frames of {0} are saved as photos. For chainage, give the route their spacing: "
            "at 36 km/h, a frame each half second is 5 m."
        )
        super().__init__(parent, self.tr("Frames from a video"), on_interval_s, help_text.format(video.name))
        self.interval = QLineEdit("0.5")
        self.fields.addRow(self.tr("Seconds between frames"), self.interval)

    def answer(self) -> float:
        return parse_interval(self.interval.text())


class SeverityDialog(Form):
    def __init__(
        self,
        parent: QWidget,
        table: SeverityTable,
        legend: Legend,
        folder: Path,
        on_table: Callable[[SeverityTable], object],
    ) -> None:
        help_text = self.tr(
            "A finding has the highest severity of which it reaches any limit, such as “over 3”. "
            "Widths are mean widths. A row without a weight is not used; "
            "a class without limits is graded by you."
        )
        super().__init__(parent, self.tr("Severity table"), on_table, help_text)
        tr, self._folder = self.tr, folder
        self._rows = [(name, severity) for name in legend.names for severity in SEVERITIES]
        self.presets = choice(
            [(tr("Start from…"), ""), *((term(bundled_table(one).name), one) for one in BUNDLED)]
        )
        self.name = QLineEdit()
        self.constants = {name: QLineEdit() for name in ("crack_width_m", "factor", "exponent")}
        self.cells = compact(QTableWidget(len(self._rows), 1 + len(_FIELDS)))
        self.cells.setEditTriggers(QTableWidget.EditTrigger.AllEditTriggers)
        self.cells.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectItems)
        self.cells.setShowGrid(True)
        self.cells.setHorizontalHeaderLabels(
            [tr("Severity"), tr("Weight"), tr("Width, mm"), tr("Depth, mm"), tr("Area, m²")]
        )
        self.cells.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.cells.setMinimumSize(620, ROW_HEIGHT_PX * 5)
        self.cells.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        for number, (name, severity) in enumerate(self._rows):
            title = QTableWidgetItem(f"{legend[name].title}, {term(severity)}")
            title.setFlags(Qt.ItemFlag.ItemIsEnabled)
            self.cells.setItem(number, 0, title)
        load = button(tr("Load…"), lambda: self.attempt(self._load))
        save = button(tr("Save…"), lambda: self.attempt(self._save))
        self.fields.addRow(row(self.presets, None, load, save))
        self.fields.addRow(tr("Name"), self.name)
        self.fields.addRow(self.cells)
        self.fields.addRow(tr("A linear crack's strip, m"), self.constants["crack_width_m"])
        self.fields.addRow(
            tr("PCI = 100 − a × DR^b: a, b"), row(self.constants["factor"], self.constants["exponent"])
        )
        self.presets.activated.connect(self._take_preset)
        self.show_table(table)
        resize_within_screen(self, 652, 250 + ROW_HEIGHT_PX * (len(self._rows) + 1))

    def show_table(self, table: SeverityTable) -> None:
        data = table.to_json()
        self.name.setText(table.name)
        for name, field in self.constants.items():
            field.setText(f"{data[name]:g}")
        for number, (name, severity) in enumerate(self._rows):
            level = data["classes"].get(name, {}).get(severity, {})
            for column, key in enumerate(_FIELDS, 1):
                self.cells.setItem(number, column, QTableWidgetItem(str(level.get(key, ""))))

    def answer(self) -> SeverityTable:
        """A changed table does not keep the name of a bundled one."""
        self.name.setFocus()  # Ends the editing of a cell.
        classes: dict[str, dict[str, dict[str, str]]] = {}
        for number, (name, severity) in enumerate(self._rows):
            items = (self.cells.item(number, column) for column in range(1, 1 + len(_FIELDS)))
            level = {key: item.text().strip() for key, item in zip(_FIELDS, items, strict=True) if item}
            if level["weight"]:
                classes.setdefault(name, {})[severity] = level
        constants = {name: field.text() for name, field in self.constants.items()}
        return SeverityTable.from_json(
            {"name": self.name.text(), "classes": classes, **constants}
        ).honestly_named()

    def _take_preset(self) -> None:
        if name := self.presets.currentData():
            self.show_table(bundled_table(name))

    def _load(self) -> None:
        if path := ask_file(self, self.tr("Load a severity table"), self._folder, self.tr("Tables (*.json)")):
            self.show_table(read_table(path))

    def _save(self) -> None:
        table, suggested = self.answer(), self._folder / "severity.json"
        if path := ask_target(self, self.tr("Save the table"), suggested, self.tr("Tables")):
            write_table(path, table)
