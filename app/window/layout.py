"""Where the panels sit. What they do is the controllers' business."""

from pathlib import Path

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import (
    QMainWindow,
    QSizePolicy,
    QSplitter,
    QStackedWidget,
    QTabWidget,
    QToolBar,
    QWidget,
)

from widgets.canvas.canvas import Canvas
from widgets.panels.areas import AreasPanel
from widgets.panels.classes import ClassPanel
from widgets.panels.draw_options import DrawOptions
from widgets.panels.entries import EntryList
from widgets.panels.fitting import Scrolled, resize_within_screen, room_for
from widgets.panels.notice import NoticeBar
from widgets.panels.parts import column, holding, label, row
from widgets.panels.review import ReviewPanel
from widgets.panels.selected import SelectedPanel
from widgets.panels.start_page import StartPage
from widgets.panels.status import StatusBar
from widgets.theme import icon


class MainWindow(QMainWindow):
    dropped, dropped_away = Signal(object), Signal(object)  # Paths; the second while `is_away`.
    page_changed = Signal()
    activated = Signal()
    asked_to_close = Signal(object)  # A receiver may ignore the event.
    closing = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.setWindowIcon(icon("soffit"))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.start_page, self.notice, self.status = StartPage(), NoticeBar(), StatusBar()
        self.inputs, self.canvas, self.review = EntryList(thumbnail_px=44), Canvas(), ReviewPanel()
        self.banner, self.draw_options = NoticeBar(), DrawOptions()  # About the picture, and about the tool.
        self.classes, self.areas, self.selected = ClassPanel(), AreasPanel(), SelectedPanel()
        # Filled by the controllers.
        self.input_buttons, self.task_settings, self.task_details = row(spacing=0), column(), column()
        self.splitters: dict[str, QSplitter] = {}
        self.pages, self._workspace = QStackedWidget(), self._lay_out_workspace()
        self._home: QWidget = self.start_page
        self._tool_bar: QToolBar | None = None
        self.pages.addWidget(self.start_page)
        self.pages.addWidget(self._workspace)
        self.setCentralWidget(holding(column(self.notice, self.pages, spacing=0)))
        self.setStatusBar(self.status)
        resize_within_screen(self, 1366, 768)

    @property
    def is_away(self) -> bool:
        """Whether another page, such as the flight planner, covers the survey or the start page."""
        return self.pages.currentWidget() is not self._home

    def set_tool_bar(self, bar: QToolBar) -> None:
        self._tool_bar = bar
        self.addToolBar(bar)

    def show_workspace(self, is_open: bool) -> None:
        self._home = self._workspace if is_open else self.start_page
        self.come_back()

    def come_back(self) -> None:
        self.show_page(self._home)

    def show_page(self, page: QWidget) -> None:
        if self.pages.indexOf(page) < 0:
            self.pages.addWidget(page)
        if self._tool_bar:
            self._tool_bar.setVisible(page is self._workspace)
        self.pages.setCurrentWidget(page)
        self.page_changed.emit()

    def _lay_out_workspace(self) -> QWidget:
        heading = row(label(self.tr("PICTURES"), "heading"), None, self.input_buttons, margins=(8, 2, 2, 0))
        self.viewer = column(self.banner, self.draw_options, self.canvas, spacing=0)
        self.viewer.setStretchFactor(self.canvas, 1)
        self.picture_panel, self.side_panel = holding(column(heading, self.inputs, spacing=2)), self._side()
        room = room_for(self)
        is_narrow, is_low = room.width() < 1200, room.height() < 600
        upper = self._split(
            "pictures", self.picture_panel, holding(self.viewer), 1, 170 if is_narrow else 200
        )
        middle = self._split("review", upper, self.review, 0, 124 if is_low else 162)
        return self._split("side", middle, self.side_panel, 0, 320 if is_narrow else 350)

    def _side(self) -> QWidget:
        """Where there is no room for all of it, the selected finding stays in sight and the rest scrolls."""
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.tabBar().setDrawBase(False)
        self.tabs.addTab(self.classes, self.tr("Classes"))
        self.tabs.addTab(self.areas, self.tr("Zones and exclusions"))
        overall = Scrolled(column(self.task_settings, self.tabs, margins=(8, 6, 8, 0)))
        selected = holding(column(self.selected, self.task_details, margins=(8, 0, 8, 6), spacing=4))
        selected.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Minimum)
        side = holding(column(overall, selected, None))
        side.setMinimumWidth(310)
        return side

    def _split(self, name: str, first: QWidget, second: QWidget, growing: int, other_px: int) -> QSplitter:
        splitter = self.splitters[name] = QSplitter(handleWidth=1, childrenCollapsible=False)
        splitter.setOrientation(
            Qt.Orientation.Vertical if second is self.review else Qt.Orientation.Horizontal
        )
        splitter.addWidget(first)
        splitter.addWidget(second)
        splitter.setStretchFactor(growing, 1)
        splitter.setSizes([other_px, 1] if growing else [1, other_px])
        return splitter

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            # Never a move, after which a file manager may delete the picture.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        (self.dropped_away if self.is_away else self.dropped).emit(paths)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.ActivationChange and self.isActiveWindow():
            self.activated.emit()
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.asked_to_close.emit(event)
        if event.isAccepted():
            self.closing.emit()
