"""Plot scales, and the sheets that a wall needs at one."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from survey.export.layout import Layout, layouts
from survey.export.options import Options
from survey.export.plane import Extent, Plane
from survey.export.subject import Subject
from survey.units import UnitSystem
from survey.words import tr

_CLOSE_UP = (0.01, 0.02, 0.05, 0.1, 0.2, 0.25, 0.5, 1, 2, 3, 4)
_DECADE = (100, 125, 150, 200, 250, 300, 400, 500, 600, 750)
_WIDE = tuple(ratio * 10**power for power in range(5) for ratio in _DECADE)
_ARCHITECTS = (12, 16, 24, 32, 48, 64, 96, 128, 192)  # From an inch to a sixteenth to the foot.
_ENGINEERS = tuple(12 * feet * 10**power for power in range(5) for feet in (20, 30, 40, 50, 60, 100))
_USUAL = {
    UnitSystem.METRIC: (*_CLOSE_UP, 5, 6, 8, 10, 15, 20, 25, 30, 40, 50, 60, 75, *_WIDE),
    UnitSystem.US: (*_CLOSE_UP, 6, 8, *_ARCHITECTS, *_ENGINEERS),
}
_LEAST_UNIT_MM = 1.2  # A brick lower than this on paper cannot be read.
_MOST_SHEETS_UNASKED = 12


@dataclass(frozen=True)
class Plot:
    extent: Extent
    layout: Layout
    ratio: float | None  # The N of 1:N, or None for a picture without a scale.
    mm_per_length: float  # Paper for each metre or pixel of the plane.

    @classmethod
    def of(cls, subject: Subject, plane: Plane, options: Options) -> "Plot":
        """By default the largest usual scale that fits one sheet, or as few as show bricks legibly."""
        extent, choices = plane.extent, layouts(options.paper)

        def at(ratio: float | None, mm_per_length: float) -> "Plot":
            plots = (cls(extent, layout, ratio, mm_per_length) for layout in choices)
            return min(plots, key=lambda plot: plot.sheet_count)

        if not plane.is_true:
            fit = max(min(one.room.width / extent.width, one.room.height / extent.height) for one in choices)
            plots = [at(None, fit * factor) for factor in (1, 2, 3, 4, 6)]
        else:
            ratios = [options.plot_scale] if options.plot_scale else _USUAL[subject.system][::-1]
            plots = [at(ratio, 1000 / ratio) for ratio in ratios]
        plots = [plot for plot in plots if plot.sheet_count <= _MOST_SHEETS_UNASKED] or plots[:1]
        unit_height = subject.unit_height_px * plane.pixel_size
        legible = (plot for plot in plots if not 0 < unit_height * plot.mm_per_length < _LEAST_UNIT_MM)
        needed = next(legible, plots[-1]).sheet_count
        return [plot for plot in plots if plot.sheet_count <= needed][-1]

    @property
    def sheet_count(self) -> int:
        return self._columns * self._rows

    @property
    def _columns(self) -> int:
        return max(1, ceil(self.extent.width * self.mm_per_length / self.layout.room.width - 1e-9))

    @property
    def _rows(self) -> int:
        return max(1, ceil(self.extent.height * self.mm_per_length / self.layout.room.height - 1e-9))

    def sheets(self) -> list[Extent]:
        """Equal parts that meet edge to edge, row by row."""
        width, height = self.extent.width / self._columns, self.extent.height / self._rows
        corners = (
            (self.extent.x0 + column * width, self.extent.y0 + row * height)
            for row in range(self._rows)
            for column in range(self._columns)
        )
        return [Extent(x, y, x + width, y + height) for x, y in corners]

    def sheet_number(self, x: float, y: float) -> int:
        column = int((x - self.extent.x0) / self.extent.width * self._columns)
        row = int((y - self.extent.y0) / self.extent.height * self._rows)
        return min(max(row, 0), self._rows - 1) * self._columns + min(max(column, 0), self._columns - 1) + 1

    def describe(self, system: UnitSystem) -> str:
        if self.ratio is None:
            return tr("Not to scale")
        if self.ratio < 1:
            return f"{1 / self.ratio:.6g}:1"
        if system is UnitSystem.US and self.ratio in _ARCHITECTS:
            return f"1:{self.ratio:.9g} ({Fraction(12, round(self.ratio))}\" = 1')"
        return f"1:{self.ratio:.9g}"
