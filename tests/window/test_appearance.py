from collections import Counter

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QLabel, QToolBar, QToolButton

from widgets.panels import fitting
from widgets.theme import DARK, LIGHT

SMALL = QSize(944, 470)


def test_use_a_small_laptop(reviewer):
    reviewer.press("N", "D")
    least = reviewer.window.minimumSizeHint()
    assert least.width() <= 1000 and least.height() <= 500
    assert reviewer.window.canvas.height() > 350
    assert not reviewer.window.selected.measurements.visibleRegion().isEmpty()


def test_nothing_is_out_of_reach_on_a_screen_of_960_by_540(reviewer, monkeypatch):
    monkeypatch.setattr(fitting, "room_for", lambda window: SMALL)
    window = reviewer.window
    window.resize(SMALL)
    reviewer.press("N")
    assert window.size() == SMALL and window.canvas.height() > 180
    assert window.selected.note.visibleRegion().boundingRect().size() == window.selected.note.size()
    for name in ("legend", "models", "library", "train", "about", "export_pdf", "changes"):
        reviewer.choose(name)
        assert SMALL.expandedTo(reviewer.dialog.size()) == SMALL, name
        reviewer.dialog.close()
    reviewer.choose("plan_flight")
    assert window.size() == SMALL


def test_put_the_panels_away_for_a_larger_picture(reviewer, survey_file):
    usual = reviewer.window.canvas.size()
    reviewer.press("F7", "F8", "F9")
    assert reviewer.window.canvas.width() == reviewer.window.width()
    reviewer.restart()
    reviewer.drop(survey_file)
    assert reviewer.window.canvas.size() == usual


def test_reach_every_tool_in_a_narrow_window(reviewer):
    buttons = reviewer.window.findChild(QToolBar).findChildren(QToolButton)
    tools = {button.text(): button for button in buttons if button.text()}
    for width, has_words in ((920, False), (1366, True)):
        reviewer.window.resize(width, 540)
        reviewer.wait()
        assert tools["Export"].isVisible()
        assert (tools["Exclude"].width() > 50) == has_words


def test_switch_to_the_dark_theme_for_good(user):
    def background():
        return user.window.start_page.grab().toImage().pixelColor(3, 3).name()

    assert background() == LIGHT.panel
    user.choose("dark")
    user.restart()
    assert background() == DARK.panel


def test_look_up_the_keys(reviewer):
    keys = Counter(key.toString() for action in reviewer.window.actions() for key in action.shortcuts())
    assert max(keys.values()) == 1
    reviewer.press("F1")
    texts = [label.text() for label in reviewer.dialog.findChildren(QLabel)]
    assert texts[texts.index("Reject") + 1] == "X"


def test_read_about_soffit(user):
    user.choose("about")
    assert any(label.text().startswith("Version") for label in user.dialog.findChildren(QLabel))
    assert user.dialog.height() == user.dialog.heightForWidth(user.dialog.width())
