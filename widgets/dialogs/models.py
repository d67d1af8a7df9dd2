"""The model list with its cards, and the dialog in which a plain model is described."""

import re
from collections.abc import Callable, Mapping, Sequence
from html import escape
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QTextCursor, QTextDocument
from PySide6.QtWidgets import QLineEdit, QListWidget, QMessageBox, QSpinBox, QTextBrowser, QWidget

from inference.models.shelf import Card
from survey.errors import SoffitError
from survey.units import parse_length
from survey.words import term, translated
from widgets.dialogs.form import Form, Sheet
from widgets.panels.fitting import resize_within_screen
from widgets.panels.parts import button, choice, label, row

_SCALINGS = {
    "unit": ([0, 0, 0], [1, 1, 1]),
    "imagenet": ([0.485, 0.456, 0.406], [0.229, 0.224, 0.225]),
    "signed": ([0.5] * 3, [0.5] * 3),
    "bytes": ([0, 0, 0], [1 / 255] * 3),
}
_SCALING_KEYS = "standardization_mean", "standardization_std"


class ModelList(Sheet):
    add_wanted = Signal()
    use_wanted, describe_wanted = Signal(object), Signal(object)  # Each sends a Card.
    copy_wanted, remove_wanted = Signal(object), Signal(object)

    def __init__(self, parent: QWidget, task: str, in_use_sha256: str) -> None:
        """`task` is that of the open survey, if there is one."""
        super().__init__(parent, self.tr("Models"))
        tr, self._task, self._in_use = self.tr, task, in_use_sha256
        self._cards: Sequence[Card] = ()
        self.names, self.page = QListWidget(), QTextBrowser(openLinks=False)
        self.page.setStyleSheet(f"QTextBrowser {{ color: {self.names.palette().text().color().name()} }}")
        self.names.setFixedWidth(230)
        self.names.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.problem = label(role="problem", wrap=True)
        self.add = button(tr("Add a model…"), self.add_wanted.emit)
        self.describe = button(tr("Describe…"), lambda: self.describe_wanted.emit(self.card))
        self.copy = button(tr("Save a copy…"), lambda: self.copy_wanted.emit(self.card))
        self.remove = button(tr("Remove"), self._confirm_removal)
        self.use = button(tr("Use for this survey"), self._use)
        self.body.addLayout(row(self.names, self.page, spacing=10))
        self.body.addWidget(self.problem)
        self.layout().removeWidget(self.buttons)  # type: ignore[union-attr]
        self.body.addLayout(
            row(self.add, self.describe, self.copy, self.remove, None, self.use, self.buttons)
        )
        self.names.currentRowChanged.connect(self._show_card)
        self._show_card()
        resize_within_screen(self, 900, 540)

    @property
    def card(self) -> Card | None:
        return self._cards[self.names.currentRow()] if self.names.currentRow() >= 0 else None

    def show_cards(self, cards: Sequence[Card], current: Card | None) -> None:
        self.names.clear()
        self._cards = cards
        marked = self.tr("{0} (in use)")
        self.names.addItems(
            [marked.format(card.name) if self._is_in_use(card) else card.name for card in cards]
        )
        rows = (
            row for row, card in enumerate(cards) if (card == current if current else self._is_in_use(card))
        )
        self.names.setCurrentRow(next(rows, 0))

    def show_problem(self, text: str) -> None:
        self.problem.setText(text)
        self.problem.setVisible(bool(text))

    def _is_in_use(self, card: Card) -> bool:
        return card.sha256 == self._in_use and (bool(card.sha256) or card.task == self._task)

    def _show_card(self) -> None:
        card = self.card
        for each in (self.copy, self.remove):
            each.setEnabled(bool(card and card.sha256))
        self.describe.setEnabled(bool(card and card.kind in ("Classifier", "Segmenter", "Detector")))
        self.use.setEnabled(bool(card and self._task and card.task in ("", self._task)))
        if card and not card.sha256 and (page := card.path.with_suffix(".md")).exists():
            self.page.setMarkdown(page.read_text(encoding="utf-8"))
            _space_headings(self.page.document())
        elif card:
            self.page.setHtml(self._html(card))

    def _html(self, card: Card) -> str:
        tr = self.tr
        kinds = {
            "Classifier": tr("A classifier: it classes each brick or finding from its crop."),
            "Segmenter": tr("A segmenter: it outlines regions."),
            "Detector": tr("A detector: it finds and boxes or outlines things."),
            "Taught": tr("Taught in a {0} survey.").format(term(card.task)),
        }
        facts = {
            tr("Kind"): kinds.get(card.kind, tr("Trained for {0} surveys.").format(term(card.task))),
            tr("Classes"): tr(", ").join(map(term, card.classes)),
            tr("Sources"): card.sources,
            tr("Licence"): card.licence,
            tr("Measured accuracy"): card.accuracy or tr("None stated. Measure it with soffit evaluate."),
            tr("Limits"): card.limits,
            tr("File, for --model"): str(card.path),
        }
        parts = (
            f"<p><b>{name}</b><br>{escape(translated(text) or tr('None stated.'))}</p>"
            for name, text in facts.items()
        )
        return f"<h2>{escape(card.name)}</h2>{''.join(parts)}"

    def _use(self) -> None:
        self.use_wanted.emit(self.card)
        self.accept()

    def _confirm_removal(self) -> None:
        text = self.tr("Remove Soffit's copy of this model? The file that it came from is left alone.")
        if QMessageBox.question(self, self.tr("Remove"), text) == QMessageBox.StandardButton.Yes:
            self.remove_wanted.emit(self.card)


def _space_headings(document: QTextDocument) -> None:
    """Qt's Markdown gives them no margin."""
    block = document.begin().next()
    while block.isValid():
        if (look := block.blockFormat()).headingLevel():
            look.setTopMargin(14)
            QTextCursor(block).setBlockFormat(look)
        block = block.next()


class DescribeDialog(Form):
    """Its answer is ONNX metadata. `guess` is what the file says or shows of itself."""

    def __init__(
        self, parent: QWidget, guess: Mapping[str, Any], problem: str, on_answer: Callable[[Any], object]
    ) -> None:
        tr = self.tr
        help_text = tr(
            "Say how the model was trained. Soffit keeps a described copy; your file is not changed."
        )
        super().__init__(parent, tr("Describe the model"), on_answer, help_text)
        self.name = QLineEdit(str(guess["name"]))
        kinds = [
            (tr("Classifier"), "Classifier"),
            (tr("Segmenter"), "Segmentor"),
            (tr("YOLO detector"), "Detector"),
        ]
        self.kind = choice(kinds, str(guess.get("model_type")))
        names = guess.get("class_names", guess.get("names"))
        names = list(names.values()) if isinstance(names, dict) else names if isinstance(names, list) else []
        self.classes = QLineEdit(", ".join(map(str, names)))
        self.classes.setPlaceholderText(
            tr("{0} in the model's order, such as: background, crack").format(guess.get("count", tr("All")))
        )
        self.side = QSpinBox(minimum=8, maximum=4096)
        self.side.setReadOnly(guess["is_fixed"])
        self.side.setValue(guess["tile_size"] if guess["tile_size"] in range(8, 4097) else 224)
        self.side.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.side.setSuffix(tr(" px, fixed by the model") if guess["is_fixed"] else " px")
        self._stated = tuple(
            guess.get(key, usual) for key, usual in zip(_SCALING_KEYS, _SCALINGS["unit"], strict=True)
        )
        titles = tr("0 to 1"), tr("ImageNet mean and deviation"), tr("−1 to 1"), tr("0 to 255")
        known = next((name for name, values in _SCALINGS.items() if values == self._stated), "")
        own = [] if known else [(tr("As the file states"), "")]
        self.scaling = choice([*zip(titles, _SCALINGS, strict=True), *own], known)
        self.order = choice([("RGB", "RGB"), ("BGR", "BGR")], guess.get("channel_order"))
        self.resolution = QLineEdit(f"{guess['resolution']} cm" if guess.get("resolution") else "")
        self.resolution.setPlaceholderText(tr("Optional, such as 2 mm"))
        self.licence = QLineEdit(
            str(guess.get("licence", guess.get("license", ""))), placeholderText=tr("Optional")
        )
        for title, field in (
            (tr("Name"), self.name),
            (tr("Kind"), self.kind),
            (tr("Classes"), self.classes),
            (tr("Input size"), self.side),
            (tr("Colour values"), self.scaling),
            (tr("Colour order"), self.order),
            (tr("Size of a pixel"), self.resolution),
            (tr("Licence"), self.licence),
        ):
            self.fields.addRow(title, field)
        self.setMinimumWidth(500)
        self.classes.setFocus()
        if problem:
            self.show_problem(SoffitError(tr("That does not fit: {0}.").format(problem)))

    def answer(self) -> dict[str, Any]:
        names = [name.strip() for name in re.split(r"[,;，；、\t\n]", self.classes.text()) if name.strip()]  # noqa: RUF001
        if not names or not self.name.text().strip():
            raise SoffitError(self.tr("Type a name, and the classes with commas between them."))
        resolution = self.resolution.text().strip()
        return {
            "name": self.name.text().strip(),
            "model_type": self.kind.currentData(),
            "class_names": dict(enumerate(names)),
            "tile_size": self.side.value(),
            **dict(zip(_SCALING_KEYS, _SCALINGS.get(self.scaling.currentData(), self._stated), strict=True)),
            "channel_order": self.order.currentData(),
            "resolution": round(100 * parse_length(resolution), 6) if resolution else 0,
            "licence": self.licence.text().strip(),
        }
