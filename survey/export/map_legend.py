"""The strip under a raster map: title, scale bar and legend."""

from math import ceil

import numpy as np
from PIL import Image, ImageDraw

from survey.export.captions import Key, legend_keys, verdict_text
from survey.export.fonts import shortened
from survey.export.hatches import hatch_pixels
from survey.export.lettering import draw_text, text_width
from survey.export.looks import INK, MUTED, RULE, printable, rgb, scale_bar, swatch_tint
from survey.export.map_frame import MapFrame
from survey.export.subject import Subject
from survey.words import tr

NARROWEST_PX = 640
_WIDEST_PX = 16_384
_KEY_WIDTH_EM = 19


def lettering_px(width_px: int, height_px: int) -> int:
    """A size of text that can be read with the whole map in view."""
    return round(min(max(13, min(width_px / 60, max(width_px, height_px) / 105)), 128))


def legend_strip(subject: Subject, frame: MapFrame, em: int) -> np.ndarray:
    width = min(max(frame.box.width, NARROWEST_PX), _WIDEST_PX)
    keys = legend_keys(subject)
    columns = max(1, (width - 2 * em) // (_KEY_WIDTH_EM * em))
    image = Image.new("RGB", (width, round(em * (5.6 + 3.1 * ceil(len(keys) / columns)))), "white")
    canvas = ImageDraw.Draw(image)
    canvas.rectangle((0, 0, width, em // 10), INK)
    bar_left = _draw_scale_bar(canvas, subject, width, em, frame.pixel_width) if frame.pixel_width else width
    verdict = verdict_text(subject).lower()
    facts = [
        verdict and tr("Verdict: {0}").format(verdict),
        subject.scale_text,
        tr("{0} reviewed").format(subject.reviewed_text),
        subject.model_text,
    ]
    _write(canvas, em, 2.2 * em, subject.input.name, round(1.3 * em), bar_left - 2 * em, bold=True)
    _write(canvas, em, 3.9 * em, " · ".join(filter(None, facts)), round(0.9 * em), width - 2 * em, MUTED)
    canvas.rectangle((em, 4.7 * em, width - em, 4.7 * em + em // 20), RULE)
    for index, key in enumerate(keys):
        row, column = divmod(index, columns)
        _draw_key(image, key, em + column * _KEY_WIDTH_EM * em, round(em * (5.5 + 3.1 * row)), em)
    return np.asarray(image)


def _draw_key(image: Image.Image, key: Key, x: int, y: int, em: int) -> None:
    canvas, colour = ImageDraw.Draw(image), rgb(key.style.colour)
    width, height = 3 * em, 2 * em
    tint = swatch_tint(key.style)
    fill = tuple(round(255 + (channel - 255) * tint) for channel in colour)
    canvas.rectangle(
        (x, y, x + width - 1, y + height - 1), fill, printable(key.style.colour), max(1, em // 8)
    )
    ink = hatch_pixels(key.style.hatch, max(6, round(0.6 * em)), width, height)
    image.paste(printable(key.style.colour), (x, y), Image.fromarray(ink))
    room = (_KEY_WIDTH_EM - 4.2) * em
    _write(canvas, x + 3.7 * em, y + 0.85 * em, key.title, em, room, bold=True)
    _write(canvas, x + 3.7 * em, y + 2.05 * em, key.detail, round(0.85 * em), room, MUTED)


def _draw_scale_bar(
    canvas: ImageDraw.ImageDraw, subject: Subject, width: int, em: int, pixel: float
) -> float:
    """Gives its left end."""
    bar = scale_bar(min(20 * em, width / 4) * pixel, subject.system if subject.scale else None)
    size_px = round(0.9 * em)
    right = width - 1.5 * em - text_width(bar.label, size_px)
    edges = np.linspace(right - bar.length / pixel, right, bar.steps + 1).round()
    for step in range(bar.steps):
        corners = edges[step], 1.55 * em, edges[step + 1], 2.1 * em
        canvas.rectangle(corners, "white" if step % 2 else INK, INK, max(1, em // 14))
    draw_text(canvas, edges[0] - em, 2.15 * em, "0", size_px, INK)
    draw_text(canvas, right + 0.5 * em, 2.15 * em, bar.label, size_px, INK)
    return edges[0] - em


def _write(
    canvas: ImageDraw.ImageDraw,
    x: float,
    baseline: float,
    text: str,
    size_px: int,
    room_px: float,
    colour: str = INK,
    bold: bool = False,
) -> None:
    fitted = shortened(text, lambda part: text_width(part, size_px, bold) <= room_px)
    draw_text(canvas, x, baseline, fitted, size_px, colour, bold)
