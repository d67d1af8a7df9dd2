"""What the dialogs share. None blocks: each hands its answer to a callback."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QWidget

from survey.errors import SoffitError
from survey.words import translated
from widgets.panels.parts import column, label

_Button = QDialogButtonBox.StandardButton


class Sheet(QDialog):
    """A dialog that is only read and closed."""

    def __init__(self, parent: QWidget, title: str, buttons: QDialogButtonBox.StandardButton = _Button.Close):
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.body = column(spacing=10)
        self.buttons = QDialogButtonBox(buttons)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        for each in self.buttons.buttons():
            each.setIcon(QIcon())
        self.setLayout(column(self.body, self.buttons, margins=(16, 16, 16, 14), spacing=14))

    def sizeHint(self) -> QSize:
        """Or its height would be that of words wrapped to a width that it never has."""
        return super().sizeHint().expandedTo(QSize(self.minimumWidth(), 0))


class Form(Sheet):
    """Stays open, and says why, while `answer` raises a SoffitError."""

    def __init__(self, parent: QWidget, title: str, on_answer: Callable[[Any], object], help_text: str = ""):
        super().__init__(parent, title, _Button.Ok | _Button.Cancel)
        self._on_answer = on_answer
        self.fields = QFormLayout(horizontalSpacing=12, verticalSpacing=8)
        self.fields.setLabelAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self.problem = label(role="problem", wrap=True)
        self.problem.hide()
        if help_text:
            self.body.addWidget(label(help_text, "muted", wrap=True))
        self.body.addLayout(self.fields)
        self.body.addWidget(self.problem)
        self.setMinimumWidth(420)

    def answer(self) -> Any:
        raise NotImplementedError

    def accept(self) -> None:
        try:
            answer = self.answer()
        except SoffitError as error:
            self.show_problem(error)
        else:
            super().accept()
            self._on_answer(answer)

    def attempt(self, step: Callable[[], object]) -> None:
        """For a button of the form's own: what goes wrong is said in the form."""
        self.problem.hide()
        try:
            step()
        except SoffitError as error:
            self.show_problem(error)

    def show_problem(self, error: SoffitError) -> None:
        self.problem.setText(translated(str(error)))
        self.problem.show()
        self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))


class NameDialog(Form):
    def __init__(self, parent: QWidget, title: str, name: str, on_answer: Callable[[str], object]) -> None:
        super().__init__(parent, title, on_answer)
        self.name = QLineEdit(name)
        self.name.selectAll()
        self.fields.addRow(self.tr("Name"), self.name)
        self.name.setFocus()

    def answer(self) -> str:
        if not self.name.text().strip():
            raise SoffitError(self.tr("Type a name."))
        return self.name.text().strip()
