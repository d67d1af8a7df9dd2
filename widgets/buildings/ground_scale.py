"""Asking for the size of a pixel on the ground, without which buildings cannot be looked for."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from inference.buildings.channels import ASSUMED_METRES_PER_PIXEL
from survey.scale import Scale
from widgets.dialogs.form import Form
from widgets.dialogs.scale import LengthField
from widgets.panels.parts import label


class GroundScaleDialog(Form):
    def __init__(
        self, parent: QWidget, names: Sequence[str], on_scale: Callable[[Scale | None], object]
    ) -> None:
        super().__init__(parent, self.tr("The scale on the ground"), on_scale)
        lacking = (
            self.tr("{0} has no scale.").format(names[0])
            if len(names) == 1
            else self.tr("{0} pictures have no scale.").format(len(names))
        )
        advice = self.tr(
            "Drone orthophotos are about 0.05 m, aerial ones 0.1 to 0.3 m, and satellite ones 0.3 to 1 m. "
            "Left empty, {0} m is assumed to find the buildings, and sizes stay in pixels."
        ).format(ASSUMED_METRES_PER_PIXEL)
        self.body.insertWidget(0, label(lacking, wrap=True))
        self.body.insertWidget(1, label(advice, "muted", wrap=True))
        self.pixel = LengthField("m")
        self.fields.addRow(self.tr("One pixel is"), self.pixel)
        self.pixel.setFocus()

    def answer(self) -> Scale | None:
        return Scale.typed(self.pixel.metres) if self.pixel.number.text().strip() else None
