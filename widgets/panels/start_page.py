"""The empty window: somewhere to drop pictures, the recent surveys and the samples."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QDateTime, QLocale, Qt, Signal
from PySide6.QtWidgets import QFrame, QLabel, QListWidgetItem, QPushButton, QWidget

from widgets.panels.entries import Entry, EntryList
from widgets.panels.fitting import Scrolled
from widgets.panels.parts import button, choice, column, holding, label, offer, row
from widgets.theme import icon


class StartPage(QWidget):
    pictures_wanted = Signal()
    survey_wanted = Signal()
    sample_wanted = Signal()
    recent_chosen = Signal(Path)

    def __init__(self) -> None:
        super().__init__()
        self.open_button = button(self.tr("Open pictures…"), self.pictures_wanted.emit)
        self.open_button.setDefault(True)
        self.sample_buttons: dict[str, QPushButton] = {}
        self._samples = row(label(self.tr("Try a generated sample"), "muted"), None)
        self.task = choice()
        self.task.setAccessibleName(self.tr("What to inspect"))
        self.recent = EntryList(thumbnail_px=24)
        self.recent.setCursor(Qt.CursorShape.PointingHandCursor)
        self.recent.itemClicked.connect(self._choose)
        self.recent.itemActivated.connect(self._choose)
        self._recent_heading = label(self.tr("RECENT SURVEYS"), "heading")
        self.other_work = row(
            label(self.tr("Other work"), "muted"), None, spacing=2
        )  # Filled from the actions.
        page = holding(
            column(
                self._title(),
                self._drop_zone(),
                column(self._samples, self.other_work, spacing=4),
                column(self._recent_heading, self.recent, spacing=4),
                spacing=12,
            )
        )
        page.setFixedWidth(640)
        centred = row(None, column(None, page, None), None, margins=(12, 12, 12, 12))
        self.setLayout(column(Scrolled(centred)))

    def offer_tasks(self, tasks: Sequence[tuple[str, str]], current: str) -> None:
        offer(self.task, tasks, current)
        for title, task in tasks:
            self.sample_buttons[task] = button(title, partial(self._try, task))
            self._samples.addWidget(self.sample_buttons[task])

    def _try(self, task: str) -> None:
        self.task.setCurrentIndex(self.task.findData(task))
        self.sample_wanted.emit()

    def show_recent(self, paths: Sequence[Path]) -> None:
        self._paths = list(paths)
        self.recent.show_entries([self._entry(path) for path in paths])
        self.recent.setFixedHeight(min(len(paths), 5) * self.recent.row_height_px + 2)
        self._recent_heading.setVisible(bool(paths))
        self.open_button.setFocus()

    def _entry(self, path: Path) -> Entry:
        changed = QDateTime.fromSecsSinceEpoch(int(path.stat().st_mtime))
        when = QLocale().toString(changed, self.tr("d MMM yyyy, HH:mm"))
        return Entry(path.stem, f"{when}  ·  {path.parent}", tip=str(path), icon="survey")

    def _choose(self, item: QListWidgetItem) -> None:
        self.recent_chosen.emit(self._paths[self.recent.row(item)])

    def _title(self) -> QWidget:
        logo = QLabel(pixmap=icon("soffit").pixmap(56))
        summary = label(self.tr("Inspect, review and measure built things from pictures."), "muted")
        return holding(row(logo, column(label("Soffit", "title"), summary, spacing=0), None, spacing=14))

    def _drop_zone(self) -> QFrame:
        survey_button = button(self.tr("Open a survey…"), self.survey_wanted.emit)
        invitation = label(self.tr("Drop pictures, a folder or a survey here"), "strong")
        formats = label(
            self.tr("JPEG, TIFF, GeoTIFF, PNG and HEIC. For roads and drones also MP4 and MOV"), "muted"
        )
        zone = QFrame()
        zone.setObjectName("dropZone")
        zone.setMinimumHeight(176)
        zone.setLayout(
            column(
                None,
                row(None, label(self.tr("Inspect"), "strong"), self.task, None, margins=(0, 0, 0, 8)),
                row(None, invitation, None),
                row(None, formats, None),
                row(None, self.open_button, survey_button, None, margins=(0, 10, 0, 0)),
                None,
            )
        )
        return zone
