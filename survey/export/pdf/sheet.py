"""A drawing sheet: the map, and beside it the legend, key plan, scale bar and title block."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

import numpy as np

from survey.export.captions import legend_keys
from survey.export.layout import PANEL_MM
from survey.export.looks import INK, MUTED, scale_bar
from survey.export.pdf.elevation import Elevation, View
from survey.export.pdf.flow import BODY, SMALL, STRONG
from survey.export.pdf.pen import Pen, Type
from survey.export.plane import Extent, Plane
from survey.export.plot import Plot
from survey.export.subject import Subject
from survey.progress import Progress
from survey.quantities import Row
from survey.store import Project
from survey.words import tr

_CAPTION, _VALUE = Type(5.8, MUTED), Type(7.8)
_PAD_MM = 2.5
_KEY_PLAN_MM, _KEY_WIDTH_MM = 32.0, 55.0

_Field = tuple[str, str, Type]


@dataclass(frozen=True)
class Sheets:
    pen: Pen
    subject: Subject
    plane: Plane
    plot: Plot
    project: Project
    paper: str

    def draw(self, marked: Sequence[Row], progress: Progress) -> None:
        pen, layout, parts = self.pen, self.plot.layout, self.plot.sheets()
        elevation, border = Elevation(self.subject, self.plane), layout.border
        for index, part in enumerate(parts):
            pen.new_page(*layout.page_mm)
            pen.bookmark(tr("{0}: sheet {1} of {2}").format(self.subject.input.name, index + 1, len(parts)))
            view = View(pen, self.plane, part, layout.room, self.plot.mm_per_length)
            elevation.draw(view, marked, progress.part(index / len(parts), (index + 1) / len(parts)))
            self._draw_panel(index, Progress(cancelled=progress.cancelled))
            pen.frame(border, INK, 0.5)
            pen.lines(border.x1, border.y1 + 0.8, [tr("Page {0}").format(pen.page_number)], _CAPTION, align=1)

    def _draw_panel(self, index: int, progress: Progress) -> None:
        """Each part stands on the one before, and gives the room that is left above it."""
        panel = self.plot.layout.panel
        rows = self._title_rows(tr("{0} of {1}").format(index + 1, self.plot.sheet_count))
        if self.plot.layout.has_foot:
            right = panel._replace(x0=panel.x1 - PANEL_MM)
            middle = panel._replace(x0=right.x0 - PANEL_MM, x1=right.x0)
            self._draw_scale_bar(self._draw_title_block(middle, rows[: len(rows) // 2]))
            self._draw_key_plan(self._draw_title_block(right, rows[len(rows) // 2 :]), index, progress)
            self.pen.frame(middle, INK, 0.15)
            room = panel._replace(x1=middle.x0)
        else:
            room = self._draw_scale_bar(self._draw_title_block(panel, rows))
            room = self._draw_key_plan(room, index, progress)
        self._draw_legend(room)
        self._draw_north(room.x1 - 7, room.y0 + 7)
        self.pen.frame(panel, INK, 0.3)

    def _title_rows(self, sheet: str) -> list[list[_Field]]:
        project, subject = self.project, self.subject
        scale = self.plot.describe(subject.system)
        if subject.scale:
            scale = tr("{0} at {1}").format(scale, self.paper)
            scale = tr("About {0}").format(scale) if subject.scale.is_estimate else scale
        rows = [
            [(tr("Project"), project.title, Type(10.5, bold=True))],
            [(tr("Site"), project.site, _VALUE), (tr("Client"), project.client, _VALUE)],
            [(tr("Picture"), subject.input.name, STRONG)],
            [(tr("Scale", "of a drawing"), scale, Type(10.5, bold=True))],
            [(tr("Source of scale"), subject.scale_text, _VALUE)],
            [(tr("Model"), subject.model_text, _VALUE), (tr("Reviewed"), subject.reviewed_text, _VALUE)],
            [(tr("Surveyor"), project.surveyor, _VALUE), (tr("Reference"), project.reference, _VALUE)],
            [(tr("Date"), project.date, _VALUE), (tr("Sheet"), sheet, STRONG)],
        ]
        return [given for row in rows if (given := [field for field in row if field[1]])]

    def _draw_title_block(self, panel: Extent, rows: Sequence[Sequence[_Field]]) -> Extent:
        pen, bottom = self.pen, panel.y1
        for row in reversed(rows):
            width = panel.width / len(row)
            cells = [(name, face.wrapped(value, width - 2 * _PAD_MM, 2), face) for name, value, face in row]
            top = bottom - 4.2 - max(len(lines) * face.leading_mm for _, lines, face in cells)
            for column, (name, lines, face) in enumerate(cells):
                x = panel.x0 + column * width
                pen.lines(x + _PAD_MM, pen.lines(x + _PAD_MM, top + 0.6, [name], _CAPTION) - 0.2, lines, face)
                pen.rule(x, top, x, bottom, INK)
            pen.rule(panel.x0, top, panel.x1, top, INK)
            bottom = top
        return panel._replace(y1=bottom)

    def _draw_scale_bar(self, panel: Extent) -> Extent:
        pen, mm_per_length, bottom = self.pen, self.plot.mm_per_length, panel.y1
        bar = scale_bar(60 / mm_per_length, self.subject.system if self.plane.is_true else None)
        edges = panel.x0 + 5 + np.linspace(0, bar.length * mm_per_length, bar.steps + 1)
        for step in range(0, bar.steps, 2):
            pen.block(Extent(edges[step], bottom - 5.5, edges[step + 1], bottom - 3.5), INK)
        pen.frame(Extent(edges[0], bottom - 5.5, edges[-1], bottom - 3.5))
        pen.text(edges[0], bottom - 6.8, "0", _VALUE, align=0.5)
        pen.text(edges[-1], bottom - 6.8, bar.label, _VALUE, align=0.5)
        return panel._replace(y1=bottom - 11)

    def _draw_key_plan(self, panel: Extent, current: int, progress: Progress) -> Extent:
        if self.plot.sheet_count == 1:
            return panel
        pen, extent, bottom = self.pen, self.plot.extent, panel.y1
        # At the side, the legend needs its share of the room.
        most_mm = min(_KEY_PLAN_MM, panel.height - 6 if self.plot.layout.has_foot else panel.height / 5)
        top = bottom - min(most_mm, max(5, (panel.width - 2 * _PAD_MM) * extent.height / extent.width)) - 1
        view = View.fitting(
            pen, self.plane, extent, Extent(panel.x0 + _PAD_MM, top, panel.x1 - _PAD_MM, bottom - 1)
        )
        view.draw_picture(progress)
        for index, part in enumerate(self.plot.sheets()):
            box = Extent(*view.points(np.reshape(part, (2, 2))).ravel())
            pen.block(box, INK if index == current else "#ffffff", 0.65)
            pen.frame(box, INK, 0.15)
            if min(box.width, box.height) > 3:
                face = Type(6.5, "#ffffff" if index == current else INK, bold=True)
                pen.text((box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2 + 0.8, str(index + 1), face, align=0.5)
        pen.text(panel.x0 + _PAD_MM, top - 1.2, tr("Key plan"), _CAPTION)
        return panel._replace(y1=top - 5)

    def _draw_north(self, x: float, y: float) -> None:
        if (north := self.plane.north) is None:
            return
        ahead = complex(*north)
        *arrow, letter = complex(x, y) + ahead * np.array([2, -4 + 1.8j, -2.6, -4 - 1.8j, 3.8])
        self.pen.fill(self.pen.path([np.column_stack([np.real(arrow), np.imag(arrow)])]), INK)
        self.pen.text(letter.real, letter.imag + 1, "N", STRONG, align=0.5)

    def _draw_legend(self, room: Extent) -> None:
        pen, keys, x = self.pen, legend_keys(self.subject), room.x0 + _PAD_MM
        y = pen.lines(x, room.y0 + 2, [tr("Legend")], Type(10.5, bold=True))
        y = pen.lines(x, y, [tr("Quantities are for the whole picture.")], _CAPTION) + 1.5
        columns = max(1, int(room.width // _KEY_WIDTH_MM))
        rows, width = ceil(len(keys) / columns), (room.width - _PAD_MM) / columns
        shrink = min(1.0, (room.y1 - y) / (10 * rows))  # A long legend shrinks to fit.
        title, detail = Type(BODY.size_pt * shrink, bold=True), Type(SMALL.size_pt * shrink, MUTED)
        indent = 13.5 * shrink
        for index, key in enumerate(keys):
            left, top = x + index // rows * width, y + index % rows * 10 * shrink
            pen.swatch(Extent(left, top + shrink, left + 11 * shrink, top + 7.5 * shrink), key.style)
            for text, face in ((key.title, title), (key.detail, detail)):
                top = pen.lines(left + indent, top, [face.fitted(text, width - indent - _PAD_MM)], face)
        y += 10 * shrink * rows
        explanation = SMALL.wrapped(
            tr("Outlined: a brick, in the colour of its main class. Hatched: the damage itself. ")
            * self.subject.legend.has_units
            + tr(
                "Numbers are the ids in the tables; # marks the worst findings."
                if self.subject.legend.marks_damage
                else "Numbers are the ids in the tables; # marks the largest."
            ),
            room.width - 2 * _PAD_MM,
        )
        if y + 2 + len(explanation) * SMALL.leading_mm < room.y1:
            pen.lines(x, y + 1, explanation, SMALL)
