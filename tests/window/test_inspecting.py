import csv
from dataclasses import replace
from threading import Event

import pytest
import shapely
from PIL import Image
from PySide6.QtCore import QPoint

from app.cli import exit_status
from inference.tasks import TASKS
from survey.findings import Finding, Inspection, Kind
from survey.store import Status


@pytest.fixture
def endless_inspection(monkeypatch):
    """Finds one brick, then works until it is cancelled. Gives the requests that it got."""
    requests = []

    def inspect(request):
        requests.append(request)
        request.on_partial([Finding(Kind.UNIT, shapely.box(10, 10, 200, 100), ("crack",), 0.9)])
        request.progress.report(0.4)
        request.progress.cancelled.wait()
        request.progress.check()

    monkeypatch.setitem(TASKS, "wall", replace(TASKS["wall"], inspect=inspect))
    return requests


def test_inspect_a_folder_and_export_what_the_command_does(user, shared_data, tmp_path):
    folder = (shared_data / "wall" / "texturehaven" / "val" / "images").resolve()
    user.drop(folder)
    user.press("Shift+F5")
    user.export("folder", tmp_path / "window")
    assert exit_status(["wall", str(folder), "--out", str(tmp_path / "command")]) == 0
    window, command = (
        {path.relative_to(root): path.read_bytes() for path in root.rglob("?*.*") if path.suffix != ".soffit"}
        for root in (tmp_path / "window", tmp_path / "command")
    )
    assert window.keys() == command.keys()
    assert [name for name in window if window[name] != command[name]] == []
    with (tmp_path / "window" / "brick_4" / "findings.csv").open(encoding="utf-8-sig") as file:
        assert sorted(int(row["id"]) for row in csv.DictReader(file)) == sorted(user.listed)
    assert len(user.listed) > 50


def test_hear_that_a_picture_has_no_brickwork(user, tmp_path):
    Image.new("RGB", (400, 300), "skyblue").save(tmp_path / "sky.png")
    user.drop(tmp_path / "sky.png")
    user.click(user.window.banner.offer_button)
    assert user.statuses == ["No brickwork found"]
    assert user.window.banner.text.startswith("No brickwork")


def test_watch_results_come_and_cancel(user, picture, endless_inspection):
    Image.new("RGB", (300, 200), "grey").save(picture.with_name("west.png"))
    user.drop(picture.parent)
    user.press("+", "+", "Shift+F5", wait=False)
    canvas, status = user.window.canvas, user.window.status
    user.wait_until(lambda: canvas.findings.drawn.shown.size == 1 and status.progress.value() == 20)
    assert user.statuses == ["Inspecting…", "Waiting"]
    assert endless_inspection[0].focus.area < 1000 * 600 / 2
    user.click(status.cancel_button)
    assert user.statuses == ["Not inspected"] * 2
    assert (canvas.findings.drawn.shown.size, len(endless_inspection), user.window.notice.text) == (0, 1, "")


def test_quit_during_an_inspection(user, picture, endless_inspection):
    user.drop(picture)
    user.press("F5", wait=False)
    user.wait_until(lambda: endless_inspection)
    user.restart()
    user.drop(picture)
    assert user.session.shown.input.status is Status.NEW


def test_inspect_all_past_a_truncated_picture(user, picture):
    cut = picture.with_name("cut.jpg")
    Image.effect_noise((600, 600), 60).save(cut)
    cut.write_bytes(cut.read_bytes()[:40_000])
    user.drop(picture.parent)
    user.press("Shift+F5")
    assert user.statuses == ["Failed", "No brickwork found"]
    assert "cut.jpg" in user.window.banner.text
    user.press("]")
    user.bench.notices.clear()
    user.press("[")
    assert "cut.jpg" in user.window.banner.text
    assert not user.window.notice.isVisible()


def test_the_list_says_how_many_bricks_have_the_verdicts_class(reviewer):
    reviewer.press("N", "4")
    assert reviewer.statuses == ["Crack · 1/30"]


def test_one_brick_is_counted_in_the_singular(reviewer):
    reviewer.session.edit(lambda survey: survey.reject(1, range(2, 32)))
    reviewer.wait_until(lambda: " 1 brick" in reviewer.statuses[0], patience_s=20)
    assert reviewer.statuses[0].endswith("· 1 brick")


def test_lay_the_published_grid_and_undo_it(reviewer):
    reviewer.click(reviewer.bench.wall.sliding.panel.modes.button(2), QPoint(8, 12))
    assert reviewer.session.shown.input.settings["windows"] == "paper"
    assert len(reviewer.listed) != 30
    reviewer.press("G")
    reviewer.press("Ctrl+Z")
    assert len(reviewer.listed) == 30 and reviewer.window.canvas.findings.scene.windows is None
    assert reviewer.bench.wall.sliding.setting == "auto"


def test_move_the_probe_over_the_wall(reviewer):
    reviewer.press("W")
    reviewer.point_at((500, 100))
    panel = reviewer.bench.wall.sliding.probe_panel
    assert (panel.isVisible(), panel.title) == (True, "Stretcher: Crack")


def test_try_a_grid_and_keep_the_bricks(reviewer):
    canvas, sliding = reviewer.window.canvas, reviewer.bench.wall.sliding
    reviewer.press("G")
    assert canvas.findings.scene.windows.size and sliding.panel.apply_button.isVisible()
    assert (sliding.setting, reviewer.session.survey.undo_label) == ("auto", "")
    reviewer.press("+", "Escape")
    assert (canvas.findings.scene.windows, reviewer.session.survey.undo_label) == (None, "")
    assert sliding.panel.modes.checkedButton().text() == "Auto"


@pytest.mark.parametrize("key", ["Return", "Right", None])
def test_apply_or_change_a_grid_that_is_tried(reviewer, key):
    panel = reviewer.bench.wall.sliding.panel
    reviewer.press("G")
    reviewer.press(key) if key else reviewer.click(panel.apply_button)
    assert not panel.apply_button.isVisible()
    reviewer.press("Escape")
    assert reviewer.session.shown.input.settings["windows"]["bond"] == "stack"


def test_a_grid_is_saved_with_its_suffix_where_the_last_one_was(reviewer, tmp_path):
    reviewer.press("G")
    with reviewer.answering(tmp_path / "north"):
        reviewer.click(reviewer.bench.wall.sliding.panel.save_button)
    assert (tmp_path / "north.json").exists()
    assert reviewer.bench.wall.preferences.folder("surveys") == tmp_path


def test_the_next_photo_is_inspected_while_the_last_is_stored(user, picture, monkeypatch):
    for name in ("west.png", "yard.png"):
        Image.new("RGB", (300, 200), "grey").save(picture.with_name(name))
    user.drop(picture.parent)
    may_store, begun, store = Event(), [], user.session.survey.store_inspection

    def inspect(request):
        begun.append(request.picture.path.name)
        return Inspection([], shapely.Polygon(), {})

    monkeypatch.setitem(TASKS, "wall", replace(TASKS["wall"], inspect=inspect))
    monkeypatch.setattr(
        user.session.survey, "store_inspection", lambda *run: may_store.wait(20) and store(*run)
    )
    user.press("Shift+F5", wait=False)
    user.wait_until(lambda: len(begun) == 2, patience_s=10)
    assert user.statuses == ["Inspecting…", "Inspecting…", "Waiting"]
    may_store.set()
    user.wait()
    assert begun == ["wall.png", "west.png", "yard.png"]
    assert user.statuses == ["No brickwork found"] * 3
