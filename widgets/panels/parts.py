"""Small pieces that panels and dialogs share."""

from collections.abc import Callable, Iterable
from html import escape
from typing import Any, TypeVar

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QAction, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QBoxLayout,
    QComboBox,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QHeaderView,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QTableView,
    QTableWidget,
    QTableWidgetItem,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from widgets.theme import icon

Part = QWidget | QLayout | None  # None is stretchable space.
View = TypeVar("View", bound=QTableView)
ROW_HEIGHT_PX = 21
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """A label that never reads its text as markup."""
    made = QLabel(textFormat=Qt.TextFormat.PlainText, text=text, wordWrap=wrap)
    made.setProperty("role", role)
    return made


class OneLine(QLabel):
    """Plain text that is shortened rather than widen its panel."""

    def __init__(self, role: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", role)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() + 1)
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), shown)


def rule() -> QFrame:
    made = QFrame()
    made.setObjectName("rule")
    made.setFixedHeight(1)
    return made


def plain_tip(text: str) -> str:
    return f"<p style='white-space:pre-wrap'>{escape(text)}</p>" if text else ""


def plain_title(text: str) -> str:
    """For menus and buttons, where an ampersand would mark a mnemonic."""
    return text.replace("&", "&&")


def button(text: str, on_click: Callable[[], object], tip: str = "") -> QPushButton:
    made = QPushButton(text, autoDefault=False)
    made.setToolTip(tip)
    made.clicked.connect(lambda: on_click())
    return made


def flat_button(text: str = "", icon_name: str = "", tip: str = "", menu: QMenu | None = None) -> QToolButton:
    made = QToolButton()
    made.setText(text)
    made.setToolTip(tip)
    made.setAccessibleName(text or tip)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if icon_name:
        made.setIcon(icon(icon_name))
    elif text:
        made.setProperty("role", "link")  # Else it would pass for a label.
    if icon_name and text:
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    if menu is not None:
        made.setMenu(menu)
        made.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    return made


def action_button(action: QAction, with_text: bool = True) -> QToolButton:
    made = QToolButton()
    made.setDefaultAction(action)
    action.visibleChanged.connect(lambda: made.setVisible(action.isVisible()))
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    if action.icon().isNull():
        made.setProperty("role", "link")
    if with_text:
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return made


def link_to(action: QAction) -> QToolButton:
    made = flat_button(action.iconText(), tip=action.toolTip())
    made.clicked.connect(action.trigger)
    return made


def choice(options: Iterable[tuple[str, Any]] = (), current: Any = None) -> QComboBox:
    box = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
    offer(box, options, current)
    return box


def offer(box: QComboBox, options: Iterable[tuple[str, Any]], current: Any) -> None:
    """Replace the box's (title, value) pairs without a signal."""
    with QSignalBlocker(box):
        box.clear()
        for title, value in options:
            box.addItem(title, value)
        box.setCurrentIndex(max(0, box.findData(current)))


def row(*parts: Part, margins: tuple[int, int, int, int] = (0, 0, 0, 0), spacing: int = 6) -> QHBoxLayout:
    layout = QHBoxLayout()
    _fill(layout, parts, margins, spacing)
    return layout


def column(*parts: Part, margins: tuple[int, int, int, int] = (0, 0, 0, 0), spacing: int = 6) -> QVBoxLayout:
    layout = QVBoxLayout()
    _fill(layout, parts, margins, spacing)
    return layout


def grid(across_px: int, down_px: int) -> QGridLayout:
    layout = QGridLayout()
    layout.setHorizontalSpacing(across_px)
    layout.setVerticalSpacing(down_px)
    return layout


def holding(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def _fill(layout: QBoxLayout, parts: Iterable[Part], margins: tuple[int, int, int, int], gap: int) -> None:
    layout.setContentsMargins(*margins)
    layout.setSpacing(gap)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QWidget):
            layout.addWidget(part)
        else:
            layout.addLayout(part)


def compact(table: View) -> View:
    table.verticalHeader().hide()
    table.verticalHeader().setMinimumSectionSize(ROW_HEIGHT_PX)
    table.verticalHeader().setDefaultSectionSize(ROW_HEIGHT_PX)
    table.horizontalHeader().setHighlightSections(False)
    table.setShowGrid(False)
    table.setWordWrap(False)
    table.setTabKeyNavigation(False)
    table.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
    table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
    table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
    return table


class TextTable(QTableWidget):
    """Read-only rows: words in the first columns, figures in the others."""

    def __init__(self, word_columns: int = 1) -> None:
        super().__init__()
        self._word_columns = word_columns
        compact(self)

    def show_rows(self, heads: list[str], rows: list[list[str]], least_width_px: int = 30) -> None:
        self.horizontalHeader().setMinimumSectionSize(least_width_px)
        self.setColumnCount(len(heads))
        self.setRowCount(len(rows))
        for index, head in enumerate(heads):
            self.setHorizontalHeaderItem(index, self._cell(head, index))
            for number, texts in enumerate(rows):
                self.setItem(number, index, self._cell(texts[index], index))
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)

    def sizeHintForColumn(self, column: int) -> int:
        """A gap, or two figures would read as one."""
        return super().sizeHintForColumn(column) + 3

    def explain_columns(self, *tips: str) -> None:
        for index, tip in enumerate(tips):
            if head := self.horizontalHeaderItem(index):
                head.setToolTip(tip)

    def fit_rows(self, most: int) -> None:
        self.setFixedHeight((min(self.rowCount(), most) + 1) * ROW_HEIGHT_PX + 2)

    def cell(self, number: int, index: int) -> QTableWidgetItem:
        item = self.item(number, index)
        assert item is not None
        return item

    def _cell(self, text: str, index: int) -> QTableWidgetItem:
        item = QTableWidgetItem(text)
        item.setTextAlignment(LEFT if index < self._word_columns else RIGHT)
        return item
