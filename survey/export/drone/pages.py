"""A flight in the report: a frame, the track, stills of what matters most, and the list of objects."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from survey.export.captions import title_of
from survey.export.drone.evidence import Rgb, busiest_frame, stills
from survey.export.drone.places import telemetry_of
from survey.export.drone.wording import facts_of, is_singled_out
from survey.export.job import Job
from survey.export.looks import INK, MUTED, printable, scale_bar
from survey.export.pdf.cards import COLUMNS, Card, draw_cards
from survey.export.pdf.flow import SMALL, Column, Flow, Line
from survey.export.plane import Extent
from survey.export.subject import Subject
from survey.findings import Finding
from survey.flight.chart import Chart
from survey.flight.placing import ground_places, place_text
from survey.flight.tags import remark
from survey.progress import Progress
from survey.quantities import Row
from survey.video.reader import clock
from survey.words import term, tr, translated

_MOST_SINGLED_OUT, _MOST_LISTED = 300, 1000
_FRAME_MM, _TRACK_MM = 115, 80


def draw_remarks(flow: Flow, job: Job) -> None:
    lines = [
        Line([subject.input.name, title_of(subject, row.finding), text, place_text(row.finding.attributes)])
        for subject, _ in job.subjects()
        for row in subject.quantities.region_rows
        if (text := remark(row.finding))
    ]
    if lines:
        flow.heading(tr("Tagged and flagged"), 15)
        flow.table(
            [
                Column(tr("File"), 2, 0),
                Column(tr("Object"), 1.3, 0),
                Column(tr("Remark"), 2.6, 0),
                Column(tr("Place"), 3, 0),
            ],
            lines,
        )


def draw_flight(flow: Flow, subject: Subject, progress: Progress) -> None:
    rows = subject.quantities.region_rows
    flow.new_page()
    flow.pen.bookmark(subject.input.name)
    flow.title(subject.input.name, 14)
    flow.y = _fit(flow, busiest_frame(subject), Extent(flow.left, flow.y, flow.right, flow.y + _FRAME_MM)) + 2
    flow.paragraph(
        tr("The frame with the most objects. Each is counted once, however many frames show it."), SMALL
    )
    _draw_track(flow, subject)
    singled_out = [row for row in rows if is_singled_out(row)]
    _draw_cards(
        flow, subject, tr("Tagged, flagged or noted"), singled_out[:_MOST_SINGLED_OUT], progress.part(0, 0.5)
    )
    clearest = [
        row
        for layer in subject.layers
        for row in sorted(layer.regions, key=lambda row: -row.finding.confidence)[:COLUMNS]
    ]
    _draw_cards(flow, subject, tr("The surest of each class"), clearest, progress.part(0.5, 1))
    if rows:
        _draw_list(flow, subject, [row.finding for row in rows])


def _fit(flow: Flow, rgb: Rgb, room: Extent) -> float:
    """Gives the y under it."""
    height, width = rgb.shape[:2]
    step = min(room.width / width, room.height / height)
    flow.pen.picture(rgb, Extent(room.x0, room.y0, room.x0 + width * step, room.y0 + height * step))
    return room.y0 + height * step


def _draw_track(flow: Flow, subject: Subject) -> None:
    telemetry, pen = telemetry_of(subject), flow.pen
    flow.heading(tr("Flight track"), _TRACK_MM + 8 if telemetry else 8)
    if not telemetry:
        flow.paragraph(tr("None. {0}").format(translated(telemetry.problem)))
        return
    track = telemetry.track()
    places = {
        layer.style.colour: ground_places(row.finding for row in layer.regions) for layer in subject.layers
    }
    chart, corner = Chart(np.vstack([track, *places.values()]), (flow.width, _TRACK_MM)), (flow.left, flow.y)
    for colour, own in places.items():
        for x, y in (chart.points(own) + corner).tolist():
            pen.block(Extent(x - 0.5, y - 0.5, x + 0.5, y + 0.5), printable(colour))
    points, foot = chart.points(track) + corner, flow.y + _TRACK_MM
    pen.stroke(pen.path([points], closed=False), INK, 0.5)
    pen.text(points[0, 0], points[0, 1] - 1.5, tr("Start"), SMALL, 0.5)
    bar = scale_bar(30 * chart.metres_per_unit, subject.system)
    pen.rule(flow.left + 3, foot - 3, flow.left + 3 + bar.length / chart.metres_per_unit, foot - 3, INK, 0.5)
    pen.text(flow.left + 3, foot - 4.5, bar.label, SMALL)
    pen.frame(Extent(flow.left, flow.y, flow.right, foot), MUTED, 0.15)
    flow.y = foot + 2
    caption = tr("North is up. The flight starts at {0:.5f}, {1:.5f}. ").format(track[0, 1], track[0, 0])
    if any(map(len, places.values())):
        flow.paragraph(
            tr("{0}Objects’ places are approximate: they assume level ground at the take-off height.").format(
                caption
            ),
            SMALL,
        )
    else:
        flow.paragraph(
            tr("{0}The telemetry does not allow objects to be placed on the ground.").format(caption), SMALL
        )


def _draw_cards(flow: Flow, subject: Subject, heading: str, rows: Sequence[Row], progress: Progress) -> None:
    if not rows:
        return
    pictures = {row.finding.id: still for row, still in stills(subject, rows, progress)}
    cards = [
        Card(title_of(subject, one), facts_of(one), partial(_fit, flow, pictures[one.id]))
        for one in (row.finding for row in rows)
    ]
    draw_cards(flow, heading, cards)


def _draw_list(flow: Flow, subject: Subject, findings: Sequence[Finding]) -> None:
    def cells(finding: Finding) -> list[str]:
        known = finding.attributes
        times = [clock(float(known.get(key, 0))) for key in ("first_s", "last_s")]
        place = f"{known['latitude']:.5f}, {known['longitude']:.5f}" if "position" in known else ""
        whose = f" ({term(str(known['position']))})" if place else ""
        return [title_of(subject, finding), *times, term(finding.state), place + whose, remark(finding)]

    flow.heading(tr("Objects"))
    if len(findings) > _MOST_LISTED:
        flow.paragraph(
            tr("The first {0:,} of {1:,}. The CSV export has them all.").format(_MOST_LISTED, len(findings)),
            SMALL,
        )
    titles = (
        (tr("Object"), 1.5),
        (tr("First"), 0.8),
        (tr("Last"), 0.8),
        (tr("Review"), 1.2),
        (tr("Place"), 3.4),
        (tr("Remark"), 2.6),
    )
    flow.table([Column(*title, 0) for title in titles], [Line(cells(one)) for one in findings[:_MOST_LISTED]])
