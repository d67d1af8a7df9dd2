from dataclasses import replace
from threading import Event

from PySide6.QtCore import Qt

from app.window.adding import sample_of
from inference.tasks import TASKS
from survey.road.ground import TRAVEL
from survey.road.route import Route
from tests.road.conftest import road  # noqa: F401 - a fixture.
from widgets.theme import DARK, LIGHT


def test_the_sample_road_is_inspected_and_turned(user):
    user.pick(user.window.start_page.task, "Asphalt roads")
    user.click(user.window.start_page.sample_buttons["road"])
    user.choose("inspect")
    assert not user.bench.actions["grid"].isVisible()
    longest = max(
        (one for one in user.findings.values() if one.main_class == "longitudinal_crack"),
        key=lambda one: one.geometry.area,
    )
    user.pick(user.bench.tasks.current.panel.travel, "→ Right")
    assert user.findings[longest.id].main_class == "transverse_crack"


def test_a_depth_and_a_spacing_reach_the_sections(user, road):  # noqa: F811
    road.photo(10, road.area("pothole", 1, 1, 1.3, 1.3))
    road.photo(10)
    user.drop(road.survey.path)
    controls = user.bench.tasks.current
    user.choose("route")
    user.pick(user.dialog.placing, "A fixed spacing")
    user.type(user.dialog.spacing, "7,5")
    user.confirm()
    user.choose("sections")
    (section,) = controls.condition.sections
    assert round(section.tally.length_m, 3) == 17.5
    assert section.damage_ratio[0] < section.damage_ratio[1]

    user.session.select([1])
    user.wait()
    assert "enter the depth" in controls.grade.text.text()
    user.type(controls.grade.depth_field, "3 cm")
    controls.grade.depth_field.editingFinished.emit()
    user.wait()
    assert "Severity high" in controls.grade.text.text()
    assert controls.condition.sections[0].damage_ratio == (section.damage_ratio[1],) * 2


def test_an_edited_severity_table_is_checked_renamed_and_undone(user, road):  # noqa: F811
    road.photo(10)
    user.drop(road.survey.path)
    user.choose("severity_table")
    user.dialog.cells.item(2, 2).setText("wide")
    user.confirm()
    assert "not a limit" in user.dialog.problem.text()
    user.dialog.cells.item(2, 2).setText("> 4")
    user.confirm()
    assert Route.of(user.session.survey.options).table.name == "JTG 5210-2018, edited"
    user.choose("undo")
    assert Route.of(user.session.survey.options).table.name == "JTG 5210-2018"


def test_a_broken_video_is_reported_and_the_other_files_still_open(user, picture, tmp_path):
    (broken := tmp_path / "broken.mp4").write_bytes(sample_of("drone").read_bytes()[:2000])
    user.pick(user.window.start_page.task, "Asphalt roads")
    for others, count in (([], 0), ([sample_of("drone"), picture], 2)):
        user.drop(broken, *others)
        user.type(user.dialog.interval, "600")
        user.confirm()
        assert len(user.statuses) == count
        assert "broken.mp4" in user.window.notice.text


def test_a_folders_video_gives_frames_beside_its_photos(user, picture):
    picture.with_name("drive.mp4").write_bytes(sample_of("drone").read_bytes())
    user.pick(user.window.start_page.task, "Asphalt roads")
    user.drop(picture.parent)
    user.type(user.dialog.interval, "600")
    user.confirm()
    assert [entry.name for entry in user.session.survey.inputs] == ["wall.png", "drive-00000000ms.jpg"]


def test_the_strip_chart_follows_the_theme(user, road):  # noqa: F811
    road.photo(10, road.area("pothole", 1, 1, 1.3, 1.3))
    user.drop(road.survey.path)
    user.choose("sections")
    view = user.bench.tasks.current.sections.chart
    for theme in (DARK, LIGHT):
        user.choose("dark")
        assert view.grab().toImage().pixelColor(1, 1).name() == view.chart.inks.ground == theme.panel


def test_turn_all_photos_while_they_are_inspected(user, picture, monkeypatch):
    picture.with_name("west.png").write_bytes(picture.read_bytes() + b"\0")
    user.pick(user.window.start_page.task, "Asphalt roads")
    user.drop(picture.parent)
    goes_on, inspect, panel = Event(), TASKS["road"].inspect, user.bench.tasks.current.panel
    held = replace(TASKS["road"], inspect=lambda request: goes_on.wait(20) and inspect(request))
    monkeypatch.setitem(TASKS, "road", held)
    user.press("Shift+F5", wait=False)
    panel.angle.setValue(90)
    panel.for_all.click()
    user.wait_until(lambda: not user.bench.jobs.is_saving)
    goes_on.set()
    user.wait()
    assert [entry.settings[TRAVEL] for entry in user.session.survey.inputs] == [90, 90]


def test_the_table_sorts_cracks_by_length_and_has_no_columns_for_bricks(user, road):  # noqa: F811
    road.photo(10, road.crack((1, 1), (1, 5), 2), road.crack((2, 1), (2, 2.5), 20))
    user.drop(road.survey.path)
    table = user.window.review.table
    shown = {one.title: at for at, one in enumerate(table.model().columns) if not table.isColumnHidden(at)}
    assert not {"Kind", "Course"} & shown.keys()
    table.sortByColumn(shown["Length"], Qt.SortOrder.AscendingOrder)
    assert [table.model().index(row, shown["Length"]).data() for row in (0, 1)] == ["1.50 m", "4.00 m"]
