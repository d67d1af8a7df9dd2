"""Drawing on a page in millimetres from its top left. Text is only ever text: nothing parses it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from io import BytesIO
from math import hypot
from pathlib import Path

import numpy as np
from reportlab import rl_config
from reportlab.lib.units import mm
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfgen.canvas import Canvas

from survey.export.fonts import CHINESE, REGULAR, font_runs, loaded_font, one_line, shortened
from survey.export.hatches import HATCH_LINES, SPACING_MM
from survey.export.looks import INK, RULE, printable, swatch_tint
from survey.export.plane import Extent
from survey.export.rasters import as_jpeg
from survey.legend import Hatch, LegendClass

rl_config.useA85 = 0  # It would enlarge every picture by a quarter, slowly.
# Chinese may break anywhere but before a stop or a closing bracket.
_WORDS = re.compile(r"(?:[\u2e80-\uffff]|[^ \u2e80-\uffff]{1,24} ?| )[\u3001\u3002\uff09\uff0c\uff1a\uff1b]?")


@dataclass(frozen=True)
class Type:
    size_pt: float = 8.5
    colour: str = INK
    bold: bool = False

    @property
    def leading_mm(self) -> float:
        return 1.42 * self.size_pt / mm

    def width_mm(self, text: str) -> float:
        runs = font_runs(text, self.bold)
        return sum(_registered(name).stringWidth(run, self.size_pt) for name, run in runs) / mm

    def fitted(self, text: str, room_mm: float) -> str:
        return shortened(text, lambda part: self.width_mm(part) <= room_mm + 0.01)

    def wrapped(self, text: str, room_mm: float, most_lines: int | None = None) -> list[str]:
        lines = []
        for paragraph in text.splitlines() or [""]:
            lines.append("")
            for word in _WORDS.findall(one_line(paragraph)):
                if lines[-1] and self.width_mm(lines[-1] + word) > room_mm + 0.01:
                    lines.append("")
                lines[-1] += word
        if most_lines and len(lines) > most_lines:
            lines[most_lines - 1 :] = [f"{lines[most_lines - 1].rstrip()}…"]
        return [self.fitted(line, room_mm) for line in lines]


@cache
def _registered(name: str) -> pdfmetrics.Font:
    font = loaded_font(name)
    pdfmetrics.registerFont(font)
    return font


@dataclass(frozen=True)
class _Jpeg:
    """ReportLab's own reader decodes each picture only to name it, and then keeps the pixels."""

    content: bytes

    def __str__(self) -> str:
        return sha256(self.content).hexdigest()

    def jpeg_fh(self) -> BytesIO:
        return BytesIO(self.content)


class Pen:
    def __init__(self, path: Path) -> None:
        _registered(REGULAR)
        self.canvas = Canvas(str(path), initialFontName=REGULAR, pageCompression=1)
        # A map that the printer shrinks to fit is no longer to scale.
        self.canvas.setViewerPreference("PrintScaling", "None")
        self.page = Extent(0, 0, 0, 0)
        self.page_number = 0

    def new_page(self, width_mm: float, height_mm: float) -> None:
        if self.page_number:
            self.canvas.showPage()
        self.page_number += 1
        self.page = Extent(0, 0, width_mm, height_mm)
        self.canvas.setPageSize((width_mm * mm, height_mm * mm))
        self.canvas.setLineJoin(1)

    def bookmark(self, title: str) -> None:
        key = f"page {self.page_number}"
        self.canvas.bookmarkPage(key)
        self.canvas.addOutlineEntry(one_line(title), key)

    def text(self, x: float, baseline: float, text: str, face: Type, align: float = 0.0) -> None:
        """`align` is 0 for left, 0.5 for centred and 1 for right."""
        left = x - align * face.width_mm(text) if align else x
        line = self.canvas.beginText(left * mm, (self.page.y1 - baseline) * mm)
        line.setFillColor(face.colour)
        for name, run in font_runs(text, face.bold):
            line.setFont(_registered(name).fontName, face.size_pt)
            if face.bold:  # The Chinese font has no bold, so its letters are outlined as well as filled.
                line.setTextRenderMode(2 if name == CHINESE else 0)
            line.textOut(run)
        if not face.bold:
            self.canvas.drawText(line)
            return
        with self._own_state():
            self.canvas.setStrokeColor(face.colour)
            self.canvas.setLineWidth(face.size_pt / 40)
            self.canvas.drawText(line)

    def lines(self, x: float, top: float, lines: Sequence[str], face: Type, align: float = 0.0) -> float:
        """Gives the y under the last."""
        for row, line in enumerate(lines):
            self.text(x, top + (row + 0.76) * face.leading_mm, line, face, align)
        return top + len(lines) * face.leading_mm

    def rule(
        self, x0: float, y0: float, x1: float, y1: float, colour: str = RULE, width_mm: float = 0.15
    ) -> None:
        self.stroke(self.path([np.array([[x0, y0], [x1, y1]])], closed=False), colour, width_mm)

    def frame(self, box: Extent, colour: str = INK, width_mm: float = 0.2) -> None:
        self.stroke(self.box_path(box), colour, width_mm)

    def block(self, box: Extent, colour: str, opacity: float = 1.0) -> None:
        self.fill(self.box_path(box), colour, opacity)

    def picture(self, rgb: np.ndarray, box: Extent) -> None:
        place = box.x0 * mm, (self.page.y1 - box.y1) * mm, box.width * mm, box.height * mm
        self.canvas.drawImage(_Jpeg(as_jpeg(rgb)), *place)

    def path(self, lines: Iterable[np.ndarray], closed: bool = True) -> str:
        """PDF operators, made directly because a wall has a million points."""
        operators = []
        for points in lines:
            template = f"%.2f %.2f m{' %.2f %.2f l' * (len(points) - 1)}{' h' if closed else ''}"
            operators.append(template % tuple(((points - (0, self.page.y1)) * (mm, -mm)).ravel().tolist()))
        return "\n".join(operators)

    def box_path(self, box: Extent) -> str:
        return self.path([np.array(box)[[[0, 1], [2, 1], [2, 3], [0, 3]]]])

    def fill(self, path: str, colour: str, opacity: float = 1.0) -> None:
        if path:
            with self._own_state():
                self.canvas.setFillColor(colour, opacity)
                self.canvas.addLiteral(f"{path} f")

    def stroke(self, path: str, colour: str, width_mm: float, dashes_mm: Sequence[float] = ()) -> None:
        if path:
            with self._own_state():
                self.canvas.setStrokeColor(colour)
                self.canvas.setLineWidth(width_mm * mm)
                self.canvas.setDash([length * mm for length in dashes_mm])
                self.canvas.addLiteral(f"{path} S")

    def hatch(self, path: str, style: LegendClass, within: Extent) -> None:
        if style.hatch is Hatch.SOLID:
            self.fill(path, style.colour)
        elif path and style.hatch is not Hatch.NONE:
            with self.clipped(path):
                self._rule_over(within, style)

    def swatch(self, box: Extent, style: LegendClass) -> None:
        self.block(box, style.colour, swatch_tint(style))
        self.hatch(self.box_path(box), style, box)
        self.frame(box, printable(style.colour), 0.25)

    @contextmanager
    def clipped(self, path: str) -> Iterator[None]:
        with self._own_state():
            self.canvas.addLiteral(f"{path} W n")
            yield

    def _rule_over(self, box: Extent, style: LegendClass) -> None:
        middle, reach = np.reshape(box, (2, 2)).mean(axis=0), hypot(box.width, box.height) / 2
        for family in HATCH_LINES[style.hatch]:
            angle = np.radians(family.angle_degrees)
            along, across = (
                np.array([np.cos(angle), -np.sin(angle)]),
                np.array([np.sin(angle), np.cos(angle)]),
            )
            offsets = np.arange(-reach, reach, family.gap * SPACING_MM)
            lines = [middle + offset * across + np.outer([-reach, reach], along) for offset in offsets]
            dashes = [family.dash * SPACING_MM, (1 - family.dash) * SPACING_MM] if family.dash < 1 else []
            self.stroke(
                self.path(lines, closed=False), printable(style.colour), 0.3 if dashes else 0.15, dashes
            )

    @contextmanager
    def _own_state(self) -> Iterator[None]:
        self.canvas.saveState()
        yield
        self.canvas.restoreState()
