"""The bundled fonts, and which of them prints each character."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Callable
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import resources

if TYPE_CHECKING:
    from reportlab.pdfbase.ttfonts import TTFont

REGULAR, BOLD = "NotoSans-Regular", "NotoSans-Bold"
CHINESE = "DroidSansFallbackFull"
_FALLBACKS = (CHINESE, "DejaVuSans")  # The second has symbols such as ≤.


def font_path(name: str) -> Path:
    return Path(resources.__file__).parent / "fonts" / f"{name}.ttf"


@cache
def loaded_font(name: str) -> "TTFont":
    from reportlab.pdfbase.ttfonts import TTFont

    return TTFont(name, font_path(name))


def one_line(text: str) -> str:
    """Without line breaks or what XML forbids, and with accents joined to their letters."""
    return re.sub(
        r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]+", " ", unicodedata.normalize("NFC", text)
    ).strip()


def font_runs(text: str, bold: bool = False) -> list[tuple[str, str]]:
    """Stretches of one line of text, each after the name of the font that has its characters."""
    first = BOLD if bold else REGULAR
    runs = groupby(one_line(text), lambda character: _font_for(character, first))
    return [(name, "".join(characters)) for name, characters in runs]


def _font_for(character: str, first: str) -> str:
    if ord(character) < 0x180:
        return first
    return next(
        (name for name in (first, *_FALLBACKS) if ord(character) in loaded_font(name).face.charToGlyph), first
    )


def shortened(text: str, fits: Callable[[str], bool]) -> str:
    """The text, cut short with an ellipsis if it must be."""
    if fits(text):
        return text
    kept = bisect_left(range(len(text)), True, key=lambda length: not fits(f"{text[: length + 1]}…"))
    return f"{text[:kept]}…"
