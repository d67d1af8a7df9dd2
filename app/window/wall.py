"""The wall task's own controls: the grid of sliding windows and the probe."""

from collections.abc import Mapping
from typing import Any

from app.window.actions import Action
from app.window.controller import Context
from app.window.session import Change
from app.window.task_controls import TaskControls
from app.window.tools import Tools
from survey.findings import Finding
from survey.store import Input, InputSnapshot, Status, Survey
from widgets.canvas.tool import Tool
from widgets.panels.parts import column, holding, label
from widgets.wall.sliding import SlidingWindows


class WallWindows(TaskControls):
    task = "wall"

    def __init__(self, context: Context, tools: Tools) -> None:
        super().__init__(context, tools)
        self.sliding = sliding = SlidingWindows(self.window.canvas)
        self.place(
            holding(column(label(self.tr("SLIDING WINDOWS"), "heading"), sliding.panel, sliding.probe_panel))
        )
        sliding.inspection_needed.connect(self._inspect_shown)
        sliding.laid.connect(self._save_windows)
        sliding.panel.save_wanted.connect(self._save_grid)
        sliding.panel.load_wanted.connect(self._load_grid)
        sliding.failed.connect(self.notices.report)
        self.window.canvas.tool_changed.connect(self._show_probe)
        self.session.changed.connect(self._follow)
        self.jobs.failed.connect(self.show_stored)  # A grid that could not be saved must not stay on screen.

    def offered(self) -> list[Action]:
        tr, action, sliding = self.tr, self._tools.action, self.sliding
        return self.own(
            action(
                "probe", sliding.probe_tool, tr("Window"), "W", tr("Move a window over the wall"), "tools/3"
            ),
            action("grid", sliding.grid_tool, tr("Grid"), "G", tr("Lay a grid of windows"), "tools/3"),
        )

    @property
    def title(self) -> str:
        return self.tr("Brick walls")

    @property
    def is_busy(self) -> bool:
        return self.sliding.is_busy

    def shutdown(self) -> None:
        self.sliding.shutdown()

    def _inspect_shown(self) -> None:
        if self.session.shown:
            self.inspection_wanted.emit([self.session.shown.input])

    def settings_for(self, entry: Input) -> Mapping[str, Any]:
        """Another picture keeps the windows it was inspected with; a new one gets those on screen."""
        if entry.settings and not self.session.is_showing(entry.id):
            return entry.settings
        return {**entry.settings, "windows": self.sliding.setting}

    def show_stored(self) -> None:
        if (shown := self.session.shown) and self.has_picture() and self.is_active():
            assessed = shown.assessed if shown.input.status is Status.OK else None
            self.sliding.set_wall(shown.input.settings.get("windows", "auto"), assessed)

    def _follow(self, change: Change) -> None:
        shown, before = self.session.shown, change.before
        if shown and (before is None or _run_of(before) != _run_of(shown)):
            self.show_stored()

    def _save_windows(self, setting: Any, units: list[Finding]) -> None:
        if shown := self.session.shown:
            self.session.edit_shown(Survey.replace_units, units, {**shown.input.settings, "windows": setting})

    def _save_grid(self) -> None:
        if path := self.ask("surveys").for_target(self.tr("Save grid"), "grid.json", self.tr("Grid")):
            self.sliding.save(path)

    def _load_grid(self) -> None:
        kinds = self.tr("Grids (*.json);;All files (*)")
        if path := self.ask("surveys").for_file(self.tr("Load grid"), kinds):
            self.sliding.load(path)

    def _show_probe(self, tool: Tool | None) -> None:
        self.sliding.probe_panel.setVisible(tool is self.sliding.probe_tool)


def _run_of(snapshot: InputSnapshot) -> tuple[object, ...]:
    return snapshot.input.settings, snapshot.input.status, id(snapshot.assessed)
