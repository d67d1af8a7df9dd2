"""The route's condition: the strip chart over the table of sections."""

from collections import Counter

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QScrollArea, QTableView, QWidget

from survey.export.looks import figure
from survey.export.road.chart import ON_PAPER, TEXT_PX, Inks, StripChart
from survey.export.road.tables import index_text, rated_classes, section_name, size_unit, span_text
from survey.legend import Legend
from survey.road.sections import Condition, Section
from survey.units import UnitSystem
from survey.words import term
from widgets.panels.fitting import resize_within_screen
from widgets.panels.parts import column, compact, label
from widgets.panels.rows import Field, Rows
from widgets.theme import DARK, colours

_ON_DARK = Inks(DARK.panel, DARK.text, DARK.muted, DARK.faint, DARK.line, DARK.window, lambda colour: colour)


class ChartView(QWidget):
    chosen = Signal(object)  # A Section.

    def __init__(self) -> None:
        super().__init__()
        self._rated: tuple[Condition, Legend, UnitSystem] | None = None
        self.chart: StripChart | None = None
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_condition(self, condition: Condition, legend: Legend, units: UnitSystem) -> None:
        self._rated = condition, legend, units
        self._lay_out()

    def _lay_out(self) -> None:
        if self._rated:
            inks = _ON_DARK if colours() is DARK else ON_PAPER
            self.chart = StripChart(*self._rated, max(self.width(), 400), inks)
            self.setMinimumHeight(round(self.chart.height_px))
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._lay_out()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.StyleChange:
            self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours().panel))
            font = painter.font()
            font.setPixelSize(TEXT_PX)
            painter.setFont(font)
            for x0, y0, x1, y1, colour in self.chart.blocks if self.chart else ():
                painter.fillRect(QRectF(x0, y0, max(x1 - x0, 1), max(y1 - y0, 1)), QColor(colour))
            for x, baseline, text, colour in self.chart.words if self.chart else ():
                painter.setPen(QColor(colour))
                painter.drawText(QPointF(x, baseline), text)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        x, y = event.position().x(), event.position().y()
        for block, section in self.chart.columns if self.chart else ():
            if block.x0 <= x <= block.x1 + 1 and block.y0 <= y <= block.y1:
                self.chosen.emit(section)
                return


def _left_out(section: Section) -> str:
    return "\n".join(f"{photo.input.name}: {term(photo.use)}" for photo in section.left_out[:20])


class SectionsView(QWidget):
    """A window of its own, so that it can stay open beside the review."""

    photo_chosen = Signal(int)  # An input's id.

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle(self.tr("Sections"))
        self.chart, self.table, self.summary = ChartView(), compact(QTableView()), label(wrap=True)
        self._model: Rows[Section] | None = None
        charts = QScrollArea(widgetResizable=True)
        charts.setWidget(self.chart)
        charts.setFixedHeight(264)
        self.setLayout(column(charts, self.summary, self.table, margins=(10, 10, 10, 10), spacing=8))
        resize_within_screen(self, 1180, 600)
        self.chart.chosen.connect(self._choose)
        self.table.clicked.connect(
            lambda index: self._model and self._choose(self._model.things[index.row()])
        )

    def show_condition(self, condition: Condition, legend: Legend, units: UnitSystem) -> None:
        self.chart.show_condition(condition, legend, units)
        earlier, place = self._model, self.table.verticalScrollBar().value()
        self._model = Rows(self, condition.sections, self._fields(condition, legend, units), _left_out)
        self.table.setModel(self._model)
        self.table.resizeColumnsToContents()
        self.table.verticalScrollBar().setValue(place)
        if earlier:
            earlier.deleteLater()
        self.summary.setText(self._summary(condition))

    def _fields(self, condition: Condition, legend: Legend, units: UnitSystem) -> list[Field]:
        tr = self.tr

        def size_of(name: str) -> Field:
            unit = size_unit(legend, name, units)
            return Field(
                f"{legend[name].title}, {unit.symbol}",
                lambda one: figure(unit.from_si(one.tally.size_of(name)) if one.damage_ratio else None),
            )

        return [
            Field(tr("Section"), lambda one: section_name(one, units), is_figure=False),
            *(
                [Field(tr("Lane"), lambda one: one.lane)]
                if any(one.lane for one in condition.sections)
                else []
            ),
            Field(tr("PCI"), lambda one: index_text(condition, one)),
            Field(tr("DR, %"), lambda one: span_text(one.damage_ratio, 2) if one.damage_ratio else "–"),
            Field(
                tr("Rated, {0}").format(units.area.symbol),
                lambda one: figure(units.area.from_si(one.tally.area_m2)),
            ),
            *map(size_of, rated_classes(condition, legend)),
            Field(tr("Photos"), lambda one: f"{one.tally.photos:,}"),
            Field(tr("Left out"), lambda one: f"{len(one.left_out):,}" if one.left_out else ""),
        ]

    def _summary(self, condition: Condition) -> str:
        tr, uses = self.tr, Counter(photo.use for photo in condition.photos)
        counts = ", ".join(f"{term(use)} {count:,}" for use, count in uses.items())
        lines = [tr("Photos: {0}. Graded by {1}.").format(counts, term(condition.route.table.name))]
        if any(section.stretch is None for section in condition.sections):
            lines.append(tr("No photo has a chainage, so each is rated alone."))
        if any(section.tally.unconfirmed_m2 for section in condition.sections):
            lines.append(tr("Some ravelling awaits your verdict and is not in the index."))
        return " ".join(lines)

    def _choose(self, section: Section) -> None:
        if self._model:
            self.table.selectRow(next(row for row, one in enumerate(self._model.things) if one is section))
        if section.photos:
            self.photo_chosen.emit(section.photos[0].input.id)
