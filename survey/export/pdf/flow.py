"""Headings, text and tables that run down the report's pages."""

from collections.abc import Sequence
from heapq import nlargest
from typing import NamedTuple

import numpy as np

from survey.export.looks import INK, MUTED
from survey.export.pdf.pen import Pen, Type
from survey.export.plane import Extent
from survey.legend import LegendClass
from survey.words import tr

BODY, SMALL, STRONG = Type(), Type(7.5, MUTED), Type(bold=True)
_HEAD = Type(7.2, MUTED, bold=True)
_MARGIN_MM, _FOOT_MM = 18.0, 20.0
_SWATCH_MM, _UNBROKEN_MM = 8.5, 34.0
_HEADING_MM, _PARAGRAPH_GAP_MM = 11.0, 1.2


class Column(NamedTuple):
    title: str
    weight: float = 1.0
    align: float = 1.0


class Line(NamedTuple):
    cells: Sequence[str]
    swatch: LegendClass | None = None
    is_total: bool = False


class Flow:
    def __init__(self, pen: Pen, page_mm: tuple[float, float], footer: str) -> None:
        self.pen = pen
        self._page_mm, self._footer = page_mm, footer
        self.left, self.width = _MARGIN_MM, page_mm[0] - 2 * _MARGIN_MM
        self.y = 0.0
        self._page_number = 0

    @property
    def right(self) -> float:
        return self.left + self.width

    def new_page(self) -> None:
        pen, foot = self.pen, self._page_mm[1] - 14
        pen.new_page(*self._page_mm)
        pen.rule(self.left, foot, self.right, foot)
        pen.lines(self.left, foot + 1, [SMALL.fitted(self._footer, self.width - 25)], SMALL)
        pen.lines(self.right, foot + 1, [tr("Page {0}").format(pen.page_number)], SMALL, align=1)
        self.y, self._page_number = _MARGIN_MM, pen.page_number

    @property
    def room_mm(self) -> float:
        """Left on this page; none once a drawing sheet has followed it."""
        return self._page_mm[1] - _FOOT_MM - self.y if self._page_number == self.pen.page_number else 0.0

    def need(self, height_mm: float) -> bool:
        """Starts a page if this one has too little room, and says so."""
        is_full = height_mm > self.room_mm
        if is_full:
            self.new_page()
        return is_full

    def title(self, text: str, size_pt: float) -> None:
        self.paragraph(text, Type(size_pt, bold=True))
        self.pen.rule(self.left, self.y, self.right, self.y, INK, 0.5)
        self.y += 3

    def heading(self, text: str, kept_with_mm: float = 30) -> None:
        if not self.need(_HEADING_MM + kept_with_mm):
            self.y += 4
        self.paragraph(text, Type(11, bold=True))

    def paragraph(self, text: str, face: Type = BODY) -> None:
        for line in face.wrapped(text, self.width):
            self.need(face.leading_mm)
            self.y = self.pen.lines(self.left, self.y, [line], face)
        self.y += _PARAGRAPH_GAP_MM

    def small_print_mm(self, paragraphs: Sequence[str]) -> float:
        """The room that `small_print` takes."""
        lines = sum(len(SMALL.wrapped(text, self.width)) for text in paragraphs)
        return _HEADING_MM + lines * SMALL.leading_mm + (len(paragraphs) - 1) * _PARAGRAPH_GAP_MM

    def small_print(self, heading: str, paragraphs: Sequence[str]) -> None:
        self.heading(heading, self.small_print_mm(paragraphs) - _HEADING_MM)
        for text in paragraphs:
            self.paragraph(text, SMALL)

    def facts(self, facts: Sequence[tuple[str, str]]) -> None:
        """Names and values in two columns. Those without a value are left out."""
        given = [fact for fact in facts if fact[1]]
        half = self.width / 2
        for start in range(0, len(given), 2):
            pair = [(name, BODY.wrapped(value, half - 26, 4)) for name, value in given[start : start + 2]]
            height = max(len(lines) for _, lines in pair) * BODY.leading_mm + 0.8
            self.need(height)
            for column, (name, lines) in enumerate(pair):
                self.pen.lines(self.left + column * half, self.y + 0.3, [name], SMALL)
                self.pen.lines(self.left + column * half + 22, self.y, lines, BODY)
            self.y += height

    def table(self, columns: Sequence[Column], lines: Sequence[Line]) -> None:
        """A column with nothing in it is left out."""
        kept = [
            at
            for at in range(len(columns))
            if not (at and lines) or any(line.cells[at] not in ("", "–") for line in lines)
        ]
        columns = [columns[at] for at in kept]
        lines = [line._replace(cells=[line.cells[at] for at in kept]) for line in lines]
        widths = _widths(columns, lines, self.width)
        head = Line([column.title for column in columns])
        self._row(columns, widths, head, _HEAD)
        for line in lines:
            face = STRONG if line.is_total else BODY
            if self.need(_height(_wrapped_cells(widths, line, face), face)):
                self._row(columns, widths, head, _HEAD)
            self._row(columns, widths, line, face)
        self.y += 2

    def _row(self, columns: Sequence[Column], widths: Sequence[float], line: Line, face: Type) -> None:
        cells, x = _wrapped_cells(widths, line, face), self.left
        height = _height(cells, face)
        if line.swatch:
            self.pen.swatch(Extent(x, self.y + 1.2, x + _SWATCH_MM - 2, self.y + 5.0), line.swatch)
        for index, (column, width, lines) in enumerate(zip(columns, widths, cells, strict=True)):
            indent = _SWATCH_MM if line.swatch and not index else 0
            if index and not column.align:
                indent = 2
            top = self.y + height - 1 - len(lines) * face.leading_mm if face is _HEAD else self.y + 1
            self.pen.lines(x + indent + column.align * width, top, lines, face, column.align)
            x += width
        self.y += height
        if face is _HEAD:
            self.pen.rule(self.left, self.y, self.right, self.y, INK, 0.25)
        else:
            self.pen.rule(self.left, self.y, self.right, self.y)


def _widths(columns: Sequence[Column], lines: Sequence[Line], whole_mm: float) -> list[float]:
    """By weight, but wide enough for the heading's longest word and for short cells, which must not break."""
    weights = np.array([column.weight for column in columns])
    least = np.array(
        [_least_mm(column.title, {line.cells[at] for line in lines}) for at, column in enumerate(columns)]
    )
    least[0] += _SWATCH_MM * any(line.swatch for line in lines)
    if least.sum() >= whole_mm:
        return (least * whole_mm / least.sum()).tolist()
    spare = (weights * whole_mm / weights.sum() - least).clip(0)
    return (least + spare * (whole_mm - least.sum()) / spare.sum()).tolist()


def _least_mm(title: str, cells: set[str]) -> float:
    longest_mm = max(map(BODY.width_mm, nlargest(20, cells, key=len)), default=0)
    words_mm = [_HEAD.width_mm(word) for word in title.split() if word.isascii()]
    return 2.2 + min(_UNBROKEN_MM, max(longest_mm, *words_mm, _HEAD.width_mm(title) / 2))


def _wrapped_cells(widths: Sequence[float], line: Line, face: Type) -> list[list[str]]:
    rooms = [widths[0] - (_SWATCH_MM if line.swatch else 0), *widths[1:]]
    return [face.wrapped(cell, room - 2, 45) for cell, room in zip(line.cells, rooms, strict=True)]


def _height(cells: Sequence[Sequence[str]], face: Type) -> float:
    return max(map(len, cells)) * face.leading_mm + 2
