"""The report's pages on the route."""

from collections import Counter

from survey.export.looks import figure
from survey.export.pdf.flow import SMALL, Column, Flow, Line
from survey.export.plane import Extent
from survey.export.road.chart import StripChart
from survey.export.road.tables import index_text, rated_classes, section_name, size_unit, span_text
from survey.legend import Legend
from survey.road.sections import BASIS, Condition, Section
from survey.units import UnitSystem
from survey.words import term, tr, translated

_CHART_PX = 760
_TALLEST_MM = 220


def draw_route(flow: Flow, condition: Condition, legend: Legend, system: UnitSystem) -> None:
    chart = StripChart(condition, legend, system, _CHART_PX)
    pixel_mm = min(flow.width / chart.width_px, _TALLEST_MM / chart.height_px)
    flow.heading(tr("Condition by section"), chart.height_px * pixel_mm)
    flow.pen.bookmark(tr("Sections"))
    place = Extent(
        flow.left, flow.y, flow.left + chart.width_px * pixel_mm, flow.y + chart.height_px * pixel_mm
    )
    flow.pen.picture(chart.rendered(3), place)
    flow.y = place.y1 + 3
    names = rated_classes(condition, legend)

    def line(section: Section) -> Line:
        tally, ratio = section.tally, section.damage_ratio
        sizes = [system.area.from_si(tally.area_m2)]
        sizes += [size_unit(legend, name, system).from_si(tally.size_of(name)) for name in names]
        title = section_name(section, system) + (
            tr(", lane {0}").format(section.lane) if section.lane else ""
        )
        figures = (
            [f"{size:,.2f}" if size > 0.01 else figure(size) for size in sizes]
            if ratio
            else ["–"] * len(sizes)
        )
        return Line([title, *figures, span_text(ratio, 2) if ratio else "–", index_text(condition, section)])

    heads = [Column(f"{legend[name].title}, {size_unit(legend, name, system).symbol}", 1.1) for name in names]
    columns = [
        Column(tr("Section"), 2.5, 0),
        Column(tr("Rated, {0}").format(system.area.symbol), 1.3),
        *heads,
    ]
    flow.need(20)
    flow.table([*columns, Column("DR, %", 1.9), Column("PCI", 1.4)], list(map(line, condition.sections)))
    table = condition.route.table
    flow.paragraph(
        tr(
            "{0} Severities and weights: {1}. DR = 100 × weighted area / rated area, a linear "
            "crack being {2:g} m wide; PCI = 100 − {3:g} × DR^{4:g}. A range runs from every "
            "undetermined severity at its worst to every one at its mildest. No compliance with a "
            "standard is claimed."
        ).format(tr(BASIS), translated(table.name), table.crack_width_m, table.factor, table.exponent),
        SMALL,
    )
    left_out = Counter(photo.use for photo in condition.photos if photo.use.is_left_out)
    for use, count in left_out.items():
        listed = ", ".join(photo.input.name for photo in condition.photos if photo.use is use)
        photos = tr("1 photo") if count == 1 else tr("{0:,} photos").format(count)
        flow.paragraph(tr("Not rated, {0} ({1}): {2}").format(term(use), photos, listed), SMALL)
