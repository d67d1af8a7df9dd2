"""Picking the points that give a picture its scale."""

from math import dist

import numpy as np
import shapely
from PySide6.QtCore import Qt, Signal

from widgets.canvas.canvas import Canvas
from widgets.canvas.overlay import SELECTED
from widgets.canvas.sketch import Sketch
from widgets.canvas.tool import Keys, Pointer, Tool
from widgets.canvas.viewport import XY
from widgets.tools.outlines import inside


class PointsTool(Tool):
    picked = Signal(object)  # A list of (x, y).

    count: int

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._points: list[XY] = []
        self._pointer_at: XY | None = None

    @property
    def is_busy(self) -> bool:
        return bool(self._points)

    def keys(self) -> Keys:
        return {Qt.Key.Key_Backspace: self._points.pop} if self._points else {}

    def cancel(self) -> None:
        self._points, self._pointer_at = [], None

    def hover(self, pointer: Pointer) -> None:
        self._pointer_at = self._place(pointer)

    def click(self, pointer: Pointer) -> None:
        point = self._place(pointer)
        if len(self._points) == self.count or any(dist(point, other) < 1 for other in self._points):
            return
        self._points.append(point)
        if len(self._points) == self.count:
            self._pointer_at = None
            self.canvas.refresh()
            # The points stay in sight while a dialog asks for their distance.
            self.picked.emit(self._in_order())
            self.cancel()

    def double_click(self, pointer: Pointer) -> None:
        """The first of its clicks placed the point."""

    def paint(self, sketch: Sketch) -> None:
        points = self._preview()
        if len(points) == self.count:
            points = [*points, points[0]]
        if len(points) > 1:
            sketch.line(shapely.LineString(points))
        sketch.handles(self._points, SELECTED, 3)

    def _preview(self) -> list[XY]:
        return [*self._points, self._pointer_at] if self._points and self._pointer_at else self._points

    def _place(self, pointer: Pointer) -> XY:
        return inside(pointer.at, self.limits)

    def _in_order(self) -> list[XY]:
        return list(self._points)


class ScaleTool(PointsTool):
    count = 2

    @property
    def hint(self) -> str:
        if self._points:
            return self.tr("Click the other end. Shift keeps the line level or upright, Esc cancels.")
        return self.tr("Click one end of something whose length you know. The longer, the truer.")

    def grabs(self, start: XY) -> bool:
        if self._points:
            return False
        self.click(Pointer(start))
        return True

    def drag(self, start: XY, pointer: Pointer) -> None:
        self.hover(pointer)

    def drop(self, start: XY, pointer: Pointer) -> None:
        self.click(pointer)

    def paint(self, sketch: Sketch) -> None:
        super().paint(sketch)
        if len(ends := self._preview()) == 2:
            sketch.label(ends[1], self.tr("{length:,.1f} px").format(length=dist(*ends)))

    def _place(self, pointer: Pointer) -> XY:
        x, y = super()._place(pointer)
        if not (pointer.has_shift and self._points):
            return x, y
        first_x, first_y = self._points[0]
        return (x, first_y) if abs(x - first_x) > abs(y - first_y) else (first_x, y)


class RectifyTool(PointsTool):
    count = 4

    @property
    def hint(self) -> str:
        text = self.tr(
            "Click corner {number} of 4 of something rectangular, such as a window or a road marking."
        )
        return text.format(number=min(len(self._points) + 1, self.count))

    def _in_order(self) -> list[XY]:
        """Clockwise from the top left."""
        right, down = np.subtract(self._points, np.mean(self._points, axis=0)).T
        clockwise = [self._points[index] for index in np.argsort(np.arctan2(down, right))]
        first = clockwise.index(min(clockwise, key=sum))
        return clockwise[first:] + clockwise[:first]
