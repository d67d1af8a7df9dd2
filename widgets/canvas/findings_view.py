"""The findings on the canvas: keeps their columns and their tiles up to date, off the GUI thread."""

from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from PySide6.QtCore import QObject, Qt, QTimer, Signal
from shapely.geometry.base import BaseGeometry

from survey.box import Box
from survey.findings import Finding
from survey.store import FindingTable
from widgets.canvas.overlay import FindingTiles, SelectionTiles, Style
from widgets.canvas.shapes import NO_SHAPES, Scene, Shapes
from widgets.canvas.tiles import TileLayer
from widgets.canvas.viewport import XY

Findings = Iterable[Finding] | FindingTable

_PROVISIONAL_BATCH_MS = 200


class _Change(NamedTuple):
    scene: Scene
    touched: NDArray[np.float64] | None = None  # Bounds; None is everywhere.


class FindingsView(QObject):
    scene_changed = Signal()
    selection_changed = Signal()
    _applied = Signal(int, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.layer, self.selection_layer = TileLayer(), TileLayer(has_overview=False)
        self.style = Style()
        self.selection: frozenset[int] = frozenset()
        self._pool = ThreadPoolExecutor(1, thread_name_prefix="canvas")
        self._is_stopped = False
        self._epoch = 0
        self._start_empty()
        self._waiting: list[Finding] = []
        self._batch = QTimer(self, singleShot=True, interval=_PROVISIONAL_BATCH_MS)
        self._batch.timeout.connect(self._flush_provisional)
        self._applied.connect(self._show, Qt.ConnectionType.QueuedConnection)

    @property
    def scene(self) -> Scene:
        """With every change made so far; waits for those still being applied."""
        return self._latest.result().scene

    @property
    def scene_getter(self) -> Callable[[], Scene]:
        """The same, for a worker thread to wait on."""
        latest = self._latest
        return lambda: latest.result().scene

    @property
    def is_busy(self) -> bool:
        is_applied = self._latest.done() and self.scene is self.drawn and not self._waiting
        return not is_applied or self.layer.is_busy or self.selection_layer.is_busy

    def reset(self, limits: Box) -> None:
        self._epoch += 1
        self._waiting = []
        self.selection = frozenset()
        self._start_empty()
        self.layer.reset(limits)
        self.selection_layer.reset(limits)
        self.scene_changed.emit()

    def set_all(self, findings: Findings) -> None:
        shapes = _shapes_later(findings)
        self._change(lambda scene: _Change(replace(scene, stored=shapes())))

    def update(self, changed: Findings, removed_ids: Iterable[int]) -> None:
        shapes, removed = _shapes_later(changed), list(removed_ids)

        def updated(scene: Scene) -> _Change:
            new = shapes()
            is_old = scene.stored.has_id([*new.ids.tolist(), *removed])
            touched = np.concatenate([scene.stored.bounds[is_old], new.bounds])
            return _Change(replace(scene, stored=scene.stored.take(~is_old).joined(new)), touched)

        self._change(updated)

    def add_provisional(self, findings: Iterable[Finding]) -> None:
        self._waiting += findings
        if not self._batch.isActive():
            self._flush_provisional()

    def clear_provisional(self) -> None:
        self._waiting = []
        self.set_draft("provisional", None)

    def set_draft(self, name: str, findings: list[Finding] | None, is_addition: bool = False) -> None:
        """Replaces or adds to one of the scene's drafts."""

        def drafted(scene: Scene) -> _Change:
            before: Shapes | None = getattr(scene, name)
            if findings is None:
                gone: dict[str, Any] = {name: None}
                return _Change(replace(scene, **gone), NO_SHAPES.bounds if before is None else None)
            new = Shapes.of(findings)
            if before is None or not is_addition:
                return _Change(replace(scene, **{name: new}))
            return _Change(replace(scene, **{name: before.joined(new)}), new.bounds)

        self._change(drafted)

    def select(self, ids: Iterable[int]) -> None:
        self.selection = frozenset(ids)
        self._redraw_selection()
        self.selection_changed.emit()

    def restyle(self, **changes: Any) -> None:
        before, self.style = self.style, replace(self.style, **changes)
        if self.style != before:
            self.layer.set_source(FindingTiles(self.drawn, self.style))
            self._redraw_selection()

    def selected(self) -> list[Finding]:
        stored = self.scene.stored
        return list(stored.findings[stored.has_id(self.selection)])

    def touching(self, area: BaseGeometry) -> Shapes:
        """The stored findings there that are in sight."""
        scene = self.scene
        hit = self.style.visible(scene.stored.touching(area))
        if scene.provisional is not None:
            return hit.take(hit.is_reviewed)
        return hit if scene.windows is None else hit.take(hit.is_reviewed | ~hit.is_unit)

    def at(self, point: XY, tolerance_px: float) -> list[Finding]:
        """Topmost first: regions, smallest first, then the brick."""
        spot = shapely.Point(point)
        hit = self.touching(spot.buffer(tolerance_px, quad_segs=2))
        order = np.lexsort(
            (shapely.area(hit.geometries), shapely.distance(hit.geometries, spot), hit.is_unit)
        )
        return list(hit.findings[order])

    def shutdown(self) -> None:
        self._is_stopped = True
        self._batch.stop()
        self.layer.shutdown()
        self.selection_layer.shutdown()
        self._pool.shutdown()

    def _start_empty(self) -> None:
        self.drawn = Scene()  # It lags `scene` while changes are being applied.
        self._latest: Future[_Change] = Future()
        self._latest.set_result(_Change(self.drawn))

    def _flush_provisional(self) -> None:
        if self._waiting:
            self.set_draft("provisional", self._waiting, is_addition=True)
            self._waiting = []
            self._batch.start()

    def _change(self, make: Callable[[Scene], _Change]) -> None:
        if self._is_stopped:
            return
        before, epoch = self.scene_getter, self._epoch
        self._latest = self._pool.submit(lambda: make(before()))
        self._latest.add_done_callback(lambda done: self._applied.emit(epoch, done))

    def _show(self, epoch: int, done: Future[_Change]) -> None:
        if epoch != self._epoch or self._is_stopped:
            return
        before, (self.drawn, touched) = self.drawn, done.result()
        self.layer.set_source(FindingTiles(self.drawn, self.style), touched)
        if self.drawn.stored is not before.stored:
            self._redraw_selection(touched)
        self.scene_changed.emit()

    def _redraw_selection(self, touched: NDArray[np.float64] | None = None) -> None:
        tiles = SelectionTiles(self.drawn, self.style, self.selection)
        self.selection_layer.set_source(
            tiles if self.selection else None, touched if self.selection else None
        )


def _shapes_later(findings: Findings) -> Callable[[], Shapes]:
    """Safe to call off the GUI thread: the survey's tables never change, and anything else is copied."""
    if isinstance(findings, FindingTable):
        return partial(Shapes.of_table, findings)
    return partial(Shapes.of, list(findings))
