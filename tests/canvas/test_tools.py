import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import Qt
from PySide6.QtGui import QShortcut

from survey.box import Box
from survey.store import Area
from widgets.tools.area import AreaTool
from widgets.tools.draw import DrawTool, Outline
from widgets.tools.handles import Rings
from widgets.tools.outlines import enclosed
from widgets.tools.points import RectifyTool, ScaleTool
from widgets.tools.reshape import ReshapeTool
from widgets.tools.select import SelectTool
from widgets.tools.split import SplitTool

SHIFT, CONTROL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier
SPALLING, CRACK = 97, 98
TOOLS = [SelectTool, DrawTool, ReshapeTool, SplitTool, AreaTool, ScaleTool, RectifyTool]

scribbles = st.lists(st.tuples(st.integers(-20, 120), st.integers(-20, 120)), max_size=14)


@given(scribbles)
def test_any_scribble_encloses_a_valid_area_on_the_picture(points):
    area = enclosed(points, Box(0, 0, 100, 100))
    assert area.is_valid
    assert area.geom_type in ("Polygon", "MultiPolygon")
    assert area.difference(shapely.box(0, 0, 100, 100)).area < 1e-6


@given(st.lists(st.tuples(st.integers(0, 60), st.integers(0, 60)), min_size=1, max_size=6), st.floats(0.1, 6))
def test_a_handle_changes_the_outline_only_near_itself(centres, tolerance_px):
    area = shapely.MultiPoint(centres).buffer(12)
    rings = Rings.of(area)
    assert rings.area().equals(area)
    for handle in rings.handles(tolerance_px)[:6]:
        untouched = rings.through(handle, handle.at).area()
        assert untouched.boundary.hausdorff_distance(area.boundary) <= 1.01 * tolerance_px


@pytest.mark.parametrize("make", TOOLS)
def test_every_tool_has_a_hint_pans_zooms_and_is_dismissed(qtbot, user, canvas, make):
    tool = make(canvas)
    with qtbot.waitSignal(canvas.hint_changed) as hint:
        canvas.set_tool(tool)
    assert 20 < len(hint.args[0]) < 100
    zoom = canvas.view.zoom
    user.scroll(canvas.view.centre, 3)
    assert canvas.view.zoom == pytest.approx(2 * zoom)
    user.drag((900, 600), (800, 650), button=Qt.MouseButton.RightButton)
    qtbot.keyPress(canvas, Qt.Key.Key_Space)
    user.drag((900, 600), (800, 650))
    qtbot.keyRelease(canvas, Qt.Key.Key_Space)
    assert canvas.view.centre == pytest.approx((1130, 530))
    with qtbot.waitSignal(tool.dismissed):
        user.press("Escape")


def test_clicks_step_from_the_damage_to_its_brick(user, canvas):
    selected = user.take_up(SelectTool(canvas), "selected")
    user.click((280, 240), (280, 240), (280, 240), (1800, 600))
    assert selected == [[SPALLING], [18], [SPALLING], []]


def test_shift_adds_and_control_toggles(user, canvas):
    selected = user.take_up(SelectTool(canvas), "selected")
    user.drag((50, 50), (300, 150))
    user.click((500, 50), keys=SHIFT)
    user.click((50, 50), keys=CONTROL)
    assert selected == [[1, 2, 9, 10], [1, 2, 3, 9, 10], [2, 3, 9, 10]]
    assert canvas.selection == {2, 3, 9, 10}


def test_a_lasso_takes_only_what_it_touches(user, canvas):
    selected = user.take_up(SelectTool(canvas, lasso=True), "selected")
    user.drag((20, 20), (400, 20), (20, 160))
    assert selected == [[1, 2, 9]]


@pytest.mark.parametrize(
    ("make", "signal"), [(SelectTool, "selected"), (DrawTool, "drawn"), (ScaleTool, "picked")]
)
def test_escape_abandons_a_drag(user, canvas, make, signal):
    emitted = user.take_up(make(canvas), signal)
    user.drag((50, 50), (300, 150), release=False)
    user.sees((0, 0, 9, 9))
    user.press("Escape")
    user.release((300, 150))
    assert emitted == []
    assert not canvas.tool.is_busy


@pytest.mark.parametrize("ending", ["enter", "double click", "first corner"])
def test_a_polygon_is_drawn_corner_by_corner(user, canvas, ending):
    drawn = user.take_up(DrawTool(canvas), "drawn")
    user.click((100, 100), (500, 100), (900, 900))
    user.press("Backspace")
    user.press("Return")  # Two corners are too few, and are kept.
    if ending == "double click":
        user.double_click((500, 400))
    else:
        user.click((500, 400))
        user.sees((0, 0, 9, 9))
        user.press("Enter") if ending == "enter" else user.click((103, 102))
    assert [shape.area for shape in drawn] == pytest.approx([60_000])


def test_rectangles_traced_outlines_and_lines_stay_on_the_picture(user, canvas):
    tool = DrawTool(canvas)
    drawn = user.take_up(tool, "drawn")
    user.drag((100, 100), (40, 150), (-15, 200))
    user.drag((100, 100), (300, 100), (300, 300), keys=SHIFT)
    assert [shape.area for shape in drawn] == pytest.approx([10_000, 20_000])
    tool.set_outline(Outline.LINE)
    user.drag((100, 100), (100, 300), (-15, 300))
    assert (drawn[-1].geom_type, drawn[-1].length) == ("LineString", pytest.approx(300))


def test_a_windows_shortcut_gives_way_only_while_the_tool_needs_the_key(qtbot, user, canvas):
    fired = []
    QShortcut(Qt.Key.Key_Return, canvas).activated.connect(lambda: fired.append(True))
    canvas.activateWindow()
    qtbot.waitUntil(canvas.isActiveWindow)
    drawn = user.take_up(DrawTool(canvas), "drawn")
    user.click((100, 100), (500, 100), (500, 400))
    user.press("Return")
    assert (len(drawn), fired) == (1, [])
    user.press("Return")
    assert (len(drawn), fired) == (1, [True])


def test_a_brick_is_reshaped_by_corner_edge_or_as_a_whole(user, canvas):
    reshaped = user.take_up(ReshapeTool(canvas), "reshaped")
    user.click((500, 150))
    user.drag((620, 190), (650, 230))
    user.drag((620, 145), (660, 170))
    user.drag((500, 150), (520, 180))
    user.click((620, 190), keys=CONTROL)
    assert {finding_id for finding_id, _ in reshaped} == {11}
    expected = [(420, 100, 650, 230), (420, 100, 660, 190), (440, 130, 640, 220), (420, 100, 620, 190)]
    assert np.allclose([shape.bounds for _, shape in reshaped], expected)
    assert [reshaped[1][1].area, reshaped[3][1].area] == pytest.approx([240 * 90, 100 * 90])


def test_a_line_splits_the_selected_finding_or_else_the_topmost(user, canvas):
    tool = SplitTool(canvas)
    split = user.take_up(tool, "split")
    user.drag((280, 195), (280, 295))
    canvas.set_selection([18])
    user.drag((280, 195), (280, 295))
    user.drag((500, 120), (500, 170))
    assert [finding_id for finding_id, _ in split] == [SPALLING, 18]
    assert "cut nothing" in tool.hint


def test_an_area_is_drawn_picked_renamed_and_deleted(qtbot, user, canvas):
    tool = AreaTool(canvas)
    drawn = user.take_up(tool, "drawn")
    user.drag((100, 100), (700, 500))
    canvas.set_areas([Area(7, 1, True, "North", drawn[0])])
    user.sees((0, 0, 9, 9))
    with qtbot.waitSignal(tool.rename_requested, check_params_cb=(7).__eq__):
        user.double_click((130, 125))
    user.press("Escape")
    with qtbot.waitSignal(tool.picked):
        user.click((700, 300))
    with qtbot.waitSignal(tool.delete_requested, check_params_cb=(7).__eq__):
        user.press("Delete")
    assert [shape.area for shape in drawn] == pytest.approx([240_000])


def test_two_points_are_clicked_or_dragged(user, canvas):
    picked = user.take_up(ScaleTool(canvas), "picked")
    user.click((100, 100), (100, 100), (700, 130))
    user.drag((100, 100), (700, 130), keys=SHIFT)
    assert np.allclose(picked, [[(100, 100), (700, 130)], [(100, 100), (700, 100)]])


def test_four_corners_in_any_order_come_clockwise(user, canvas):
    picked = user.take_up(RectifyTool(canvas), "picked")
    user.click((800, 700), (100, 120), (90, 600), (850, 100))
    assert np.allclose(picked, [[(100, 120), (850, 100), (800, 700), (90, 600)]])
