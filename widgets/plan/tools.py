"""Drawing the area to be flown, and moving its corners."""

from dataclasses import dataclass, field

import numpy as np
import shapely
from PySide6.QtCore import Qt, Signal
from shapely.geometry.base import BaseGeometry

from survey.spatial import polygonal
from widgets.canvas.canvas import Canvas
from widgets.canvas.overlay import SELECTED
from widgets.canvas.sketch import Sketch, tinted
from widgets.canvas.tool import Pointer, Tool
from widgets.canvas.viewport import XY
from widgets.tools.draw import DrawTool
from widgets.tools.handles import Handle, Handles

_ROUTE, _START = "#38d5ff", "#4cd97b"
_MOST_DOTS = 1500


@dataclass
class Drawing:
    """What is on the map, in its pixels."""

    area: BaseGeometry = field(default_factory=shapely.Polygon)
    route: BaseGeometry = field(default_factory=shapely.LineString)
    photos: BaseGeometry = field(default_factory=shapely.MultiPoint)

    def paint_area(self, sketch: Sketch) -> None:
        if not self.area.is_empty:
            sketch.fill(self.area, tinted(SELECTED, 0.08))
            sketch.line(self.area)


class OutlineTool(DrawTool):
    def __init__(self, canvas: Canvas, drawing: Drawing) -> None:
        super().__init__(canvas)
        self._drawing = drawing

    def paint(self, sketch: Sketch) -> None:
        self._drawing.paint_area(sketch)
        super().paint(sketch)


class RouteTool(Tool):
    """Shows the route over the area, whose corners can be dragged."""

    reshaped = Signal(object)

    def __init__(self, canvas: Canvas, drawing: Drawing) -> None:
        super().__init__(canvas)
        self._drawing = drawing
        self._held: Handle | None = None
        self._draft: BaseGeometry | None = None
        self._known = Handles(drawing.area)

    @property
    def hint(self) -> str:
        if self._drawing.area.is_empty:
            return self.tr("Draw the area, or load it from a file.")
        return self.tr("Drag a corner or the middle of an edge. Ctrl-click removes a corner. Scroll to zoom.")

    @property
    def is_busy(self) -> bool:
        return self._held is not None

    def cancel(self) -> None:
        self._held = self._draft = None

    def hover(self, pointer: Pointer) -> None:
        is_over = self._handle_at(pointer.at) is not None
        self.cursor = Qt.CursorShape.SizeAllCursor if is_over else Qt.CursorShape.OpenHandCursor

    def click(self, pointer: Pointer) -> None:
        handle = self._handle_at(pointer.at)
        if handle and handle.is_corner and pointer.has_control:
            self.reshaped.emit(self._through(handle, None))

    def grabs(self, start: XY) -> bool:
        self._held = self._handle_at(start)
        return self.is_busy

    def drag(self, start: XY, pointer: Pointer) -> None:
        if self._held:
            self._draft = self._through(self._held, pointer.at)

    def drop(self, start: XY, pointer: Pointer) -> None:
        if held := self._held:
            self.cancel()
            self.reshaped.emit(self._through(held, pointer.at))

    def paint(self, sketch: Sketch) -> None:
        self._drawing.paint_area(sketch)
        if self._draft is not None:
            sketch.line(self._draft, is_dashed=True)
            return
        if not self._drawing.route.is_empty:
            self._paint_route(sketch)
        self._handles.paint(sketch)

    def _paint_route(self, sketch: Sketch) -> None:
        route = self._drawing.route
        sketch.line(route, _ROUTE)
        photos = shapely.get_coordinates(shapely.clip_by_rect(self._drawing.photos, *sketch.view.bounds))
        if 1 < len(photos) <= _MOST_DOTS:
            gap_points = route.length / shapely.get_num_geometries(self._drawing.photos) * sketch.view.zoom
            sketch.handles(photos, _ROUTE, float(np.clip(gap_points / 5, 1.5, 3)))
        for index, text, colour in ((-1, self.tr("End"), _ROUTE), (0, self.tr("Start"), _START)):
            sketch.handles(route.coords[index], colour, 6)
            if shapely.contains_xy(shapely.box(*sketch.view.bounds), *route.coords[index]):
                sketch.label(route.coords[index], text, colour=colour)

    def _through(self, handle: Handle, point: XY | None) -> BaseGeometry:
        return polygonal(self._handles.rings.through(handle, point).area())

    @property
    def _handles(self) -> Handles:
        if self._known.area is not self._drawing.area:
            self._known = Handles(self._drawing.area)
        return self._known

    def _handle_at(self, point: XY) -> Handle | None:
        return self._handles.nearest(point, self.canvas.view.zoom, self.grab_px)
