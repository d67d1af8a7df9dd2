"""The ways to arrange a drawing sheet: landscape or portrait, with the panel at its side or its foot."""

from typing import NamedTuple

from survey.export.options import PAPERS
from survey.export.plane import Extent

PANEL_MM = 74.0  # The width of a side panel, and of each column of a title block.
_MARGIN_MM, _GAP_MM, _FOOT_MM = 10.0, 3.0, 60.0


class Layout(NamedTuple):
    page_mm: tuple[float, float]
    has_foot: bool = False

    @property
    def border(self) -> Extent:
        return Extent(_MARGIN_MM, _MARGIN_MM, self.page_mm[0] - _MARGIN_MM, self.page_mm[1] - _MARGIN_MM)

    @property
    def panel(self) -> Extent:
        border = self.border
        if self.has_foot:
            return border._replace(y0=border.y1 - _FOOT_MM)
        return border._replace(x0=border.x1 - PANEL_MM)

    @property
    def room(self) -> Extent:
        """For the map."""
        border, panel = self.border, self.panel
        right, bottom = (border.x1, panel.y0) if self.has_foot else (panel.x0, border.y1)
        return Extent(border.x0 + _GAP_MM, border.y0 + _GAP_MM, right - _GAP_MM, bottom - _GAP_MM)


def layouts(paper: str) -> list[Layout]:
    """The most usual first. A foot needs room for three columns."""
    pages = PAPERS[paper], PAPERS[paper][::-1]
    every = (Layout(page, has_foot) for page in pages for has_foot in (False, True))
    return [layout for layout in every if not layout.has_foot or layout.border.width >= 3 * PANEL_MM]
