"""Setting the grid by dragging handles on the wall."""

from functools import partial
from math import dist

import numpy as np
import shapely
from PySide6.QtCore import Qt, Signal

from inference.wall.grid import Grid
from widgets.canvas.canvas import Canvas
from widgets.canvas.overlay import SELECTED, WHITE
from widgets.canvas.sketch import Sketch, tinted
from widgets.canvas.tool import ARROWS, Keys, Pointer, Tool
from widgets.canvas.viewport import XY
from widgets.wall.grid_handles import GridHandle, grid_handles, moved

_REACH_SHARE = 0.3  # Of the view's width.
_LEAST_HEIGHT_POINTS = 22  # Below this the handles would crowd each other.


class GridTool(Tool):
    chosen = Signal()
    previewed = Signal(object)  # The grid during a drag.
    restored = Signal(object)  # As it was before a drag that is given up.
    changed = Signal(object)

    cursor = Qt.CursorShape.OpenHandCursor

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._grid: Grid | None = None
        self._before_drag: Grid | None = None
        self._anchored: Grid | None = None  # The same grid, with its origin in sight.
        self._held: GridHandle | None = None
        canvas.view_changed.connect(self._anchor)
        canvas.tool_changed.connect(self._embolden)

    @property
    def hint(self) -> str:
        if self._grid is None:
            return self.tr("The grid will be fitted to the bricks once they are found.")
        return self.tr("Drag a handle to fit the grid to the wall. Arrow keys nudge it; Esc undoes a drag.")

    @property
    def is_busy(self) -> bool:
        return self._held is not None

    def show(self, grid: Grid | None) -> None:
        is_new, self._grid = self._grid is None, grid
        if not self.is_busy:
            self._anchor()
            if is_new and self.is_active:
                self._make_room()
        self.canvas.refresh()

    def activate(self) -> None:
        self.chosen.emit()
        self._anchor()
        self._make_room()

    def keys(self) -> Keys:
        steps = ARROWS | {Qt.Key.Key_Return: (0, 0)}  # Enter takes the grid as it lies.
        return {key: partial(self._nudge, step) for key, step in steps.items()} if self._grid else {}

    def cancel(self) -> None:
        if self._held:
            self._held = None
            self.restored.emit(self._before_drag)

    def hover(self, pointer: Pointer) -> None:
        is_over = self._handle_at(pointer.at) is not None
        self.cursor = Qt.CursorShape.SizeAllCursor if is_over else Qt.CursorShape.OpenHandCursor

    def grabs(self, start: XY) -> bool:
        self._held, self._before_drag = self._handle_at(start), self._grid
        return self.is_busy

    def drag(self, start: XY, pointer: Pointer) -> None:
        if grid := self._dragged(start, pointer):
            self.previewed.emit(grid)

    def drop(self, start: XY, pointer: Pointer) -> None:
        if grid := self._dragged(start, pointer):
            self._held = None
            self.changed.emit(grid)

    def paint(self, sketch: Sketch) -> None:
        grid = self._grid if self.is_busy else self._anchored
        if grid is None:
            return
        handles = self._handles(grid)
        move, tilt, course, spacing = (handle.at for handle in handles[:4])
        sketch.line(shapely.LineString(grid.to_picture([tilt, move, course, spacing])), WHITE, is_dashed=True)
        sketch.fill(_first_window(grid), tinted(SELECTED, 0.2))
        sketch.line(_first_window(grid))
        for handle in handles:
            if self._held is None or handle.label == self._held.label:
                x, y = grid.to_picture(handle.at).tolist()
                sketch.label((x, y), handle.label, handle.label_offset)
        sketch.handles(grid.to_picture([handle.at for handle in handles]), SELECTED, 5.5)

    def _handles(self, grid: Grid) -> list[GridHandle]:
        view = self.canvas.view
        return grid_handles(grid, _REACH_SHARE * view.size[0] / view.zoom)

    def _handle_at(self, point: XY) -> GridHandle | None:
        if self._anchored is None:
            return None
        handles, on_grid = self._handles(self._anchored), self._anchored.from_picture(point)
        nearest = min(handles, key=lambda handle: dist(handle.at, on_grid))
        if dist(nearest.at, on_grid) <= 1.25 * self.grab_px:
            return nearest
        return handles[0] if shapely.contains_xy(_first_window(self._anchored), *point) else None

    def _dragged(self, start: XY, pointer: Pointer) -> Grid | None:
        if self._held is None or self._anchored is None:
            return None
        before, after = self._anchored.from_picture([start, pointer.at])
        return self._held.moved(*(after - before).tolist())

    def _nudge(self, step: tuple[int, int]) -> None:
        if self._grid and not self.is_busy:
            self.changed.emit(moved(self._grid, step))

    def _anchor(self) -> None:
        if self.is_busy:
            return
        self._anchored, view = self._grid, self.canvas.view
        if self._grid:
            place = view.to_screen((self._grid.origin_x_px, self._grid.origin_y_px)) / view.size
            if not np.all((place > 0.06) & (place < 0.62)):
                self._anchored = self._grid.anchored_near(
                    view.to_picture((0.4 * view.size[0], 0.4 * view.size[1]))
                )

    def _embolden(self) -> None:
        self.canvas.findings.restyle(shows_every_edge=self.is_active)

    def _make_room(self) -> None:
        if self._grid and self._grid.height_px * self.canvas.view.zoom < _LEAST_HEIGHT_POINTS:
            self.canvas.zoom_by(_LEAST_HEIGHT_POINTS / (self._grid.height_px * self.canvas.view.zoom))


def _first_window(grid: Grid) -> shapely.Polygon:
    return shapely.Polygon(grid.to_picture(grid.face(grid.runs()[0].brick_type)))
