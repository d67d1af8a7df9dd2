import shutil
import sqlite3

from PIL import Image

from app.window.adding import unnamed_folder
from survey.findings import State
from survey.store import Survey


def test_drop_a_picture_and_a_survey_exists_away_from_it(user, picture):
    user.drop(picture)
    assert user.session.survey.path.parent == unnamed_folder()
    assert list(picture.parent.iterdir()) == [picture]
    assert user.statuses == ["Not inspected"]
    assert user.window.inputs.entries[0].thumbnail.pixelColor(5, 5).getRgb()[:3] == (150, 80, 60)
    assert "No scale" in user.window.status.scale_button.text()
    assert user.window.status.provider.text() in ("CPU", "CUDA")


def test_open_the_sample_and_see_that_it_is_generated(user):
    user.click(user.window.start_page.sample_buttons["wall"])
    assert "generated" in user.window.banner.text
    assert user.window.status.scale_button.text() == "1.00 mm/px (typed)"


def test_reopen_from_the_start_page_with_one_click(reviewer):
    reviewer.press("N", "2", wait=False)
    reviewer.restart()
    reviewer.open_latest()
    assert reviewer.findings[30].classes == ("spalling",)


def test_open_the_same_picture_again_and_go_on_or_begin_afresh(user, picture):
    user.drop(picture)
    user.press("E")
    user.drag((100, 100), (300, 300))
    user.restart()
    user.drop(picture)
    assert len(user.session.shown.exclusions) == 1
    user.click(user.window.notice.offer_button)
    assert not user.session.shown.exclusions
    assert len(list(unnamed_folder().glob("*.soffit"))) == 2


def test_name_the_survey_and_go_on_in_it(user, picture, tmp_path):
    user.drop(picture)
    with user.answering(tmp_path / "église 1.2"):
        user.press("Ctrl+S")
    user.press("E")
    user.drag((100, 100), (300, 300))
    user.press("Ctrl+W")
    assert [entry.name for entry in user.window.start_page.recent.entries] == ["église 1.2"]
    with Survey.open(tmp_path / "église 1.2.soffit") as survey:
        assert len(survey.exclusions(1)) == 1


def test_drop_a_folder_with_a_broken_picture_and_get_the_others(user, picture):
    (picture.parent / "broken.jpg").write_bytes(b"not a picture")
    user.drop(picture.parent)
    assert user.statuses == ["Failed", "Not inspected"]
    assert user.session.shown.input.name == "wall.png"
    assert "broken.jpg" in user.window.notice.text


def test_drop_the_wrong_thing_and_lose_nothing(reviewer, survey_file, tmp_path):
    newer = shutil.copy(survey_file, tmp_path / "newer.soffit")
    database = sqlite3.connect(newer)
    database.execute("PRAGMA user_version = 99")
    database.close()
    (tmp_path / "notes.txt").write_text("<b>notes</b>")
    (tmp_path / "empty").mkdir()
    for name in ("newer.soffit", "notes.txt", "empty", "absent.jpg"):
        reviewer.drop(tmp_path / name)
        assert reviewer.window.notice.is_problem
        assert name in reviewer.window.notice.text
        assert (reviewer.session.survey.path, len(reviewer.statuses), len(reviewer.listed)) == (
            survey_file,
            1,
            30,
        )


def test_locate_a_moved_picture(user, survey_file, picture, tmp_path):
    moved = picture.rename(tmp_path / "renamed.png")
    Image.new("RGB", (50, 50)).save(tmp_path / "other.png")
    user.drop(survey_file)
    assert user.statuses == ["Moved or changed"]
    with user.answering(tmp_path / "other.png"):
        user.click(user.window.banner.offer_button)
    assert user.session.picture is None
    assert "other.png" in user.window.notice.text
    with user.answering(moved):
        user.click(user.window.banner.offer_button)
    assert user.window.canvas.picture.path == moved
    assert user.statuses == ["Crack"]


def test_use_a_retouched_picture_only_after_saying_so(user, survey_file, picture):
    Image.new("RGB", (1000, 600), (170, 90, 70)).save(picture)
    user.drop(survey_file)
    with user.answering(picture):
        user.click(user.window.banner.offer_button)
    assert user.session.picture is None
    user.click(user.window.notice.offer_button)
    assert user.window.canvas.picture.path == picture


def test_open_a_survey_whose_picture_was_saved_again_and_go_on(user, picture):
    user.drop(picture)
    user.press("F5")
    user.restart()
    Image.new("RGB", (1000, 600), (150, 80, 60)).save(picture, compress_level=1)
    user.open_latest()
    assert (user.window.canvas.picture.path, user.statuses) == (picture, ["No brickwork found"])


def test_remove_a_picture_and_undo_it(reviewer):
    reviewer.press("N", "A")
    reviewer.choose("remove_picture")
    assert (reviewer.statuses, reviewer.listed, reviewer.window.canvas.picture) == ([], [], None)
    reviewer.press("Ctrl+Z")
    assert reviewer.findings[30].state is State.ACCEPTED


def test_undo_goes_back_to_the_picture_that_it_changes(reviewer, picture):
    Image.new("RGB", (300, 200), "grey").save(picture.with_name("second.png"))
    reviewer.press("N", "A")
    reviewer.drop(picture.with_name("second.png"))
    assert reviewer.session.shown.input.name == "second.png"
    reviewer.press("Ctrl+Z")
    assert reviewer.findings[30].state is State.UNREVIEWED


def test_see_what_another_program_saved_meanwhile(reviewer, survey_file):
    with Survey.open(survey_file) as other:
        other.reclass(1, [3], "crack")
    reviewer.window.activated.emit()
    reviewer.wait()
    assert reviewer.findings[3].classes == ("crack",)


def test_a_survey_opens_on_its_first_picture_whichever_was_shown_before(user, picture, survey_file):
    (second := picture.with_name("second.png")).write_bytes(picture.read_bytes())
    user.drop(picture, second)
    first_survey = user.session.survey.path
    user.drop(survey_file)
    user.drop(second)
    user.drop(first_survey)
    assert user.session.shown.input == user.session.survey.inputs[0]
