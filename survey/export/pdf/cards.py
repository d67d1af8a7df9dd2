"""Findings in rows of three, each a picture over a title and a few facts."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from survey.export.pdf.flow import SMALL, STRONG, Flow
from survey.export.plane import Extent

COLUMNS, PICTURE_SHAPE = 3, 0.625
_GAP_MM, _MOST_LINES = 5.0, 4


class Card(NamedTuple):
    title: str
    facts: Sequence[str]
    draw_picture: Callable[[Extent], object]


def draw_cards(flow: Flow, heading: str, cards: Sequence[Card]) -> None:
    width = (flow.width - (COLUMNS - 1) * _GAP_MM) / COLUMNS
    for start in range(0, len(cards), COLUMNS):
        row = cards[start : start + COLUMNS]
        texts = [
            [line for fact in one.facts for line in SMALL.wrapped(fact, width, _MOST_LINES)] for one in row
        ]
        height = width * PICTURE_SHAPE + 8.5 + max(map(len, texts)) * SMALL.leading_mm
        if not start:
            flow.heading(heading, height)
        flow.need(height - 3)
        for column, (card, lines) in enumerate(zip(row, texts, strict=True)):
            x, foot = flow.left + column * (width + _GAP_MM), flow.y + width * PICTURE_SHAPE
            card.draw_picture(Extent(x, flow.y, x + width, foot))
            below = flow.pen.lines(x, foot + 1, [STRONG.fitted(card.title, width)], STRONG)
            flow.pen.lines(x, below, lines, SMALL)
        flow.y += height
