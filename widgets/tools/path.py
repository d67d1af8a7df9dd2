"""The gestures that all drawing shares: click corner by corner, or drag."""

from enum import Enum, auto
from math import dist

import shapely
from PySide6.QtCore import Qt
from shapely.geometry.base import BaseGeometry

from widgets.canvas.canvas import Canvas
from widgets.canvas.overlay import SELECTED
from widgets.canvas.sketch import Sketch, tinted
from widgets.canvas.tool import Keys, Pointer, Tool
from widgets.canvas.viewport import XY
from widgets.tools.outlines import enclosed, rectangle


class Outline(Enum):
    POLYGON = auto()
    LINE = auto()


class PathTool(Tool):
    def __init__(self, canvas: Canvas, outline: Outline = Outline.POLYGON) -> None:
        super().__init__(canvas)
        self.outline = outline
        self._points: list[XY] = []
        self._corners: list[XY] = []  # The points that were clicked, not traced.
        self._pointer_at: XY | None = None
        self._is_one_stroke = False
        self._is_boxing = False

    def finished(self, shape: BaseGeometry) -> None:
        raise NotImplementedError

    def set_outline(self, outline: Outline) -> None:
        if outline is not self.outline:
            self.outline = outline
            self.cancel()
            self.canvas.refresh()

    @property
    def hint(self) -> str:
        if self._points:
            return self.tr(
                "Click the next point. Enter or a double click ends, Backspace goes back, Esc cancels."
            )
        return self.first_hint

    @property
    def first_hint(self) -> str:
        if self.outline is Outline.LINE:
            return self.tr("Click along the line, or drag to trace it.")
        return self.tr("Click the corners, drag a rectangle, or Shift-drag to trace an outline.")

    @property
    def is_busy(self) -> bool:
        return bool(self._points)

    def keys(self) -> Keys:
        if not self._points:
            return {}
        return {
            Qt.Key.Key_Return: self._finish,
            Qt.Key.Key_Backspace: self._back,
            Qt.Key.Key_Delete: self._back,
        }

    def cancel(self) -> None:
        self._points, self._corners, self._pointer_at = [], [], None
        self._is_one_stroke = self._is_boxing = False

    def hover(self, pointer: Pointer) -> None:
        self._pointer_at = pointer.at

    def click(self, pointer: Pointer) -> None:
        if self._would_close(pointer.at):
            self._finish()
        else:
            self._points.append(pointer.at)
            self._corners.append(pointer.at)

    def double_click(self, pointer: Pointer) -> None:
        self._finish()

    def grabs(self, start: XY) -> bool:
        self._is_one_stroke = not self._points
        self._points.append(start)
        return True

    def drag(self, start: XY, pointer: Pointer) -> None:
        if self._is_one_stroke and len(self._points) == 1 and not self._is_boxing:
            self._is_boxing = self.outline is Outline.POLYGON and not pointer.has_shift
        self._pointer_at = pointer.at
        if not self._is_boxing and (
            not self._points or dist(self._points[-1], pointer.at) > self.grab_px / 2
        ):
            self._points.append(pointer.at)

    def drop(self, start: XY, pointer: Pointer) -> None:
        self._pointer_at = pointer.at
        self._points = self._preview()
        if self._is_one_stroke:
            self._finish()
            self.cancel()

    def paint(self, sketch: Sketch) -> None:
        points = self._preview()
        if self.outline is not Outline.LINE and len(points) > 2:
            sketch.fill(enclosed(points, self.limits), tinted(SELECTED, 0.15))
            sketch.line(shapely.LineString([points[-1], points[0]]), is_dashed=not self._is_boxing)
        if len(points) > 1:
            sketch.line(shapely.LineString(points))
        sketch.handles(self._corners, radius=3)
        if self._pointer_at and self._would_close(self._pointer_at):
            sketch.handles(points[0], SELECTED, 6)

    def _preview(self) -> list[XY]:
        if not self._points or self._pointer_at is None:
            return self._points
        if self._is_boxing:
            return rectangle(self._points[0], self._pointer_at)
        return [*self._points, self._pointer_at]

    def _would_close(self, point: XY) -> bool:
        is_polygon = self.outline is Outline.POLYGON and len(self._points) > 2
        return is_polygon and dist(point, self._points[0]) <= self.grab_px

    def _back(self) -> None:
        if self._points.pop() in self._corners:
            self._corners.pop()
        if not self._points:
            self.cancel()

    def _finish(self) -> None:
        """Too few points are kept, so that drawing can go on."""
        if self.outline is Outline.LINE:
            shape = shapely.LineString(self._points if len(self._points) > 1 else None)
            is_enough = shape.length >= 1
        else:
            shape = enclosed(self._points, self.limits)
            is_enough = shape.area >= 1
        if is_enough or self._is_boxing:
            self.cancel()
        if is_enough:
            self.finished(shape)
