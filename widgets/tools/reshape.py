"""Changing a finding's outline by its handles."""

import numpy as np
import shapely
from PySide6.QtCore import Qt, Signal
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from survey.findings import Finding, Kind
from widgets.canvas.canvas import Canvas
from widgets.canvas.sketch import Sketch
from widgets.canvas.tool import Pointer
from widgets.canvas.viewport import XY
from widgets.tools.handles import Handle, Handles
from widgets.tools.outlines import inside, repaired
from widgets.tools.select import PickingTool


class ReshapeTool(PickingTool):
    reshaped = Signal(int, object)

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._finding: Finding | None = None
        self._handles = Handles(shapely.Polygon())
        self._held: Handle | None = None
        self._draft: BaseGeometry | None = None
        canvas.findings.selection_changed.connect(self.activate)
        canvas.findings.scene_changed.connect(self.activate)

    @property
    def hint(self) -> str:
        if self._finding is None:
            return self.tr("Click the finding to reshape.")
        return self.tr(
            "Drag a corner, an edge or the whole shape. Ctrl-click removes a corner; zoom in for more."
        )

    @property
    def is_busy(self) -> bool:
        return self._draft is not None

    def activate(self) -> None:
        if not self.is_active or self.is_busy:
            return
        chosen = self.canvas.findings.selected() if len(self.canvas.selection) == 1 else []
        self._finding = chosen[0] if chosen else None
        self._handles = Handles(chosen[0].geometry if chosen else shapely.Polygon())
        self.canvas.refresh()

    def cancel(self) -> None:
        self._held = self._draft = None

    def hover(self, pointer: Pointer) -> None:
        is_over = self._handle_at(pointer.at) is not None
        self.cursor = Qt.CursorShape.SizeAllCursor if is_over else Qt.CursorShape.ArrowCursor

    def click(self, pointer: Pointer) -> None:
        handle = self._handle_at(pointer.at)
        if handle is None:
            super().click(Pointer(pointer.at))
        elif handle.is_corner and pointer.has_control:
            self._commit(self._handles.rings.through(handle, None).area())

    def grabs(self, start: XY) -> bool:
        self._held = self._handle_at(start)
        if self._finding and (self._held or shapely.contains_xy(self._finding.geometry, *start)):
            self._draft = self._finding.geometry
        return self.is_busy

    def drag(self, start: XY, pointer: Pointer) -> None:
        if self._finding is None:
            return
        shift = np.subtract(pointer.at, start)
        handle = self._held
        if handle is None:
            self._draft = translate(self._finding.geometry, *shift)
        elif not handle.is_corner and self._is_brick(self._finding) and not pointer.has_shift:
            self._draft = self._handles.rings.with_edge_moved(handle, shift).area()
        else:
            x, y = (handle.at + shift).tolist()
            self._draft = self._handles.rings.through(handle, inside((x, y), self.limits)).area()

    def drop(self, start: XY, pointer: Pointer) -> None:
        self.drag(start, pointer)
        draft = self._draft
        self.cancel()
        if draft is not None:
            self._commit(draft)

    def paint(self, sketch: Sketch) -> None:
        if self._draft is not None:
            sketch.line(self._draft, is_dashed=True)
        else:
            self._handles.paint(sketch)

    def _is_brick(self, finding: Finding) -> bool:
        return finding.kind is Kind.UNIT and [len(ring) for ring in self._handles.rings.points] == [4]

    def _commit(self, outline: BaseGeometry) -> None:
        area = repaired(outline, self.limits)
        if self._finding and area.area >= 1 and not area.equals(self._finding.geometry):
            self.reshaped.emit(self._finding.id, area)

    def _handle_at(self, point: XY) -> Handle | None:
        return self._handles.nearest(point, self.canvas.view.zoom, self.grab_px)
