from unittest.mock import patch

import pytest
import shapely
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from survey.errors import SurveyError
from survey.findings import Kind, State
from survey.store import Survey

SHIFT = Qt.KeyboardModifier.ShiftModifier


def bricks_by_class(user):
    return [row[1] for row in user.reads(user.window.classes.table)[:4]]


def test_accept_reclass_and_reject_with_one_key_each(reviewer):
    assert reviewer.listed == list(range(30, 0, -1))
    reviewer.press("N", "A", "3", "X")
    found = reviewer.findings
    assert [found[n].state for n in (30, 29, 28)] == [State.ACCEPTED, State.CORRECTED, State.REJECTED]
    assert reviewer.selection == [27]
    assert reviewer.window.canvas.selection == {27}
    assert bricks_by_class(reviewer) == ["28", "0", "1", "0"]


def test_move_on_past_what_is_already_reviewed(reviewer):
    reviewer.press("N", "N", "A")
    reviewer.press("Home", "A")
    assert reviewer.selection == [28]
    reviewer.press("Esc", "N")
    assert reviewer.selection == [28]


def test_work_through_the_unreviewed_until_none_is_left(reviewer):
    reviewer.pick(reviewer.window.review.state, "Unreviewed")
    reviewer.press("N", *"A" * 30)
    assert reviewer.listed == []
    reviewer.pick(reviewer.window.review.state, "Accepted")
    assert len(reviewer.listed) == 30


def test_undo_and_redo_show_the_finding(reviewer):
    reviewer.press("N", "2", "2", "Ctrl+Z")
    assert (reviewer.selection, reviewer.findings[29].state) == ([29], State.UNREVIEWED)
    assert reviewer.bench.actions["redo"].text() == "Redo: Reclass"
    reviewer.press("Ctrl+Y")
    assert bricks_by_class(reviewer) == ["28", "2", "0", "0"]


def test_click_cards_and_see_them_on_the_picture(reviewer):
    gallery = reviewer.window.review.gallery
    assert gallery.crops[reviewer.findings[30].geometry].pixelColor(150, 90).getRgb()[:3] == (150, 80, 60)
    reviewer.press(*"++++")
    reviewer.click(gallery.viewport(), gallery.card_at(1).center())
    assert shapely.box(*reviewer.window.canvas.visible_box()).contains(reviewer.findings[29].geometry)
    reviewer.click(gallery.viewport(), gallery.card_at(3).center(), SHIFT)
    assert reviewer.window.canvas.selection == {27, 28, 29}


def test_click_a_brick_and_find_its_card(reviewer):
    reviewer.point_at((100, 50))
    gallery = reviewer.window.review.gallery
    assert gallery.viewport().rect().contains(gallery.card_at(29).center())
    assert reviewer.window.selected.title.text() == "Stretcher 1, course 1"
    assert reviewer.window.selected.measurements.text() == "Area 0.0171 m²"


def test_sort_the_table_by_every_column(reviewer):
    reviewer.press("T")
    table = reviewer.window.review.table
    header = table.horizontalHeader()
    for column in reversed(range(header.count())):
        reviewer.click(header.viewport(), QPoint(header.sectionViewportPosition(column) + 20, 8))
        assert sorted(reviewer.listed) == list(range(1, 31))
    assert reviewer.listed == list(range(1, 31))
    reviewer.click(table.viewport(), table.visualRect(table.model().index(2, 2)).center())
    reviewer.press("4")
    assert (table.model().index(2, 2).data(), reviewer.selection) == ("Crack", [4])


def test_reclass_many_by_box_and_lasso(reviewer):
    reviewer.drag((50, 250), (350, 350))
    reviewer.press("2", "L")
    reviewer.drag((850, 420), (950, 420), (950, 580), (850, 580))
    reviewer.press("3")
    assert bricks_by_class(reviewer) == ["24", "4", "2", "0"]
    reviewer.pick(reviewer.window.review.class_name, "Spalling")
    reviewer.press("Ctrl+A", "U")
    assert bricks_by_class(reviewer) == ["28", "0", "2", "0"]


def test_a_brick_that_counts_beside_an_exclusion_can_be_reviewed(reviewer):
    drainpipe = shapely.box(80, 0, 120, 600)
    for area in (drainpipe, shapely.box(200, 0, 350, 100)):
        reviewer.session.edit(lambda survey, area=area: survey.add_exclusion(1, area))
    reviewer.wait()
    assert sorted(reviewer.listed) == [1, *range(3, 31)]
    assert bricks_by_class(reviewer)[0] == "29"


def test_measure_a_crack(reviewer):
    reviewer.pick(reviewer.window.review.kind, "Damage")
    reviewer.press("N")
    text = reviewer.window.selected.measurements.text()
    assert float(text.split()[1]) == pytest.approx(0.4, rel=0.05)
    assert float(text.split("greatest width ")[1].split()[0]) == pytest.approx(6, abs=1)
    assert "Category 3 (BRE Digest 251)" in text


def test_write_a_note_without_setting_off_the_keys(reviewer):
    panel = reviewer.window.selected
    reviewer.press("N", "C")
    QTest.keyClicks(panel.note, "=1+1 <b>ax2")
    reviewer.press("Return")
    reviewer.pick(panel.severity, "High")
    finding = reviewer.findings[30]
    assert (finding.note, finding.severity, finding.state) == ("=1+1 <b>ax2", "high", State.UNREVIEWED)


def test_keep_a_note_that_is_still_being_typed_on_quitting(reviewer, survey_file):
    reviewer.press("N", "C")
    QTest.keyClicks(reviewer.window.selected.note, "loose")
    reviewer.restart()
    reviewer.drop(survey_file)
    assert reviewer.findings[30].note == "loose"


def test_give_a_brick_a_second_class(reviewer):
    panel = reviewer.window.selected
    reviewer.press("N")
    reviewer.pick(panel.main_class, "Crack")
    panel.also.menu().aboutToShow.emit()
    panel.also.menu().actions()[0].trigger()
    reviewer.wait()
    assert reviewer.findings[30].classes == ("crack", "spalling")
    assert panel.main_class.currentText() == "Crack + Spalling"


def test_draw_damage_a_line_and_a_brick(reviewer):
    options = reviewer.window.draw_options
    reviewer.press("D")
    reviewer.drag((20, 220), (120, 270))
    assert reviewer.reads(reviewer.window.classes.table)[1][1::2] == ["1", "0.00500 m²"]
    reviewer.pick(options.what, "Mortar loss")
    reviewer.point_at((100, 400), (600, 400))
    reviewer.press("Return")
    assert reviewer.reads(reviewer.window.classes.table)[4][3] == "0.500 m"
    reviewer.pick(options.what, "A brick that was missed")
    reviewer.drag((820, 220), (900, 270))
    assert reviewer.findings[reviewer.selection[0]].kind is Kind.UNIT
    reviewer.press("Del")
    assert len(reviewer.listed) == 30


def test_split_merge_and_reshape_a_brick(reviewer):
    reviewer.press("K")
    reviewer.point_at((500, 298), (500, 402))
    reviewer.press("Return")
    assert (len(reviewer.listed), len(reviewer.selection)) == (31, 2)
    reviewer.press("M", "R")
    (merged,) = reviewer.selection
    assert reviewer.findings[merged].geometry.area == pytest.approx(190 * 90)
    reviewer.drag((595, 395), (570, 370), (560, 360))
    assert reviewer.findings[merged].geometry.area < 190 * 85


def test_hear_that_an_edit_could_not_be_saved(reviewer, survey_file):
    full = SurveyError(survey_file, "the disk is full", "Free some space.")
    with patch.object(Survey, "accept", side_effect=full) as accept:
        reviewer.session.edit_shown(accept, [30])
        reviewer.wait()
    assert reviewer.window.notice.text == str(full)
    reviewer.press("N", "A")
    assert reviewer.findings[30].state is State.ACCEPTED


def test_next_goes_on_through_the_pictures(reviewer, picture):
    for name in ("second.png", "third.png"):
        picture.with_name(name).write_bytes(picture.read_bytes())
        reviewer.drop(picture.with_name(name))
    reviewer.press("]")
    reviewer.session.select(reviewer.listed[-1:])
    shown = []
    for _ in range(3):
        reviewer.press("N")
        shown.append(reviewer.session.shown.input.name)
    assert shown == ["second.png", "third.png", "third.png"]


def test_only_the_legends_classes_have_keys(reviewer):
    reviewer.press("N", "9")
    titles = [reviewer.bench.actions[f"class_{key}"] for key in range(1, 10)]
    classes = reviewer.session.shown.legend.classes
    assert [action.text() for action in titles if action.isVisible()] == [entry.title for entry in classes]


def test_there_is_nothing_to_redo_after_an_edit(reviewer):
    reviewer.press("N", "A")
    reviewer.session.when_saved(lambda: None)
    reviewer.bench.actions.refresh()
    reviewer.wait()
    assert not reviewer.bench.actions["redo"].isEnabled()
