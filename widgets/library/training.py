"""The training window: what to train, and its loss and accuracy as they come."""

from collections.abc import Mapping, Sequence

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QGraphicsView, QPushButton, QSpinBox, QWidget

from widgets.dialogs.form import Sheet
from widgets.panels.fitting import resize_within_screen
from widgets.panels.notice import NoticeBar
from widgets.panels.parts import OneLine, choice, column, holding, label, row
from widgets.theme import colours


class _Chart(pg.PlotWidget):
    def __init__(self, steps: str) -> None:
        theme = colours()
        super().__init__(background=theme.panel, enableMenu=False)
        # pyqtgraph gives these no parent, so they would outlive the window.
        for menu in (self.plotItem.ctrlMenu, *(action.menu() for action in self.plotItem.ctrlMenu.actions())):
            menu.setParent(self, menu.windowFlags())
        self.curve = self.plot(pen=pg.mkPen(theme.accent, width=2), antialias=True)
        self.setMouseEnabled(False, False)
        self.hideButtons()
        self.setLabel("bottom", steps)
        self.getPlotItem().setContentsMargins(0, 8, 12, 0)
        for side in ("left", "bottom"):
            self.getAxis(side).setTextPen(theme.muted)
            self.getAxis(side).enableAutoSIPrefix(False)

    def close(self) -> bool:
        return QGraphicsView.close(self)


class TrainingSheet(Sheet):
    def __init__(self, parent: QWidget, models: Mapping[str, str], missing: str) -> None:
        """`missing` says how to add PyTorch, if it is not there."""
        super().__init__(parent, self.tr("Train a model"))
        self.model = choice((summary, name) for name, summary in models.items())
        self.minutes = QSpinBox(minimum=1, maximum=6000, value=10, suffix=self.tr(" min"))
        titles = {"data": self.tr("Choose…"), "start": self.tr("Start"), "resume": self.tr("Resume")}
        titles["stop"] = self.tr("Stop")
        self.button = {name: QPushButton(title, autoDefault=False) for name, title in titles.items()}
        self.data, self.notice = OneLine(), NoticeBar()
        self.loss, self.accuracy = _Chart(self.tr("Steps")), _Chart(self.tr("Steps"))
        self._loss_title, self._accuracy_title = label(), label()
        fields = QFormLayout(horizontalSpacing=12)
        fields.setContentsMargins(0, 0, 0, 0)
        fields.setLabelAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        fields.addRow(self.tr("Model"), row(self.model, None))
        fields.addRow(self.tr("Pictures"), pictures := row(self.button["data"], self.data))
        pictures.setStretch(1, 1)
        fields.addRow(self.tr("Time"), row(self.minutes, None))
        self.settings = holding(fields)
        charts = row(
            column(self._loss_title, self.loss), column(self._accuracy_title, self.accuracy), spacing=12
        )
        self.work = holding(
            column(self.settings, row(*(self.button[name] for name in ("start", "resume", "stop")), None))
        )
        self.missing = label(missing, wrap=True)
        self.missing.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.body.addWidget(self.missing)
        self.body.addWidget(self.work)
        self.body.addWidget(self.notice)
        self.body.addWidget(curves := holding(charts), 1)
        for part in (self.work, curves) if missing else (self.missing,):
            part.hide()
        resize_within_screen(self, *((560, 140) if missing else (860, 580)))
        self.show_reports([])

    def show_reports(self, reports: Sequence[Mapping[str, float]]) -> None:
        is_seen = any("training_accuracy" in report for report in reports)
        accuracy = (
            self.tr("Accuracy on the training pictures")
            if is_seen
            else self.tr("Accuracy on held-out pictures")
        )
        for chart, title, words, key, factor, figure in (
            (self.loss, self._loss_title, self.tr("Loss"), "loss", 1, ": {0:.3f}"),
            (
                self.accuracy,
                self._accuracy_title,
                accuracy,
                "training_" * is_seen + "accuracy",
                100,
                ": {0:.1f}%",
            ),
        ):
            points = [(report["steps"], report[key] * factor) for report in reports if key in report]
            chart.curve.setData([x for x, _ in points], [y for _, y in points])
            title.setText(words + (figure.format(points[-1][1]) if points else ""))
