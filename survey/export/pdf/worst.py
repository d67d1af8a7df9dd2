"""The worst findings, each with a crop of the picture."""

from collections.abc import Sequence
from functools import partial

from survey.export.captions import title_of
from survey.export.looks import amount, bricks
from survey.export.pdf.cards import PICTURE_SHAPE, Card, draw_cards
from survey.export.pdf.elevation import View
from survey.export.pdf.flow import SMALL, Column, Flow, Line
from survey.export.plane import Extent, Plane
from survey.export.plot import Plot
from survey.export.shapes import label_point
from survey.export.subject import Layer, Subject
from survey.findings import Kind, State
from survey.progress import Progress
from survey.quantities import Row
from survey.spatial import object_array
from survey.store import SEVERITIES
from survey.words import term, tr, translated


def worst_findings(subject: Subject, most: int) -> list[Row]:
    """The user's severity leads. Then the classes take turns, most serious first, each with its largest."""
    ranked = [
        ((-_severity(row), turn, -layer.style.seriousness), row)
        for layer in subject.layers
        for turn, row in enumerate(_largest_first(subject, layer)[:most])
    ]
    return [row for _, row in sorted(ranked, key=lambda pair: pair[0])[:most]]


def _severity(row: Row) -> int:
    """Ungraded findings rank above those graded low."""
    return 2 * SEVERITIES.index(row.finding.severity) if row.finding.severity in SEVERITIES else 1


def _largest_first(subject: Subject, layer: Layer) -> list[Row]:
    """A brick stands for itself only where the user graded or classed it; otherwise its regions do."""
    by_hand = (State.CORRECTED, State.DRAWN)
    units = [row for row in layer.units if row.finding.severity or row.finding.state in by_hand]
    rows = layer.regions + units if layer.is_damage else []
    return sorted(
        rows,
        key=lambda row: (_severity(row), _category(subject, row), row.length or 0, row.area),
        reverse=True,
    )


def _category(subject: Subject, row: Row) -> int:
    """A width that the picture cannot resolve ranks below every measured one."""
    table = subject.legend.width_table
    return table.categories.index(row.category) if table and row.category in table.categories else -1


def draw_worst(
    flow: Flow, subject: Subject, plane: Plane, plot: Plot, rows: Sequence[Row], progress: Progress
) -> None:
    def draw_crop(row: Row, room: Extent) -> None:
        view = View.fitting(flow.pen, plane, _surroundings(subject, plane, row), room)
        _draw_crop(view, subject, row, progress)

    ids = (row.finding.id for row in subject.quantities.region_rows)
    grades = dict(zip(ids, subject.extras.finding_columns(subject).get("severity", ()), strict=False))
    cards = [
        Card(
            title_of(subject, row.finding),
            _facts(subject, plane, plot, row, grades.get(row.finding.id, row.finding.severity)),
            partial(draw_crop, row),
        )
        for row in rows
    ]
    draw_cards(flow, tr("Worst findings") if subject.legend.marks_damage else tr("Largest findings"), cards)


def draw_notes(flow: Flow, subject: Subject) -> None:
    rows = subject.quantities.unit_rows + subject.quantities.region_rows
    noted = sorted((row.finding for row in rows if row.finding.note), key=lambda finding: finding.id)
    if noted:
        flow.heading(tr("Notes"), 15)
        columns = [
            Column(tr("Id"), 0.7, 0),
            Column(tr("Class"), 1.5, 0),
            Column(tr("Severity"), 0.9, 0),
            Column(tr("Note"), 6, 0),
        ]
        cells = (
            [str(item.id), subject.label(item.main_class), term(item.severity), item.note] for item in noted
        )
        flow.table(columns, [Line(line) for line in cells])


def _surroundings(subject: Subject, plane: Plane, row: Row) -> Extent:
    own = Extent(*plane.scale.to_plane(row.geometry).bounds)
    least = max(5 * subject.unit_height_px, 60) * plane.pixel_size
    width = max(1.2 * own.width, 1.2 * own.height / PICTURE_SHAPE, least)
    x0 = _start((own.x0 + own.x1) / 2, width, plane.extent.x0, plane.extent.x1)
    y0 = _start((own.y0 + own.y1) / 2, width * PICTURE_SHAPE, plane.extent.y0, plane.extent.y1)
    return Extent(x0, y0, x0 + width, y0 + width * PICTURE_SHAPE)


def _start(middle: float, size: float, low: float, high: float) -> float:
    """Of a stretch around the middle, moved to stay on the picture where it can."""
    return (low + high - size) / 2 if size > high - low else min(max(middle - size / 2, low), high - size)


def _draw_crop(view: View, subject: Subject, row: Row, progress: Progress) -> None:
    """The outline stands a little off, so that the damage itself stays visible."""
    view.draw_picture(Progress(cancelled=progress.cancelled))
    step = 1 / view.mm_per_length
    around = view.plane.scale.to_plane(row.geometry).simplify(0.1 * step).buffer(0.8 * step, quad_segs=3)
    with view.pen.clipped(view.pen.box_path(view.box)):
        path = view.outlines(object_array([around]))
        view.pen.stroke(path, "#ffffff", 0.5)
        view.pen.stroke(path, subject.legend[row.finding.main_class].colour, 0.25)
    view.pen.frame(view.box, SMALL.colour, 0.15)


def _facts(subject: Subject, plane: Plane, plot: Plot, row: Row, severity: str) -> list[str]:
    finding, units = row.finding, subject.quantities.units
    size = [amount(row.area, units.area)]
    if row.length:
        size = [
            tr("{0} long").format(amount(row.length, units.length)),
            row.width_text and tr("{0} wide").format(translated(row.width_text)),
        ]
    extent = [
        row.category and tr("category {0}").format(translated(row.category)),
        tr("the whole brick") if finding.kind is Kind.UNIT else bricks(len(row.bricks)) if row.bricks else "",
    ]
    sheet = plot.sheet_number(*label_point(plane.scale.to_plane(row.geometry)))
    place = [tr("sheet {0}").format(sheet) if plot.sheet_count > 1 else "", *row.zones]
    review = [severity and tr("{0} severity").format(term(severity)), term(finding.state)]
    groups = [" · ".join(filter(None, group)) for group in (size, [*extent, *place], review)]
    note = [f"“{finding.note}”"] if finding.note else []
    return [text[:1].upper() + text[1:] for text in groups if text] + note
