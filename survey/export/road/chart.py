"""The strip chart of a route, as blocks and words that the window, the report and the PNG all draw."""

from collections.abc import Callable, Sequence
from itertools import groupby
from math import ceil
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from survey.export.fonts import shortened
from survey.export.lettering import draw_text, text_width
from survey.export.looks import INK, MUTED, RULE, printable, rgb
from survey.export.road.tables import rated_classes
from survey.legend import Legend
from survey.road.chainage import format_chainage
from survey.road.sections import BASIS, Condition, Section
from survey.units import UnitSystem
from survey.words import tr

TEXT_PX = 11
_LEFT_PX, _RIGHT_PX, _INDEX_PX, _STRIP_PX, _LABEL_PX = 124, 34, 110, 14, 84
# The grades of JTG 5210: the least PCI of each, and a colour that colour-blind readers tell apart.
_GRADES = ((90, "#2166ac"), (80, "#67a9cf"), (70, "#e8c547"), (60, "#ef8a3c"), (0, "#b2182b"))


class Inks(NamedTuple):
    """As on paper, unless told otherwise."""

    ground: str = "#ffffff"
    text: str = INK
    muted: str = MUTED
    rule: str = RULE
    unrated: str = "#e4e7eb"
    sound: str = "#f7f8fa"
    of_class: Callable[[str], str] = printable

    def faded(self, colour: str, strength: float) -> str:
        pairs = zip(rgb(self.ground), rgb(colour), strict=True)
        return f"#{bytes(round(ground + (full - ground) * strength) for ground, full in pairs).hex()}"


ON_PAPER = Inks()


class Block(NamedTuple):
    x0: float
    y0: float
    x1: float
    y1: float
    colour: str


class Words(NamedTuple):
    x: float
    baseline: float
    text: str
    colour: str


class StripChart:
    """A panel per lane: PCI by section, with its range pale, over a strip per distress."""

    def __init__(
        self, condition: Condition, legend: Legend, system: UnitSystem, width_px: int, inks: Inks = ON_PAPER
    ) -> None:
        self._condition, self._legend, self._system, self.inks = condition, legend, system, inks
        self.width_px, self.height_px = width_px, 0.0
        self.blocks: list[Block] = []
        self.words: list[Words] = []
        self.columns: list[tuple[Block, Section]] = []
        self._spans = [
            section.stretch or (float(rank), rank + 1.0) for rank, section in enumerate(condition.sections)
        ]
        self._ends = min(self._spans, default=(0, 1))[0], max(self._spans, default=(0, 1))[1]
        for lane, group in groupby(
            zip(condition.sections, self._spans, strict=True), lambda pair: pair[0].lane
        ):
            self._draw_lane(lane, list(group))
        self._draw_key()

    def _x(self, place: float) -> float:
        first, last = self._ends
        return _LEFT_PX + (place - first) / (last - first) * (self.width_px - _LEFT_PX - _RIGHT_PX)

    def _draw_lane(self, lane: str, placed: Sequence[tuple[Section, tuple[float, float]]]) -> None:
        top = self.height_px + 14
        floor, names = top + _INDEX_PX, rated_classes(self._condition, self._legend)
        bottom = floor + 6 + _STRIP_PX * len(names)
        self._label(
            top + 12, tr("PCI, lane {0}").format(lane) if lane else "PCI", self.inks.text, _LEFT_PX - 34
        )
        for index in (0, 50, 100):
            y = floor - index / 100 * _INDEX_PX
            self.blocks.append(Block(_LEFT_PX, y, self.width_px - _RIGHT_PX, y + 0.6, self.inks.rule))
            self._write(_LEFT_PX - 5, y + 3, str(index), align=1)
        columns = [self._column(span, top, bottom) for _, span in placed]
        sections = [section for section, _ in placed]
        self.columns += zip(columns, sections, strict=True)
        for column, section in zip(columns, sections, strict=True):
            self._draw_index(column._replace(y1=floor), section)
        for row, name in enumerate(names):
            self._draw_strip(name, floor + 6 + row * _STRIP_PX, columns, sections)
        self._draw_axis(bottom, columns, sections)
        self.height_px = bottom + 22

    def _column(self, span: tuple[float, float], top: float, bottom: float) -> Block:
        left, right = map(self._x, span)
        return Block(left, top, max(right - (right - left > 6), left + 0.5), bottom, self.inks.unrated)

    def _draw_index(self, column: Block, section: Section) -> None:
        if (index := self._condition.index(section)) is None:
            self.blocks.append(column)
            return
        colour = next(colour for least, colour in _GRADES if index[0] >= least)
        low, high = (min(column.y1 - end / 100 * _INDEX_PX, column.y1 - 2) for end in index)
        self.blocks += [
            column._replace(y0=high, y1=low, colour=self.inks.faded(colour, 0.4)),
            column._replace(y0=low, colour=colour),
        ]
        if section.left_out:
            self.blocks.append(column._replace(y0=column.y0 - 6, y1=column.y0 - 3, colour=self.inks.text))

    def _draw_strip(
        self, name: str, top: float, columns: Sequence[Block], sections: Sequence[Section]
    ) -> None:
        style = self._legend[name]
        self._label(top + 10, style.title, self.inks.muted, _LEFT_PX - 12)
        densities = [one.tally.size_of(name) / (one.tally.area_m2 or 1) for one in sections]
        most = max(densities)
        for column, section, density in zip(columns, sections, densities, strict=True):
            if not section.tally.area_m2:
                colour = self.inks.unrated
            elif density:
                colour = self.inks.faded(self.inks.of_class(style.colour), 0.2 + 0.8 * density / most)
            else:
                colour = self.inks.sound
            self.blocks.append(Block(column.x0, top, column.x1, top + _STRIP_PX - 2, colour))

    def _draw_axis(self, y: float, columns: Sequence[Block], sections: Sequence[Section]) -> None:
        ticks = [
            (column.x0, format_chainage(section.stretch[0], self._system))
            if section.stretch
            else ((column.x0 + column.x1) / 2, tr("Photo {0}").format(rank))
            for rank, (column, section) in enumerate(zip(columns, sections, strict=True), 1)
        ]
        if stretch := sections[-1].stretch:
            ticks.append((columns[-1].x1, format_chainage(stretch[1], self._system)))
        free_x = 0.0
        for x, text in ticks:
            if x >= free_x:
                self.blocks.append(Block(x, y, x + 1, y + 4, self.inks.muted))
                self._write(x, y + 15, text, align=0.5)
                free_x = x + _LABEL_PX

    def _draw_key(self) -> None:
        titles = (tr("90 up"), "80–90", "70–80", "60–70", tr("under 60"))
        keys = [*zip(titles, (colour for _, colour in _GRADES), strict=True)]
        keys += [
            (tr("range"), self.inks.faded(_GRADES[0][1], 0.4)),
            (tr("not rated"), self.inks.unrated),
            (tr("photos left out"), self.inks.text),
        ]
        x, y = 6.0, self.height_px + 4
        for title, colour in keys:
            top, bottom = (y + 3, y + 6) if colour == self.inks.text else (y, y + 10)
            self.blocks.append(Block(x, top, x + 12, bottom, colour))
            self._write(x + 16, y + 9, title)
            x += 28 + text_width(title, TEXT_PX)
        self._label(y + 25, tr(BASIS), self.inks.muted, self.width_px - 12)
        self.height_px = y + 32

    def _label(self, baseline: float, text: str, colour: str, room_px: float) -> None:
        fitted = shortened(text, lambda part: text_width(part, TEXT_PX) <= room_px)
        self.words.append(Words(6, baseline, fitted, colour))

    def _write(self, x: float, baseline: float, text: str, align: float = 0) -> None:
        self.words.append(Words(x - align * text_width(text, TEXT_PX), baseline, text, self.inks.muted))

    def rendered(self, zoom: float = 2) -> np.ndarray:
        image = Image.new("RGB", (ceil(self.width_px * zoom), ceil(self.height_px * zoom)), self.inks.ground)
        canvas = ImageDraw.Draw(image)
        for *edges, colour in self.blocks:
            x0, y0, x1, y1 = (round(float(edge) * zoom) for edge in edges)
            canvas.rectangle((x0, y0, max(x0, x1 - 1), max(y0, y1 - 1)), str(colour))
        for x, baseline, text, colour in self.words:
            draw_text(canvas, x * zoom, baseline * zoom, text, round(TEXT_PX * zoom), colour)
        return np.array(image)
