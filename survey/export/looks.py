"""What maps, sheets and drawings have in common."""

from math import floor, log10
from typing import NamedTuple

from survey.legend import Hatch, LegendClass
from survey.units import UnitSystem
from survey.words import tr

INK, MUTED, RULE = "#1c2733", "#5b6875", "#c5ccd3"
EXCLUDED = LegendClass("excluded", "Excluded", "#6b7280", Hatch.VERTICAL)
ZONE = LegendClass("zone", "Zone", INK, Hatch.NONE)
UNIT_TINT, REGION_TINT, EXCLUSION_WASH = 0.16, 0.4, 0.7
SYMBOLS = {"m2": "m²", "ft2": "ft²", "px2": "px²"}


class ScaleBar(NamedTuple):
    length: float  # In metres, or in pixels where there is no scale.
    steps: int
    label: str


def rgb(colour: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(colour[1:])
    return red, green, blue


def printable(colour: str) -> str:
    """Darkened where it is so light that its hatch would be lost on white paper."""
    red, green, blue = rgb(colour)
    factor = min(1.0, 120 / max(1.0, 0.3 * red + 0.59 * green + 0.11 * blue))
    return f"#{bytes(round(channel * factor) for channel in (red, green, blue)).hex()}"


def region_tint(style: LegendClass) -> float:
    """A class with no hatch is known by its outline, which must show where two touch."""
    return UNIT_TINT if style.hatch is Hatch.NONE else REGION_TINT


def swatch_tint(style: LegendClass) -> float:
    return 0.0 if style is ZONE or not style.seriousness else region_tint(style)


def scale_bar(longest: float, system: UnitSystem | None) -> ScaleBar:
    """The longest round bar that fits. Without a system of units it is in pixels."""
    size, symbol = 1.0, "px"
    if system:
        unit = system.length if longest >= system.length.size_si else system.fine
        size, symbol = unit.size_si, unit.symbol
    power = 10.0 ** floor(log10(longest / size))
    digit = next(digit for digit in (5, 2, 1) if digit * power <= longest / size * 1.000001)
    return ScaleBar(digit * power * size, 4 if digit == 2 else 5, f"{digit * power:,.10g} {symbol}")


def figure(value: float | None, unit: str = "") -> str:
    """A quantity for reading: at least three significant digits, and never an exponent."""
    if value is None:
        return "–"
    decimals = min(6, max(0, 2 - floor(log10(abs(value))))) if value else 0
    if 0 < abs(value) < 1000 and not unit.startswith("px"):
        decimals = max(decimals, 2)
    return f"{value:,.{decimals}f}"


def amount(value: float | None, unit: str) -> str:
    return f"{figure(value, unit)} {SYMBOLS.get(unit, unit)}"


def percent(share: float | None) -> str:
    if share is None:
        return "–"
    return "<0.1%" if 0 < share < 0.0005 else f"{share:.1%}"


def bricks(count: int) -> str:
    return tr("1 brick") if count == 1 else tr("{0:,} bricks").format(count)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
