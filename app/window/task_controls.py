"""What a task adds to the window, shown only while one of its surveys is open."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from app.window.actions import Action
from app.window.controller import Context, Controller
from app.window.tools import Tools
from survey.imagery.video import is_video
from survey.store import Input
from widgets.panels.parts import column, holding

# Takes the files to open, and what was wrong with any that are left out.
Opener = Callable[[Sequence[Path], Sequence[str]], object]


class TaskControls(Controller):
    """Adds nothing. A task overrides what it needs, and is listed in the workbench."""

    inspection_wanted = Signal(object)  # Inputs.
    settings_changed = Signal(object)  # Inputs, whose results would now be others.
    task = ""
    opens_videos = False

    def __init__(self, context: Context, tools: Tools) -> None:
        super().__init__(context)
        self._tools = tools

    @property
    def title(self) -> str:
        """Of the task, on the start page."""
        return self.task.capitalize()

    def is_active(self) -> bool:
        return self.session.survey is not None and self.session.survey.task == self.task

    def place(self, settings: QWidget, details: QWidget | None = None) -> None:
        """The settings go above the class table, and the details under the selected finding."""
        for layout, widget in ((self.window.task_settings, settings), (self.window.task_details, details)):
            if widget:
                layout.addWidget(frame := holding(column(widget)))
                self.session.survey_changed.connect(lambda frame=frame: frame.setVisible(self.is_active()))

    def own(self, *actions: Action) -> list[Action]:
        """The same actions, hidden in other tasks' surveys."""
        return [replace(action, visible=self.is_active) for action in actions]

    @property
    def is_busy(self) -> bool:
        return False

    def open_files(self, files: Sequence[Path], then: Opener) -> None:
        """May put other files in the place of those that the user chose."""
        then(files, [])

    def before_inspecting(self, entries: Sequence[Input], go_on: Callable[[], object]) -> None:
        go_on()

    def settings_for(self, entry: Input) -> Mapping[str, Any]:
        return entry.settings

    def show_stored(self) -> None:
        """An inspection of the picture on screen has ended."""

    def shutdown(self) -> None:
        """Before the canvas is."""


class TaskChoice(Controller):
    """The task of the open survey or, on the start page, of the next one."""

    def __init__(self, context: Context, controls: Sequence[TaskControls]) -> None:
        super().__init__(context)
        self.controls = {one.task: one for one in controls}
        page = self.window.start_page
        page.offer_tasks([(one.title, one.task) for one in controls], self.preferences.text("task"))
        page.task.currentIndexChanged.connect(lambda: self.preferences.keep("task", page.task.currentData()))

    def suit(self, files: Sequence[Path]) -> None:
        """With no survey open, a video that the chosen task has no use for goes to the last task that has."""
        if self.session.survey is None and not self.current.opens_videos and any(map(is_video, files)):
            box, able = (
                self.window.start_page.task,
                [one for one in self.controls.values() if one.opens_videos],
            )
            box.setCurrentIndex(box.findData(able[-1].task))

    @property
    def current(self) -> TaskControls:
        survey = self.session.survey
        return self.controls[survey.task if survey else self.window.start_page.task.currentData()]
