from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest
import shapely
from PIL import Image

from survey.errors import InputError
from survey.findings import Finding, Inspection, Kind
from survey.library import Example, Library, LibraryError, Mark, Outcome, surveys
from survey.library.surveys import add_survey
from survey.store import Survey
from tests.library.conftest import photo
from training.pictures import through_jpeg

CRACK = [Mark("wall/crack")]


def test_the_tree_starts_with_the_tasks_and_the_urban_classes_and_grows(library):
    assert {"wall/crack", "road/pothole", "urban/illegal buildings/under 50 m"} <= set(library.classes())
    assert library.add_class("Wall / Moss") == library.add_class("WALL/moss") == "wall/Moss"
    assert library.add_class("road/Alligator crack") == "road/alligator_crack"
    assert Library(library.folder).classes().count("wall/Moss") == 1
    library.remove_class("wall/Moss")
    assert "wall/Moss" not in library.classes()


@pytest.mark.parametrize("name", ["wall/../x", "wall//x", "", "wall/a:b", "wall/nul", "wall/" + "x" * 61])
def test_a_class_must_be_able_to_name_a_folder(library, name):
    with pytest.raises(LibraryError):
        library.add_class(name)


def test_a_class_with_pictures_cannot_be_removed(library):
    library.add(Example(photo(1), [Mark("wall/moss")], "a"))
    with pytest.raises(LibraryError):
        library.remove_class("wall/moss")


def test_unlabelled_blank_and_tiny_pictures_stay_out(library):
    for rgb, marks in ((photo(1), []), (photo(1) * 0, CRACK), (photo(1, 5, 5), CRACK)):
        assert library.add(Example(rgb, marks, "a")) is Outcome.UNFIT
    assert library.entries() == []


def test_a_copy_is_caught_though_resized_and_saved_again(library):
    copy = through_jpeg(cv2.resize(photo(1), (100, 60), interpolation=cv2.INTER_AREA), 70)
    outcomes = [
        library.add(Example(rgb, CRACK, source))
        for rgb, source in ((photo(1), "a"), (photo(1), "b"), (copy, "c"), (photo(2), "d"))
    ]
    assert outcomes == [Outcome.ADDED, Outcome.DUPLICATE, Outcome.DUPLICATE, Outcome.ADDED]
    assert library.add(Example(copy, [Mark("wall/spalling")], "c")) is Outcome.RELABELLED
    assert library.counts() == {"wall/crack": 1, "wall/spalling": 1}


def test_all_of_one_source_share_a_split_whichever_thread_adds_them(library):
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(library.add, (Example(photo(n, 40, 24), CRACK, str(n % 10)) for n in range(30))))
    splits = {(entry.source, entry.split) for entry in library.entries()}
    assert sorted(split for _, split in splits) == ["train"] * 8 + ["val"] * 2


def test_a_picture_goes_with_its_last_mark(library):
    marks = [Mark("wall/crack", shapely.box(x, 0, x + 50, 50)) for x in (0, 100)]
    library.add(Example(photo(1), marks, "a"))
    (entry,) = library.entries()
    library.remove_marks(entry.id, marks[:1])
    assert library.entries()[0].marks == (marks[1],)
    library.remove_marks(entry.id, marks[1:])
    assert not library.entries() and not entry.path.exists()


def test_a_damaged_index_is_named(tmp_path):
    (tmp_path / "library.sqlite").write_text("not a database, but long enough to be read as one")
    with pytest.raises(InputError, match="cannot be used as a library"):
        Library(tmp_path)


@pytest.fixture
def survey(tmp_path):
    """Bricks 1 to 6 in a row, then a patch of spalling."""
    Image.fromarray(photo(1, 600, 120)).save(path := tmp_path / "wall.png")
    found = [Finding(Kind.UNIT, shapely.box(x, 10, x + 90, 50), ("intact",), 0.9) for x in range(0, 600, 100)]
    found.append(Finding(Kind.REGION, shapely.box(0, 70, 40, 110), ("spalling",), 0.9))
    with Survey.create(tmp_path / "wall.soffit") as survey:
        survey.store_inspection(survey.add_input(path, 600, 120).id, Inspection(found, shapely.Polygon(), {}))
        yield survey


def added(library, survey):
    with survey.snapshot() as snapshot:
        return dict(add_survey(library, snapshot))


def test_only_what_was_reviewed_enters_and_a_later_verdict_wins(library, survey):
    assert added(library, survey) == {}
    survey.accept(1, [1])
    survey.reclass(1, [2], ["crack", "efflorescence"])
    survey.reject(1, [3, 7])
    assert added(library, survey) == {Outcome.ADDED: 1}
    assert library.counts() == {"wall/intact": 2, "wall/crack": 1, "wall/efflorescence": 1}
    assert [mark.name for mark in library.entries()[0].cases()] == ["intact", "crack", "intact"]
    assert added(library, survey) == {Outcome.DUPLICATE: 1}
    survey.reclass(1, [2], "spalling")
    assert added(library, survey) == {Outcome.RELABELLED: 1}
    assert library.counts() == {"wall/intact": 2, "wall/spalling": 1}


def test_of_a_large_picture_only_the_reviewed_tiles_are_kept(library, survey, monkeypatch):
    monkeypatch.setattr(surveys, "_WHOLE_PIXELS", 1000)
    monkeypatch.setattr(surveys, "_TILE_PX", 270)
    survey.accept(1, [3, 5])
    assert added(library, survey) == {Outcome.ADDED: 2}
    crops = [
        entry.rgb()[int(top) : int(bottom), int(left) : int(right)]
        for entry in library.entries()
        for left, top, right, bottom in (mark.geometry.bounds for mark in entry.cases())
    ]
    assert np.array_equal(crops, [photo(1, 600, 120)[10:50, x : x + 90] for x in (200, 400)])
    assert len({entry.split for entry in library.entries()}) == 1
