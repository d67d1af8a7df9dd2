"""The report's tables and chart of quantities."""

from collections.abc import Mapping, Sequence

from survey.export.looks import SYMBOLS, figure, percent
from survey.export.pdf.flow import BODY, SMALL, Column, Flow, Line
from survey.export.plane import Extent
from survey.export.tables import PIXELS, reported_classes
from survey.legend import Legend, LegendClass
from survey.quantities import Totals
from survey.words import term, tr

_BAR_MM = 3.4


def draw_quantities(
    flow: Flow, legend: Legend, totals: Totals, heading: str = "", with_chart: bool = True
) -> None:
    styles = [legend[name] for name in reported_classes(legend, [totals])]
    flow.heading(heading or tr("Quantities"), 45)
    assessed = f"{figure(totals.assessed_area, totals.units.area)} {SYMBOLS[totals.units.area]}"
    if not legend.has_units:
        if totals.assessed_area:  # A video has none.
            flow.paragraph(tr("{0} assessed: {1}.").format(term(legend.surface).capitalize(), assessed))
        _draw_table(flow, legend, styles, totals)
        return
    flow.paragraph(
        tr("Masonry assessed: {0}, with {1:,} bricks. Shares are of this area.").format(
            assessed, totals.unit_count
        )
    )
    _draw_table(flow, legend, styles, totals)
    by_hand = "" if all(style.detected for style in styles) else " " + tr("* Drawn by hand.")
    flow.paragraph(
        tr("A brick has one main class, and is affected by every class found on it.{0}").format(by_hand),
        SMALL,
    )
    damage = [style for style in styles if style.name != legend.undamaged]
    if with_chart and any(
        totals[style.name].affected_share or totals[style.name].damaged_share for style in damage
    ):
        _draw_chart(flow, damage, totals)
    if totals.unit_count and legend.unit_types:
        _draw_types(flow, legend, styles, totals)


def draw_zones(flow: Flow, legend: Legend, zones: Mapping[str, Totals]) -> None:
    styles = [legend[name] for name in reported_classes(legend, list(zones.values()))]
    for name, totals in zones.items():
        flow.heading(tr("Zone: {0}").format(name), 20 + 6.5 * min(len(styles), 8))
        area = totals.units.area
        bricks = tr(", with {0:,} bricks").format(totals.unit_count) if legend.has_units else ""
        flow.paragraph(f"{figure(totals.assessed_area, area)} {SYMBOLS[area]}{bricks}.")
        _draw_table(flow, legend, styles, totals)


def _draw_table(flow: Flow, legend: Legend, styles: Sequence[LegendClass], totals: Totals) -> None:
    columns, lines = _columns(totals), [_class_line(legend, style, totals) for style in styles]
    if not legend.has_units:
        columns = [
            Column(tr("Count")),
            Column(tr("Area ({0})").format(SYMBOLS[totals.units.area]), 1.2),
            *columns[-2:],
        ]
        lines = [line._replace(cells=[line.cells[0], *line.cells[-4:]]) for line in lines]
        if not totals.assessed_area and totals.units.length == PIXELS:  # A video's pixels do not add up.
            lines = [line._replace(cells=[*line.cells[:2], "", "", ""]) for line in lines]
    flow.table([Column(tr("Class"), 2.5, 0), *columns], lines)


def _columns(totals: Totals) -> list[Column]:
    area = SYMBOLS[totals.units.area]
    wide = 1.35 if totals.units.length == PIXELS else 1.1
    return [
        Column(tr("Bricks, main class"), 1.05),
        Column(tr("Bricks affected")),
        Column(tr("Their area ({0})").format(area), wide),
        Column(tr("Share"), 0.85),
        Column(tr("Damage regions")),
        Column(tr("Damaged area ({0})").format(area), wide),
        Column(tr("Share"), 0.85),
        Column(tr("Length ({0})").format(totals.units.length)),
    ]


def _class_line(legend: Legend, style: LegendClass, totals: Totals) -> Line:
    total, units = totals[style.name], totals.units
    bricks = [
        f"{total.count:,}",
        f"{total.affected_count:,}",
        figure(total.affected_area, units.area),
        percent(total.affected_share),
    ]
    damage = [f"{total.region_count:,}", figure(total.damaged_area, units.area), percent(total.damaged_share)]
    length = figure(total.length if legend.is_length(style.name) else None, units.length)
    label = style.title if style.detected else f"{style.title}*"
    return Line([label, *bricks, *(["–"] * 3 if style.name == legend.undamaged else damage), length], style)


def _draw_types(flow: Flow, legend: Legend, styles: Sequence[LegendClass], totals: Totals) -> None:
    by_type = {(total.name, total.unit_type): total for total in totals.by_type}
    area = totals.units.area
    columns = [Column(tr("Class"), 2.7, 0)]
    for unit_type in legend.unit_types:
        columns += [
            Column(term(f"{unit_type.capitalize()}s"), 1.2),
            Column(tr("Area ({0})").format(SYMBOLS[area]), 1.3),
            Column(tr("Share"), 0.9),
        ]
    lines = []
    for style in (style for style in styles if totals[style.name].affected_count or style.detected):
        cells = [style.title]
        for total in (by_type[style.name, unit_type] for unit_type in legend.unit_types):
            cells += [
                f"{total.affected_count:,}",
                figure(total.affected_area, area),
                percent(total.affected_share),
            ]
        lines.append(Line(cells, style))
    flow.heading(tr("Bricks affected, by type"), 8 + 6.5 * min(len(lines), 8))
    flow.table(columns, lines)


def _draw_chart(flow: Flow, styles: Sequence[LegendClass], totals: Totals) -> None:
    shares = [
        (totals[style.name].affected_share or 0, totals[style.name].damaged_share or 0) for style in styles
    ]
    pitch = 2 * _BAR_MM + 3
    flow.heading(tr("Share of the masonry"), min(len(styles), 15) * pitch + 8)
    pen, left = flow.pen, flow.left + 40
    greatest = max(map(max, shares))
    mm_per_share = (flow.right - 38 - left) / greatest
    for style, pair in zip(styles, shares, strict=True):
        flow.need(pitch)
        pen.rule(left, flow.y, left, flow.y + pitch, SMALL.colour)
        pen.lines(flow.left, flow.y + 2.8, [BODY.fitted(style.title, 38)], BODY)
        for row, (share, meaning) in enumerate(
            zip(pair, (tr("bricks affected"), tr("damage itself")), strict=True)
        ):
            top = flow.y + 1.3 + row * (_BAR_MM + 0.4)
            bar = Extent(left, top, left + share * mm_per_share, top + _BAR_MM)
            if row:
                pen.block(bar, style.colour)
            elif share:
                pen.swatch(bar, style)
            pen.lines(bar.x1 + 1.5, top - 0.2, [f"{percent(share)} {meaning}"], SMALL)
        flow.y += pitch
