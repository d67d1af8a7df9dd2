"""The listed findings as a sortable table. Order and selection stay in the list's arrays."""

from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QRect, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QShowEvent
from PySide6.QtWidgets import QAbstractItemView, QStyledItemDelegate, QStyleOptionViewItem, QTableView
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from survey.export.looks import amount
from survey.findings import Finding, State
from survey.gauge import Gauge
from survey.legend import Legend
from survey.spatial import object_array
from survey.store import SEVERITIES, InputSnapshot
from widgets.panels.finding_list import FindingList, SortKey, confidences
from widgets.panels.gallery import step_by_key
from widgets.panels.parts import LEFT, RIGHT, ROW_HEIGHT_PX, compact
from widgets.panels.wording import Wording, labels, swatch
from widgets.theme import colours

Index = QModelIndex | QPersistentModelIndex
Text = Callable[[InputSnapshot, Finding], str]
_CLASS, _CONFIDENCE = 2, 3
_ARROW_PX = 14  # The room that the style sheet keeps beside a heading for its arrow.
_ROOT = QModelIndex()
_NO_LINE = LineString()


class Column(NamedTuple):
    title: str
    width_px: int
    text: Text
    key: SortKey | None = None  # None: in the order of the text.
    is_figure: bool = False
    suits: Callable[[Legend], bool] = lambda legend: True


class _Model(QAbstractTableModel):
    def __init__(self, findings: FindingList) -> None:
        super().__init__(findings)
        self._findings, self._count = findings, 0
        tr, words = self.tr, Wording(self)
        of_bricks = partial(Column, suits=lambda legend: legend.has_units)
        self.columns = [
            Column(tr("Id"), 56, lambda _, one: str(one.id), lambda shown: shown.findings.ids, True),
            of_bricks(tr("Kind"), 84, lambda _, one: words.kind(one)),
            Column(tr("Class"), 160, lambda shown, one: labels(shown.legend, one.classes)),
            Column(tr("Confidence"), 92, _confidence, confidences, True),
            Column(tr("State"), 90, lambda _, one: words.states[one.state]),
            of_bricks(tr("Course"), 68, lambda _, one: str(_course(one) or ""), _keys(_course), True),
            Column(tr("Outline area"), 104, _area, _areas, True),
            Column(tr("Length"), 80, _length, _lengths, True, attrgetter("has_lengths")),
            Column(tr("Severity"), 76, lambda _, one: words.severities.get(one.severity, ""), _keys(_grade)),
            Column(tr("Note"), 120, lambda _, one: one.note),
        ]

    def follow(self) -> None:
        count = len(self._findings)
        if count > self._count:
            self.beginInsertRows(_ROOT, self._count, count - 1)
            self._count = count
            self.endInsertRows()
        elif count < self._count:
            self.beginRemoveRows(_ROOT, count, self._count - 1)
            self._count = count
            self.endRemoveRows()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return self._count

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.columns)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        if orientation is Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole:
            return self.columns[section].title
        if orientation is Qt.Orientation.Horizontal and role == Qt.ItemDataRole.TextAlignmentRole:
            return RIGHT if self.columns[section].is_figure else LEFT
        return None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        shown = self._findings.snapshot
        if role == Qt.ItemDataRole.DisplayRole and shown and index.row() < len(self._findings):
            return self.columns[index.column()].text(shown, self._findings[index.row()])
        return None

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        def by_text(shown: InputSnapshot) -> NDArray:
            return _keys(partial(self.columns[column].text, shown))(shown)

        self._findings.sort(self.columns[column].key or by_text, order is Qt.SortOrder.DescendingOrder)


class _CellPainter(QStyledItemDelegate):
    """One call into Python for each cell, where the usual delegate makes seven."""

    def __init__(self, findings: FindingList, columns: list[Column]) -> None:
        super().__init__(findings)
        self._findings, self._columns = findings, columns

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        shown, theme = self._findings.snapshot, colours()
        if shown is None or index.row() >= len(self._findings):
            return
        finding, column = self._findings[index.row()], self._columns[index.column()]
        if self._findings.is_selected(index.row()):
            painter.fillRect(option.rect, QColor(theme.selection))
        line = option.rect.adjusted(5, 0, -_ARROW_PX if column.is_figure else -5, 0)
        if index.column() == _CLASS and finding.main_class in shown.legend:
            entry = shown.legend[finding.main_class]
            swatch(entry.colour, entry.hatch).paint(painter, QRect(line.left(), line.top() + 4, 12, 12))
            line.adjust(17, 0, 0, 0)
        text = option.fontMetrics.elidedText(
            column.text(shown, finding), Qt.TextElideMode.ElideRight, line.width()
        )
        painter.setPen(QColor(theme.faint if finding.state is State.REJECTED else theme.text))
        painter.drawText(line, (RIGHT if column.is_figure else LEFT) | Qt.TextFlag.TextSingleLine, text)


class FindingTableView(QTableView):
    def __init__(self, findings: FindingList) -> None:
        super().__init__()
        self._findings, self._model = findings, _Model(findings)
        compact(self).setModel(self._model)
        self.setAccessibleName(self.tr("Table of findings"))
        self.setItemDelegate(_CellPainter(findings, self._model.columns))
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        for number, column in enumerate(self._model.columns):
            self.setColumnWidth(number, column.width_px)
        self.horizontalHeader().setStretchLastSection(True)
        self.horizontalHeader().setObjectName("sorting")
        self.horizontalHeader().setSortIndicator(_CONFIDENCE, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(True)
        findings.changed.connect(self._follow)
        findings.reordered.connect(self.scrollToTop)
        findings.selection_changed.connect(self._reveal)

    def _follow(self) -> None:
        self._model.follow()
        if shown := self._findings.snapshot:
            for number, column in enumerate(self._model.columns):
                self.setColumnHidden(number, not column.suits(shown.legend))
        self.viewport().update()

    def _reveal(self) -> None:
        if self.isVisible() and self._findings.current >= 0:
            self.scrollTo(self._model.index(self._findings.current, max(0, self.columnAt(0))))
        self.viewport().update()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._reveal()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (position := self.rowAt(int(event.position().y()))) >= 0:
            self._findings.choose(position, event.modifiers())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step_by_key(self._findings, event, 1, max(1, self.viewport().height() // ROW_HEIGHT_PX))


def _keys(value: Callable[[Finding], Any]) -> SortKey:
    def ranks(shown: InputSnapshot) -> NDArray:
        values = list(map(value, shown.findings.values()))
        rank = {each: number for number, each in enumerate(sorted(set(values)))}
        return np.array([rank[each] for each in values], int)

    return ranks


def _confidence(shown: InputSnapshot, finding: Finding) -> str:
    return f"{finding.confidence:.0%}" if finding.predicted else ""


def _course(finding: Finding) -> int:
    return int(finding.attributes.get("course", 0))


def _grade(finding: Finding) -> int:
    return SEVERITIES.index(finding.severity) if finding.severity in SEVERITIES else -1


def _gauge(shown: InputSnapshot) -> Gauge:
    return Gauge(shown.input.scale, shown.units)


def _area(shown: InputSnapshot, finding: Finding) -> str:
    gauge = _gauge(shown)
    return amount(float(gauge.areas(object_array([finding.geometry]))[0]), gauge.units.area)


def _areas(shown: InputSnapshot) -> NDArray:
    return _gauge(shown).areas(shown.findings.geometries)


def _line(legend: Legend, finding: Finding) -> BaseGeometry:
    line = finding.centre_line
    return line.lines if line and legend.is_length(finding.main_class) else _NO_LINE


def _length(shown: InputSnapshot, finding: Finding) -> str:
    if (line := _line(shown.legend, finding)).is_empty:
        return ""
    gauge = _gauge(shown)
    return amount(float(gauge.lengths(object_array([line]))[0]), gauge.units.length)


def _lengths(shown: InputSnapshot) -> NDArray:
    return _gauge(shown).lengths(object_array(_line(shown.legend, one) for one in shown.findings.values()))
