"""The drone task's own controls: the player, the flight track and an object's tag."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from shapely.geometry.base import BaseGeometry

from app.window.controller import Context
from app.window.drone_live import Live
from app.window.drone_player import Player
from app.window.session import Change
from app.window.task_controls import Opener, TaskControls
from app.window.tools import Tools
from survey.findings import State
from survey.flight.placing import Attributes, ground_places, placed
from survey.flight.telemetry import Telemetry, telemetry_beside, video_of
from survey.store import Input, Survey, Topic
from survey.units import format_length
from survey.video.objects import best_time_s, one_frame
from survey.words import translated
from widgets.drone.panels import FlightPanel, ObjectPanel

# These work on one fixed picture, and a video's ground moves under them.
_NOT_FOR_VIDEOS = ("merge", "exclude", "zone", "measure", "rectify", "split")


class DroneControls(TaskControls):
    task = "drone"
    opens_videos = True

    def __init__(self, context: Context, tools: Tools) -> None:
        super().__init__(context, tools)
        self.player, self.live = Player(context), Live(context)
        self.panel, self.object = FlightPanel(), ObjectPanel()
        self.telemetry = Telemetry()
        self.place(self.panel, self.object)
        self.actions.forbid(_NOT_FOR_VIDEOS, self.player.has_video)
        self.actions.forbid(["reshape"], lambda: self.player.has_video() and not self._is_at_best_frame())
        tools.attributes_of_drawn = self._attributes_of_drawn
        self.object.tagged.connect(
            lambda tag: self.session.edit_shown(Survey.set_tag, self.session.selection, tag)
        )
        self.player.moved.connect(self._show_position)
        self.window.canvas.tool_changed.connect(lambda tool: self.player.pause())
        self.session.picture_changed.connect(self._read_telemetry)
        self.session.changed.connect(self._follow)
        self.session.selection_changed.connect(self._show_object)

    @property
    def title(self) -> str:
        return self.tr("Drone video and photos")

    @property
    def is_busy(self) -> bool:
        return self.player.is_busy

    def open_files(self, files: Sequence[Path], then: Opener) -> None:
        then(list(dict.fromkeys(map(video_of, files))), [])

    def settings_for(self, entry: Input) -> Mapping[str, Any]:
        return {"detail": self.panel.detail.currentData()}

    def shutdown(self) -> None:
        self.live.stop()

    def _is_at_best_frame(self) -> bool:
        shown, ids, frame = self.session.shown, self.session.selection, self.player.frame
        if not (shown and frame and len(ids) == 1) or frame.is_moving:
            return False
        return best_time_s(shown.findings[ids[0]]) == frame.time_s

    def _attributes_of_drawn(self, shape: BaseGeometry) -> Attributes:
        if (frame := self.player.frame) is None:
            return {}
        return {**one_frame(frame.time_s), **placed(shape, self.telemetry.at(frame.time_s), *frame.size)}

    def _read_telemetry(self) -> None:
        self.jobs.cancel("telemetry")
        self.panel.setVisible(self.player.has_video())
        self._take_telemetry(Telemetry())
        if (shown := self.session.shown) and self.player.has_video():
            self._tools.put_down()
            self.jobs.start(
                lambda _: telemetry_beside(shown.input.path), self._take_telemetry, key="telemetry"
            )

    def _take_telemetry(self, telemetry: Telemetry) -> None:
        self.telemetry = telemetry
        self._show_track()
        self._show_position(self.player.frame.time_s if self.player.frame else 0)

    def _follow(self, change: Change) -> None:
        if self.is_active() and change.concerns(Topic.FINDINGS, Topic.LEGEND, Topic.UNITS):
            self._show_object()
            self._show_track()

    def _show_track(self) -> None:
        if (shown := self.session.shown) is None:
            return
        table, track = shown.findings, self.telemetry.track()

        def places(_: object) -> dict[str, Any]:
            counts = table.states != State.REJECTED
            return {
                style.colour: ground_places(table.in_rows(counts & (table.main_classes == style.name)))
                for style in (shown.legend.classes if len(track) else ())
            }

        self.jobs.start(places, partial(self.panel.track.show_flight, track, units=shown.units), key="track")

    def _show_position(self, time_s: float) -> None:
        pose, shown = self.telemetry.at(time_s), self.session.shown
        text = translated(self.telemetry.problem) or (
            self.tr("No GPS fix at this moment") if self.telemetry else ""
        )
        if pose and shown:
            text = f"{pose.latitude:.5f}, {pose.longitude:.5f}"
            if pose.height_m is not None:
                text = self.tr("{0} · {1} above take-off").format(
                    text, format_length(pose.height_m, shown.units)
                )
        self.panel.position.setText(text)
        self.panel.track.show_drone(pose)
        self._guard_reshaping()

    def _show_object(self) -> None:
        shown = self.session.shown if self.is_active() else None
        self.object.show_objects(shown.findings.take(self.session.selection) if shown else [])
        self._guard_reshaping()

    def _guard_reshaping(self) -> None:
        """An outline belongs to its best frame, so it is reshaped in no other."""
        if self.player.has_video() and self._tools.is_reshaping and not self._is_at_best_frame():
            self._tools.put_down()
