from dataclasses import replace

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import Qt

from inference.wall.grid import PAPER, Bond, Grid, lay_windows
from survey.findings import Kind
from survey.pooling import DamageIndex
from widgets.wall.grid_handles import grid_handles
from widgets.wall.sliding import SlidingWindows

WHOLE = shapely.box(0, 0, 1860, 1260)


class Wall:
    """Stands in for the window: stores what is laid and shows it again."""

    def __init__(self, qtbot, canvas, findings):
        self.qtbot, self.canvas = qtbot, canvas
        self.regions = [finding for finding in findings if finding.kind is Kind.REGION]
        self.sliding = SlidingWindows(canvas)
        self.laid, self.inspections = [], []
        self.sliding.laid.connect(self.store)
        self.sliding.inspection_needed.connect(lambda: self.inspections.append(self.sliding.setting))

    def store(self, setting, units):
        self.laid.append((setting, units))
        units = DamageIndex(self.regions).classify(units)
        self.canvas.set_findings([replace(one, id=n) for n, one in enumerate(units + self.regions, 1)])
        self.sliding.set_wall(setting, WHOLE)

    def settle(self):
        self.qtbot.waitUntil(lambda: not self.sliding.is_busy and not self.canvas.is_busy)

    def choose(self, title):
        next(button for button in self.sliding.panel.modes.buttons() if button.text() == title).click()
        self.settle()

    def type(self, name, text):
        box = self.sliding.panel.numbers[name]
        box.selectAll()
        self.qtbot.keyClicks(box, text)
        self.qtbot.keyClick(box, Qt.Key.Key_Return)
        self.settle()

    @property
    def grid(self):
        return Grid.from_json(self.sliding.setting)

    @property
    def reading(self):
        self.settle()
        self.sliding.probe_panel.grab()
        self.canvas.grab()
        return self.sliding.probe_panel.reading


@pytest.fixture
def uninspected(qtbot, canvas, findings):
    wall = Wall(qtbot, canvas, findings)
    qtbot.addWidget(wall.sliding.panel)
    qtbot.addWidget(wall.sliding.probe_panel)
    canvas.set_findings([])
    wall.sliding.set_wall("auto", None)
    yield wall
    wall.sliding.shutdown()


@pytest.fixture
def wall(uninspected, canvas, findings):
    canvas.set_findings(findings)
    uninspected.sliding.set_wall("auto", WHOLE)
    uninspected.settle()
    return uninspected


@given(st.sampled_from(Bond), st.floats(-3000, 3000), st.floats(-3000, 3000))
def test_no_drag_makes_an_impossible_grid(bond, along, down):
    for handle in grid_handles(Grid(200, 95, 70, 10, 50, 50, 3, bond), 600):
        assert handle.moved(along, down).height_px >= 4


@pytest.mark.parametrize("bond", Bond)
def test_size_handles_follow_the_pointer(bond):
    grid = Grid(200, 95, 70, 10, bond=bond)
    for place, handle in list(enumerate(grid_handles(grid, 600)))[2:]:
        shift = (0, 3) if handle.label in ("Course", "Joint") else (3, 0)
        after = grid_handles(handle.moved(*shift), 600)[place]
        axis = int(shift[1] > 0)
        assert after.at[axis] == pytest.approx(handle.at[axis] + 3)


def test_paper_lays_what_the_pipeline_would_and_auto_brings_the_bricks_back(wall, findings):
    wall.choose("Paper")
    assert wall.laid == [("paper", lay_windows(PAPER, 1860, 1260, WHOLE))]
    assert wall.canvas.findings.scene.windows is None
    wall.choose("Auto")
    assert wall.laid[1] == ("auto", findings[:96])
    assert wall.inspections == []


def test_the_grid_starts_from_a_fit(wall):
    wall.choose("Grid")
    assert wall.sliding.grid_tool.is_active
    assert (wall.grid.bond, wall.grid.stretcher_px, wall.grid.course_px) == (Bond.STACK, 200, 100)
    assert len(wall.laid[-1][1]) == 96


def test_classes_follow_a_drag_and_are_stored_at_its_end(user, wall, canvas):
    wall.choose("Grid")
    before, origin = wall.grid, np.array([wall.grid.origin_x_px, wall.grid.origin_y_px])
    user.drag(origin, origin + np.array([80, 0]), release=False)
    wall.settle()
    canvas.grab()
    spalled = [one for one in canvas.findings.scene.windows.findings if one.main_class == "spalling"]
    assert np.allclose([one.geometry.bounds[0] for one in spalled], [80, 290])
    assert len(wall.laid) == 1
    user.press("Escape")
    user.release(origin)
    wall.settle()
    assert (wall.grid, len(wall.laid)) == (before, 1)
    user.drag(origin, origin + np.array([80, 0]))
    user.press("Right")
    wall.settle()
    assert wall.laid[-1][0]["origin_x_px"] == pytest.approx(origin[0] + 81)


def test_a_drag_that_is_given_up_does_not_apply_a_tried_grid(user, wall, canvas):
    canvas.set_tool(wall.sliding.grid_tool)
    wall.settle()
    origin = np.array([wall.sliding.panel.numbers[name].value() for name in ("origin_x_px", "origin_y_px")])
    user.drag(origin, origin + np.array([80, 0]), release=False)
    assert wall.sliding.grid_tool.is_busy
    user.press("Escape")
    user.release(origin)
    wall.settle()
    assert wall.laid == []


def test_numbers_are_typed_with_a_point_or_a_comma(wall):
    wall.choose("Grid")
    wall.type("stretcher_px", "150,5")
    wall.type("tilt_deg", "-1.25")
    assert (wall.laid[-1][0]["stretcher_px"], wall.laid[-1][0]["tilt_deg"]) == (150.5, -1.25)
    wall.type("joint_px", "500")
    assert wall.grid.joint_px == wall.sliding.panel.numbers["joint_px"].value() == 10
    assert "joint" in wall.sliding.panel.note.text()


def test_a_grid_is_saved_and_loaded_and_a_bad_file_changes_nothing(qtbot, wall, tmp_path):
    wall.choose("Grid")
    fitted = wall.grid
    wall.sliding.save(tmp_path / "grid.json")
    wall.choose("Paper")
    wall.sliding.load(tmp_path / "grid.json")
    with qtbot.waitSignal(wall.sliding.failed):
        wall.sliding.load(tmp_path / "wall.bmp")
    wall.settle()
    assert wall.laid[-1][0] == fitted.to_json()


def test_on_an_uninspected_wall_the_grid_waits_for_the_bricks(uninspected, canvas, findings):
    uninspected.choose("Grid")
    assert (uninspected.inspections, uninspected.laid) == (["auto"], [])
    canvas.set_findings(findings)
    uninspected.sliding.set_wall("auto", WHOLE)
    uninspected.settle()
    assert uninspected.laid[0][0]["bond"] == "stack"


def test_a_grid_tried_before_the_inspection_leaves_its_bricks(uninspected, canvas, findings):
    canvas.set_tool(uninspected.sliding.grid_tool)
    canvas.set_findings(findings)
    uninspected.sliding.set_wall("auto", WHOLE)
    uninspected.settle()
    assert canvas.findings.scene.windows.size
    assert (uninspected.inspections, uninspected.laid) == (["auto"], [])


def test_the_probe_reads_the_place_under_the_pointer(user, wall, canvas):
    canvas.set_tool(wall.sliding.probe_tool)
    user.hover((285, 245))
    assert wall.reading.unit.main_class == "spalling"
    assert sum(wall.reading.unit.scores.values()) == pytest.approx(1, abs=0.01)
    user.hover((1050, 650))
    user.press("H")
    assert wall.reading.face.area == pytest.approx(95 * 90)
    assert (wall.reading.crop == (0, 200, 0)).all()
    assert wall.sliding.probe_panel.title == "Header: Intact"


def test_arrows_step_the_probe_along_the_scan(user, wall, canvas):
    canvas.set_tool(wall.sliding.probe_tool)
    user.hover((1560, 140))
    wall.settle()
    corners = []
    for key in ("Right", "Right", "Right", "Down", "Left", "Up"):
        user.press(key)
        corners.append(wall.reading.face.bounds[:2])
    assert corners == [(1470, 100), (0, 200), (210, 200), (210, 300), (0, 300), (0, 200)]


def test_the_probe_never_calls_an_unassessed_place_intact(user, uninspected, canvas, findings):
    sliding = uninspected.sliding
    canvas.set_tool(sliding.probe_tool)
    user.hover((285, 245))
    assert (uninspected.reading.unit, sliding.probe_panel.title) == (None, "Not inspected yet")
    assert uninspected.inspections == ["auto"]
    canvas.add_provisional(findings)
    assert uninspected.reading.unit.main_class == "spalling"
    canvas.clear_provisional()
    sliding.set_wall("auto", shapely.box(1000, 0, 1860, 1260))
    assert (uninspected.reading.unit, sliding.probe_panel.title) == (None, "No masonry here")
