"""The order of the report: a summary, then each picture's sheets, zones, worst findings and notes."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path

from survey.errors import ExportError
from survey.export.captions import verdict_text
from survey.export.job import Job
from survey.export.options import PAPERS
from survey.export.pdf.flow import SMALL, Column, Flow, Line
from survey.export.pdf.pen import Pen
from survey.export.pdf.sheet import Sheets
from survey.export.pdf.totals import draw_quantities, draw_zones
from survey.export.pdf.worst import draw_notes, draw_worst, worst_findings
from survey.export.plane import Plane
from survey.export.plot import Plot
from survey.export.subject import Subject
from survey.export.tables import PIXELS, left_out_table
from survey.legend import Legend
from survey.progress import Progress
from survey.quantities import combine, verdict_rule
from survey.store import Project
from survey.words import term, tr, translated

_MOST_SHEETS = 200


def write_report(job: Job, target: Path) -> None:
    project = job.project
    project = replace(
        project, title=project.title or tr("Condition survey"), date=project.date or date.today().isoformat()
    )
    subjects = [subject for subject, _ in job.part(0.0, 0.05).subjects()]
    pen = Pen(job.delivery.draft(target))
    pen.canvas.setTitle(project.title)
    pen.canvas.setAuthor(project.surveyor)
    pen.canvas.setSubject(project.site)
    pen.canvas.setCreator("Soffit")
    long_mm, short_mm = PAPERS["A4" if job.options.paper[1].isdigit() else "Letter"]
    footer = " · ".join(filter(None, [project.title, project.reference, project.date]))
    flow = Flow(pen, (short_mm, long_mm), footer)
    _draw_summary(flow, job, project, subjects)
    # It takes no page of its own: it follows the summary if it can, or else ends the report.
    basis = _basis(job.snapshot.legend)
    basis_comes_first = flow.room_mm >= flow.small_print_mm(basis)
    if basis_comes_first:
        flow.small_print(tr("Basis"), basis)
    pictured = _pictured(flow, subjects)
    shown = replace(job.part(0.1, 0.95), inputs=tuple(subject.input for subject in pictured))
    for subject, progress in zip(pictured, shown.progress_parts(), strict=True):
        if subject.input.is_video:
            subject.extras.draw_video(flow, subject, progress)
            continue
        with subject.picture(progress.part(0.0, 0.2)) as picture:
            plane = Plane(subject, picture)
            plot = Plot.of(subject, plane, job.options)
            if plot.sheet_count > _MOST_SHEETS:
                cause = f"{subject.input.name} needs {plot.sheet_count:,} sheets at that scale"
                raise ExportError(target, cause, "Choose a smaller plot scale or larger paper.")
            sheets = Sheets(pen, subject, plane, plot, project, job.options.paper)
            _draw_picture(flow, sheets, len(subjects) == 1, progress.part(0.2, 1.0))
    if not basis_comes_first:
        flow.small_print(tr("Basis"), basis)
    pen.canvas.save()


def _pictured(flow: Flow, subjects: Sequence[Subject]) -> Sequence[Subject]:
    most = subjects[0].extras.most_pictured
    if most is None or len(subjects) <= most:
        return subjects

    def damage(subject: Subject) -> float:
        totals = subject.quantities.totals.classes
        return sum(subject.legend[total.name].seriousness * (total.damaged_share or 0) for total in totals)

    flow.paragraph(
        tr("The {0} pictures with the most damage follow. The folder export has a map of each.").format(most),
        SMALL,
    )
    return sorted(subjects, key=damage, reverse=True)[:most]


def _draw_summary(flow: Flow, job: Job, project: Project, subjects: Sequence[Subject]) -> None:
    flow.new_page()
    flow.pen.bookmark(tr("Summary"))
    flow.title(project.title, 20)
    people = [(tr("Site"), project.site), (tr("Client"), project.client), (tr("Surveyor"), project.surveyor)]
    facts = [*people, (tr("Date"), project.date), (tr("Reference"), project.reference)]
    if len(subjects) == 1:
        facts += [(tr("Picture"), subjects[0].input.name), *_picture_facts(subjects[0])]
    flow.facts(facts)
    if project.notes:
        flow.y += 2
        flow.paragraph(project.notes)
    subjects[0].extras.draw_pages(flow, job.part(0.05, 0.1))
    parts = combine([subject.quantities.totals for subject in subjects])
    for totals in parts:
        is_scaled = totals.units.length != PIXELS
        heading = (
            tr("Quantities: pictures with a scale")
            if is_scaled
            else tr("Quantities: pictures without a scale")
        )
        draw_quantities(flow, job.snapshot.legend, totals, heading if len(parts) > 1 else "")
    if len(subjects) > 1:
        flow.paragraph(
            tr("Quantities are summed over the pictures, so what two of them show counts twice."), SMALL
        )
        _draw_pictures(flow, subjects)
    if job.left_out:
        flow.heading(tr("Not assessed"), 10)
        for message in left_out_table(job.left_out, job.names)["message"]:
            flow.paragraph(translated(message))


def _picture_facts(subject: Subject) -> list[tuple[str, str]]:
    return [
        (tr("Verdict"), verdict_text(subject)),
        (tr("Scale"), subject.scale_text),
        (tr("Model"), subject.model_text),
        (tr("Reviewed"), tr("{0} of findings").format(subject.reviewed_text)),
    ]


def _draw_pictures(flow: Flow, subjects: Sequence[Subject]) -> None:
    flow.heading(tr("Pictures"))
    columns = [
        Column(tr("Picture"), 3, 0),
        Column(tr("Verdict"), 2, 0),
        Column(tr("Scale"), 3, 0),
        Column(tr("Reviewed"), 0.9),
    ]
    cells = ([one.input.name, verdict_text(one), one.scale_text, one.reviewed_text] for one in subjects)
    flow.table(columns, [Line(line) for line in cells])


def _basis(legend: Legend) -> list[str]:
    detected = [entry.title.lower() for entry in legend.damage_classes if entry.detected]
    by_hand = [entry.title.lower() for entry in legend.damage_classes if not entry.detected]
    undamaged = legend[legend.undamaged].label if legend.undamaged in legend else legend.undamaged
    sentences = [
        tr(
            "The model looks for {0}; “{1}” means only that none of these was found. Findings "
            "that have not been reviewed are its draft. Rejected findings and excluded areas are "
            "in no quantity."
        ).format(tr(", ").join(detected), term(undamaged.capitalize()).lower())
        if legend.marks_damage
        else tr(
            "The model's classes: {0}. Findings that have not been reviewed are its draft. "
            "Rejected findings and excluded areas are in no quantity."
        ).format(tr(", ").join(detected)),
        by_hand
        and tr("Not detected automatically, and counted only where drawn by hand: {0}.").format(
            tr(", ").join(by_hand)
        ),
        *(term(entry.note) for entry in legend.classes),
        legend.marks_damage and verdict_rule(legend),
        legend.width_table
        and tr("Crack categories are by greatest width alone, from {0}.").format(legend.width_table.name),
    ]
    return [str(sentence) for sentence in sentences if sentence]


def _draw_picture(flow: Flow, sheets: Sheets, is_only: bool, progress: Progress) -> None:
    subject, quantities = sheets.subject, sheets.subject.quantities
    worst = worst_findings(subject, 12 if is_only else 6)
    sheets.draw(worst, progress)
    has_notes = any(row.finding.note for row in quantities.unit_rows + quantities.region_rows)
    if not (worst or subject.zones or has_notes) and (is_only or not subject.legend.has_units):
        return  # The summary and the sheet have said all there is.
    flow.new_page()
    flow.title(subject.input.name, 14)
    if not is_only:
        flow.facts(_picture_facts(subject))
        draw_quantities(flow, subject.legend, quantities.totals, with_chart=False)
    if worst:
        draw_worst(flow, subject, sheets.plane, sheets.plot, worst, progress)
    draw_zones(flow, subject.legend, quantities.zone_totals)
    draw_notes(flow, subject)
