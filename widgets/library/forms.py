"""Asking what to import a folder's classes as, and which format to export."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtWidgets import QComboBox, QFormLayout, QScrollArea, QWidget

from survey.errors import SoffitError
from survey.library.records import is_unnamed
from survey.library.tree import placed, resolved
from survey.words import translated
from widgets.dialogs.form import Form
from widgets.panels.parts import choice, holding, label


class ImportForm(Form):
    """Answers with a class of the library, or nothing, for each of the folder's."""

    def __init__(
        self,
        parent: QWidget,
        counts: Mapping[str, int],
        classes: Sequence[str],
        branch: str,
        on_answer: Callable[[dict[str, str]], object],
    ) -> None:
        super().__init__(parent, self.tr("Import labelled pictures"), on_answer)
        self._classes = classes
        self.boxes: dict[str, QComboBox] = {}
        rows = QFormLayout()
        for name, count in counts.items():
            self.boxes[name] = box = QComboBox(editable=True)
            box.addItems(classes)
            box.setEditText("" if is_unnamed(name) else placed(name, branch))
            rows.addRow(label(f"{name} ({count:,})"), box)
        scroll = QScrollArea(widgetResizable=True)
        scroll.setFrameShape(QScrollArea.Shape.NoFrame)
        scroll.setWidget(holding(rows))
        words = self.tr("Choose or type the library's class for each. One left empty is not imported.")
        self.fields.addRow(label(words, "muted", wrap=True))
        self.fields.addRow(scroll)
        self.resize(520, min(560, 130 + 32 * len(counts)))

    def answer(self) -> dict[str, str]:
        typed = {name: box.currentText().strip() for name, box in self.boxes.items()}
        if not any(typed.values()):
            raise SoffitError(self.tr("Choose a class for at least one."))
        return {name: text and resolved(text, self._classes) for name, text in typed.items()}


class ExportForm(Form):
    def __init__(
        self, parent: QWidget, branch: str, titles: Mapping[str, str], on_answer: Callable[[str], object]
    ) -> None:
        super().__init__(parent, self.tr("Export the library"), on_answer)
        self.format = choice((translated(title), name) for name, title in titles.items())
        self.fields.addRow(self.tr("Classes"), label(branch))
        self.fields.addRow(self.tr("Format"), self.format)

    def answer(self) -> str:
        return self.format.currentData()
