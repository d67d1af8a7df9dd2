"""Setting a picture's scale, and choosing the units."""

from dataclasses import replace
from functools import partial

from app.window.actions import Action
from app.window.controller import Context, Controller
from app.window.tools import Tools
from survey.scale import Scale
from survey.store import Survey
from survey.units import UnitSystem
from widgets.dialogs.scale import (
    BrickSizeDialog,
    DistanceDialog,
    Points,
    RectangleDialog,
    TypedScaleDialog,
    WorldUnitDialog,
)
from widgets.tools.points import RectifyTool, ScaleTool


class Scaling(Controller):
    def __init__(self, context: Context, tools: Tools) -> None:
        super().__init__(context)
        self._tools = tools
        self._two_points, self._four_points = ScaleTool(self.window.canvas), RectifyTool(self.window.canvas)
        self._two_points.picked.connect(partial(self._ask_about, DistanceDialog))
        self._four_points.picked.connect(partial(self._ask_about, RectangleDialog))
        self._asked: set[int] = set()
        self.session.survey_changed.connect(self._asked.clear)
        self.session.picture_changed.connect(self._ask_once_for_unit)

    def offered(self) -> list[Action]:
        tr, action = self.tr, self._tools.action
        measure = action(
            "measure",
            self._two_points,
            tr("From two points and a distance"),
            "S",
            tr("Set the scale from two points"),
            "scale/1",
        )
        rectify = action(
            "rectify", self._four_points, tr("Rectify from four points"), "Shift+S", "", "scale/1"
        )
        return [
            replace(measure, icon="scale", label=tr("Scale")),
            replace(rectify, icon=""),
            Action(
                "type_scale",
                tr("Type the size of a pixel…"),
                self._ask_for_pixel,
                "scale/1",
                enabled=self.has_picture,
            ),
            Action(
                "brick_scale",
                tr("Estimate from brick size…"),
                self._ask_for_brick,
                "scale/1",
                enabled=self._has_bricks,
                visible=lambda: self.session.survey is None or self.session.survey.legend.has_units,
            ),
            Action(
                "file_scale",
                tr("From the file's georeferencing"),
                self._use_georeference,
                "scale/1",
                enabled=self._has_georeference,
            ),
            Action(
                "share_scale",
                tr("Give this scale to all pictures of the same size"),
                self._share_shown,
                "scale/2",
                enabled=lambda: self._has_scale() and bool(self._alike()),
            ),
            Action(
                "no_scale",
                tr("No scale: measure in pixels"),
                partial(self._set, None),
                "scale/2",
                enabled=self._has_scale,
            ),
            self._units_action(UnitSystem.METRIC, tr("Metric units")),
            self._units_action(UnitSystem.US, tr("US units")),
        ]

    def _units_action(self, units: UnitSystem, title: str) -> Action:
        def choose() -> None:
            self.preferences.keep("units", units.value)
            self.session.edit(lambda survey: survey.set_units(units))

        return Action(
            units.value,
            title,
            choose,
            "scale/3",
            enabled=self.has_survey,
            checked=lambda: self.units is units,
        )

    def _has_bricks(self) -> bool:
        return self.session.shown is not None and bool(self.session.shown.findings.is_unit.any())

    def _has_georeference(self) -> bool:
        return self.session.picture is not None and self.session.picture.georeference is not None

    def _has_scale(self) -> bool:
        return self.session.shown is not None and self.session.shown.input.scale is not None

    def _set(self, scale: Scale | None) -> None:
        self.session.edit_shown(Survey.set_scale, scale)
        self._tools.put_down()

    def _alike(self) -> list[int]:
        """Other pictures that may be from the same camera, fixed in the same way."""
        survey, shown = self.session.survey, self.session.shown
        size = shown and (shown.input.width, shown.input.height)
        inputs = survey.inputs if survey else ()
        return [
            one.id for one in inputs if (one.width, one.height) == size and one.id != self.session.input_id
        ]

    def _share_shown(self) -> None:
        if (shown := self.session.shown) and shown.input.scale:
            self._share(shown.input.scale, self._alike())

    def _share(self, scale: Scale, input_ids: list[int]) -> None:
        text = self.tr("The scale now holds for {0:,} pictures. Undo takes it back.")
        self.session.edit(
            lambda survey: survey.set_scales(filter(survey.has_input, input_ids), scale),
            lambda _: self.notices.tell(text.format(len(input_ids) + 1)),
        )

    def _set_and_offer(self, scale: Scale) -> None:
        """The offer may be taken up with another picture on screen."""
        self._set(scale)
        if alike := self._alike():
            text = self.tr("Other pictures of this size: {0:,}. Was the camera fixed the same way for them?")
            offer = self.tr("Give them this scale"), partial(self._share, scale, alike)
            self.notices.tell(text.format(len(alike)), offer)

    def _ask_about(self, dialog: type[DistanceDialog | RectangleDialog], points: Points) -> None:
        dialog(self.window, points, self.units, self._set_and_offer).open()

    def _ask_for_pixel(self) -> None:
        inputs = self.session.survey.inputs if self.session.survey else ()
        others = [
            entry.id for entry in inputs if entry.scale is None and not self.session.is_showing(entry.id)
        ]

        def set_scale(scale: Scale, for_others: bool) -> None:
            also = others if for_others else []
            self.session.edit_shown(lambda survey, input_id: survey.set_scales([input_id, *also], scale))
            self._tools.put_down()

        TypedScaleDialog(self.window, self.units, len(others), set_scale).open()

    def _ask_for_brick(self) -> None:
        def estimate(survey: Survey, input_id: int, length_m: float) -> None:
            survey.set_scale(input_id, Scale.from_bricks(survey.findings(input_id).values(), length_m))

        BrickSizeDialog(self.window, self.units, partial(self.session.edit_shown, estimate)).open()

    def _ask_once_for_unit(self) -> None:
        shown, picture = self.session.shown, self.session.picture
        if (
            shown
            and picture
            and picture.needs_unit
            and not self._has_scale()
            and shown.input.id not in self._asked
        ):
            self._asked.add(shown.input.id)
            self._use_georeference()

    def _use_georeference(self) -> None:
        picture = self.session.picture
        if picture and picture.scale:
            self._set(picture.scale)
        elif picture and picture.georeference:
            WorldUnitDialog(
                self.window, picture.path.name, picture.georeference, self.units, self._set
            ).open()
