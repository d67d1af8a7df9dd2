"""Joins the grid's panel and handles, the probe and the canvas."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal
from shapely.geometry.base import BaseGeometry

from inference.wall.grid import PAPER, Bond, Grid, GridError, fit_grid, grid_for, read_grid, write_grid
from survey.box import Box
from survey.errors import SoffitError
from survey.findings import Finding, State
from widgets.canvas.canvas import Canvas
from widgets.canvas.shapes import Scene, Shapes
from widgets.canvas.viewport import XY
from widgets.canvas.worker import Worker
from widgets.wall.grid_panel import GridPanel
from widgets.wall.grid_tool import GridTool
from widgets.wall.laying import Laying
from widgets.wall.probe import ProbeTool
from widgets.wall.probe_panel import ProbePanel


class SlidingWindows(QObject):
    laid = Signal(object, object)  # The setting, and the units that replace the unreviewed ones.
    inspection_needed = Signal()
    failed = Signal(str)

    _mode: str
    _mode_before_trial: str | None  # While a grid is only tried: the mode that still holds.
    _stored: Any  # The setting that the survey holds.
    _assessed: BaseGeometry | None
    _own_grid: Grid | None
    _guess: Grid
    _bricks: Callable[[], Scene] | None  # The last scene whose units were the bricks found.
    _fitting: object  # The key of the latest guess asked for.
    _replaced: Shapes | None  # The stored findings that a handed-over grid will replace.
    _is_changed: bool  # The user's choice has yet to be handed over.
    _is_fit_wanted: bool

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self.panel, self.probe_panel = GridPanel(), ProbePanel(canvas)
        self.grid_tool, self.probe_tool = GridTool(canvas), ProbeTool(canvas)
        self._laying, self._fitter = Laying(canvas), Worker(self)
        self._forget_wall()
        canvas.picture_changed.connect(self._forget_wall)
        canvas.findings.scene_changed.connect(self._follow_findings)
        canvas.tool_changed.connect(self._give_up_trial)
        canvas.view_changed.connect(self._follow_view)
        self.panel.mode_chosen.connect(self.choose)
        self.panel.value_typed.connect(self._type)
        self.panel.fit_wanted.connect(self.fit)
        self.panel.apply_wanted.connect(partial(self.choose, "grid"))
        self.grid_tool.chosen.connect(self._begin_trial)
        self.grid_tool.previewed.connect(partial(self._take_grid, is_final=False))
        self.grid_tool.restored.connect(self._take_grid)
        self.grid_tool.changed.connect(self.set_grid)
        self.probe_tool.chosen.connect(self._enter_probe)
        self.probe_tool.read.connect(self.probe_panel.display)
        self._laying.finished.connect(self._hand_over)
        self._fitter.done.connect(self._take_guess)

    @property
    def setting(self) -> Any:
        """What an inspection started now should lay. A fit needs the bricks themselves."""
        if (mode := self._mode_before_trial or self._mode) != "grid":
            return mode
        return "auto" if self._is_fit_wanted or self._own_grid is None else self._own_grid.to_json()

    @property
    def is_busy(self) -> bool:
        return self._laying.is_busy or bool(self._fitter.keys) or self.probe_tool.is_working

    def set_wall(self, setting: Any, assessed: BaseGeometry | None) -> None:
        """What the survey holds. A change that the user has made meanwhile is kept, and laid now."""
        if self._mode_before_trial and setting != self._stored:
            self._mode_before_trial, self._is_fit_wanted = None, False
        self._stored, self._assessed = setting, assessed
        if setting == "auto" and assessed is not None:
            self._bricks = self._canvas.findings.scene_getter
            self._ask_for_guess()
        elif assessed is not None:
            self._is_fit_wanted &= self._bricks is not None
        if self._is_changed or self._mode_before_trial:
            self._lay(is_final=not self.grid_tool.is_busy)
        elif not self._is_fit_wanted:
            self._mode = setting if isinstance(setting, str) else "grid"
            self._own_grid = grid_for(setting) if self._mode == "grid" else self._own_grid
            self._laying.clear()
            self._leave_grid_tool()
        self._display()

    def choose(self, mode: str) -> None:
        """One of auto, grid and paper."""
        self._mode_before_trial = None
        if mode == "grid":
            self._enter_grid()
            self._canvas.set_tool(self.grid_tool)
            return
        self._mode, self._is_fit_wanted = mode, False
        self._leave_grid_tool()
        self._lay()
        if self._assessed is None and mode == "paper":
            self._ask_for_inspection()

    def set_grid(self, grid: Grid) -> None:
        self._mode_before_trial = None
        self._take_grid(grid)

    def fit(self) -> None:
        self._mode, self._is_fit_wanted = "grid", True
        self._display()
        if self._bricks:
            self._ask_for_guess()
        else:
            self._ask_for_inspection()

    def save(self, path: Path) -> None:
        try:
            write_grid(path, self._grid or self._guess)
        except SoffitError as error:
            self.failed.emit(str(error))

    def load(self, path: Path) -> None:
        try:
            self.set_grid(read_grid(path))
        except SoffitError as error:
            self.failed.emit(str(error))

    def shutdown(self) -> None:
        self._laying.shutdown()
        self._fitter.shutdown()
        self.probe_tool.shutdown()

    @property
    def _grid(self) -> Grid | None:
        return {"grid": self._own_grid, "paper": PAPER}.get(self._mode)

    @property
    def _picture_box(self) -> Box:
        return self.grid_tool.limits

    def _forget_wall(self) -> None:
        self._mode = self._stored = "auto"
        self._assessed = self._own_grid = self._bricks = self._fitting = self._replaced = None
        self._mode_before_trial = None
        self._guess = _plain_grid(self._picture_box)
        self._is_changed = self._is_fit_wanted = False
        self._laying.clear()
        self._display()

    def _begin_trial(self) -> None:
        """Picking up the tool shows a grid. The bricks stay until that is changed or applied."""
        if self._canvas.picture is not None and self._mode != "grid":
            self._mode_before_trial = self._mode
            self._enter_grid()

    def _give_up_trial(self) -> None:
        if self._mode_before_trial and not self.grid_tool.is_active:
            self._mode, self._mode_before_trial, self._is_fit_wanted = self._mode_before_trial, None, False
            self._lay()

    def _follow_view(self) -> None:
        if self._mode_before_trial:  # Only the windows in sight have been laid.
            self._lay()

    def _enter_grid(self) -> None:
        if start := self._grid or self._own_grid:
            self._take_grid(start)
        else:
            self.fit()

    def _take_grid(self, grid: Grid, is_final: bool = True) -> None:
        try:
            grid.check_count(self._picture_box)
        except GridError as error:
            self._lay(is_final)
            self._display(str(error))
            return
        self._mode, self._own_grid, self._is_fit_wanted = "grid", grid, False
        self._lay(is_final)

    def _leave_grid_tool(self) -> None:
        if self.grid_tool.is_active and self._mode != "grid":
            self.grid_tool.dismissed.emit()

    def _enter_probe(self) -> None:
        if self._assessed is None:
            self._ask_for_inspection()

    def _ask_for_inspection(self) -> None:
        if self._canvas.picture is not None:
            self.inspection_needed.emit()

    def _type(self, name: str, value: Any) -> None:
        try:
            self.set_grid(replace(self._own_grid or self._guess, **{name: value}))
        except GridError:
            self._display(self.tr("The joint must leave at least 4 px of the course for the brick."))

    def _lay(self, is_final: bool = True) -> None:
        grid, self._replaced = self._grid, None
        self._is_changed = self.setting != self._stored
        is_final &= self._mode_before_trial is None
        if grid is not None and (self._is_changed or not is_final):
            self._laying.start(grid, self._assessed, is_final and self._assessed is not None)
        else:
            self._laying.clear()
            if self._is_changed and is_final:
                self._restore_bricks()
        self._display()

    def _restore_bricks(self) -> None:
        if self._bricks is None:
            self._is_changed = False
            self._ask_for_inspection()
        else:
            stored = self._bricks().stored
            self._hand_over(list(stored.findings[stored.is_unit & ~stored.is_reviewed]))

    def _hand_over(self, units: list[Finding]) -> None:
        scene = self._canvas.findings.scene
        if scene.provisional is None:  # Otherwise the end of the inspection lays it again.
            self._stored, self._is_changed, self._replaced = self.setting, False, scene.stored
            self.laid.emit(self._stored, units)

    def _follow_findings(self) -> None:
        scene = self._canvas.findings.drawn
        if self._replaced is not None:
            if scene.stored is not self._replaced:
                self._replaced = None
                self._laying.clear()
        elif self._stored == "auto" and self._assessed is not None:
            self._bricks = self._canvas.findings.scene_getter
        if scene.provisional is not None and self._bricks is None and not self._fitter.keys:
            self._ask_for_guess(lambda: scene)

    def _ask_for_guess(self, scene: Callable[[], Scene] | None = None) -> None:
        """From the bricks; or from a provisional scene, which will do for the probe's size."""
        if source := scene or self._bricks:
            self._fitting = key = (object(), scene is None)
            self._fitter.replace({key: partial(_guess, source, self._canvas.view.centre, self._picture_box)})

    def _take_guess(self, key: tuple[object, bool], grid: Grid) -> None:
        if key != self._fitting:
            return
        self._guess = grid
        self._display()
        if self._is_fit_wanted and key[1]:
            self._take_grid(grid)

    def _display(self, note: str = "") -> None:
        if self._is_fit_wanted and self._bricks is None and not note:
            note = self.tr("The grid is fitted once an inspection has found the bricks.")
        self.panel.display(self._mode, self._own_grid, note, is_on_trial=self._mode_before_trial is not None)
        self.panel.setEnabled(self._canvas.picture is not None)
        self.grid_tool.show(self._grid)
        self.probe_tool.set_wall(self._grid or self._guess, self._assessed)


def _guess(scene: Callable[[], Scene], near: XY, picture: Box) -> Grid:
    bricks = replace(scene(), windows=None).shown
    kept = bricks.findings[bricks.is_unit & bricks.whose_look(lambda one: one.state is not State.REJECTED)]
    return fit_grid(list(kept), near) if len(kept) else _plain_grid(picture)


def _plain_grid(picture: Box) -> Grid:
    """With no bricks to go by: a common brick, about ten to the picture's shorter side."""
    px_per_mm = max(min(picture.width, picture.height) / 2250, 0.1)
    return Grid(215 * px_per_mm, 102.5 * px_per_mm, 75 * px_per_mm, 10 * px_per_mm, bond=Bond.STRETCHER)
