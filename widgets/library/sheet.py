"""The library's window: the tree of classes with their counts, and the pictures of the chosen one."""

from collections.abc import Mapping, Sequence

import numpy as np
from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import (
    QHeaderView,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from survey.library.records import is_under
from survey.library.tree import in_tree_order
from survey.words import term
from widgets.dialogs.form import Sheet
from widgets.panels.crops import as_image
from widgets.panels.fitting import resize_within_screen
from widgets.panels.notice import NoticeBar
from widgets.panels.parts import RIGHT, OneLine, column, label, plain_tip, row

CROP_PX = 128
_BRANCH = Qt.ItemDataRole.UserRole


class LibrarySheet(Sheet):
    def __init__(self, parent: QWidget, folder: str) -> None:
        super().__init__(parent, self.tr("Picture library"))
        titles = {
            "add_survey": self.tr("Add this survey's reviewed findings"),
            "import": self.tr("Import…"),
            "export": self.tr("Export…"),
            "train": self.tr("Train a model…"),
            "add_class": self.tr("Add a class…"),
            "remove_class": self.tr("Remove class"),
            "remove": self.tr("Remove selected"),
            "previous": self.tr("Previous"),
            "next": self.tr("Next"),
        }
        self.button = {name: QPushButton(title, autoDefault=False) for name, title in titles.items()}
        self.notice, self.caption, place = NoticeBar(), label(role="muted"), OneLine("muted")
        place.setText(folder)
        self.tree = QTreeWidget()
        self.tree.setIndentation(14)
        self.tree.setHeaderLabels([self.tr("Class"), self.tr("Labels"), self.tr("Held out")])
        self.tree.headerItem().setToolTip(2, self.tr("Kept from training, to measure a model by."))
        self.tree.header().setStretchLastSection(False)
        self.tree.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.tree.setFixedWidth(330)
        self.gallery = QListWidget()
        self.gallery.setProperty("role", "well")
        self.gallery.setIconSize(QSize(CROP_PX, CROP_PX * 3 // 4))
        self.gallery.setUniformItemSizes(True)
        self.gallery.setViewMode(QListWidget.ViewMode.IconMode)
        self.gallery.setMovement(QListWidget.Movement.Static)
        self.gallery.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.gallery.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.gallery.setSpacing(3)
        button = self.button
        self.body.addLayout(
            row(button["add_survey"], button["import"], button["export"], None, button["train"])
        )
        self.body.addWidget(self.notice)
        classes = column(self.tree, row(button["add_class"], button["remove_class"], None))
        paging = row(self.caption, None, button["previous"], button["next"], button["remove"])
        halves = row(classes, column(self.gallery, paging), spacing=12)
        halves.setStretch(1, 1)
        self.body.addLayout(halves, 1)
        self.body.addWidget(place)
        resize_within_screen(self, 1000, 620)

    @property
    def branch(self) -> str:
        item = self.tree.currentItem()
        return item.data(0, _BRANCH) if item else ""

    def show_classes(
        self, classes: Sequence[str], counts: Mapping[str, int], held_out: Mapping[str, int], chosen: str
    ) -> None:
        items = {"": self.tree.invisibleRootItem()}
        with QSignalBlocker(self.tree):
            self.tree.clear()
            for branch in in_tree_order(classes):
                parent, _, name = branch.rpartition("/")
                items[branch] = item = QTreeWidgetItem(items[parent], [term(name.replace("_", " "))])
                item.setData(0, _BRANCH, branch)
                for index, numbers in enumerate((counts, held_out), 1):
                    item.setText(
                        index, f"{sum(n for each, n in numbers.items() if is_under(each, branch)):,}"
                    )
                    item.setTextAlignment(index, RIGHT)
            self.tree.expandAll()
            self.tree.setCurrentItem(
                items[chosen if chosen and chosen in items else classes[0].partition("/")[0]]
            )

    def show_crops(self, crops: Sequence[tuple[np.ndarray, str, str]]) -> None:
        """Each with its class and its origin."""
        self.gallery.clear()
        for rgb, name, origin in crops:
            tile = QPixmap(self.gallery.iconSize() * self.devicePixelRatioF())
            tile.fill(Qt.GlobalColor.transparent)
            ratio, smoothly = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
            image = as_image(rgb).scaled(tile.size(), ratio, smoothly)
            with QPainter(tile) as painter:
                painter.drawImage((tile.width() - image.width()) // 2, tile.height() - image.height(), image)
            tile.setDevicePixelRatio(self.devicePixelRatioF())
            shown = self.fontMetrics().elidedText(
                term(name.replace("_", " ")), Qt.TextElideMode.ElideRight, CROP_PX
            )
            QListWidgetItem(QIcon(tile), shown, self.gallery).setToolTip(plain_tip(origin))
