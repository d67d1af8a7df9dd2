import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
import shapely

from survey.errors import SurveyError
from survey.findings import State
from survey.scale import Scale
from survey.store import Project, Status, Survey, Topic, database
from survey.units import UnitSystem
from tests.survey.small_wall import CRACK, PICTURE, SPALLING, everything, face, inspection, on_disk

ROOT = Path(__file__).parents[3]
EDIT_FOR_EVER = """
import itertools, pathlib, sys
from survey.store import Survey
survey = Survey.open(pathlib.Path(sys.argv[1]))
for number in itertools.count(1):
    survey.set_note(1, range(1, 15), f"{number} " * 2000)
    print(number, flush=True)
"""


def test_the_one_file_is_the_whole_survey_even_while_open(survey, tmp_path):
    survey.set_note(PICTURE, [1], "=1+1 <b>砖</b>\0\n'; DROP TABLE findings")
    survey.add_zone(PICTURE, "Façade\0 東", face(1))
    survey.set_scale(PICTURE, Scale.from_four_points([(0, 0), (800, 9), (790, 200), (5, 210)], 2, 0.5))
    survey.set_project(Project(title="Hall", surveyor="Zoë"))
    survey.set_units(UnitSystem.US)
    assert on_disk(shutil.copy(survey.path, tmp_path / "copy.soffit")) == everything(survey)


@pytest.mark.parametrize("edits_seen", [1, 7, 20])
def test_killing_the_process_loses_no_completed_edit(survey, edits_seen):
    command = [sys.executable, "-c", EDIT_FOR_EVER, survey.path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=ROOT) as editor:
        completed = [editor.stdout.readline() for _ in range(edits_seen)]
        while edits_seen > 1 and not Path(f"{survey.path}-journal").exists() and editor.poll() is None:
            pass  # Wait for the middle of a write.
        editor.kill()
        completed += editor.stdout.readlines()
    with Survey.open(survey.path) as reopened:
        (note,) = {finding.note for finding in reopened.findings(PICTURE).values()}
    assert int(note.split()[0]) - int(completed[-1]) in (0, 1)


def test_a_full_disk_fails_the_edit_and_nothing_else(survey):
    survey.accept(PICTURE, [1])
    before, events = everything(survey), []
    survey.subscribe(events.append)
    survey._db.execute("PRAGMA max_page_count = 1")  # SQLite now answers as it does for a full disk.
    with pytest.raises(SurveyError, match="disk is full"):
        survey.set_note(PICTURE, [2], "long " * 9000)
    assert everything(survey) == before == on_disk(survey.path)
    assert (survey.undo_label, events) == ("Accept", [])
    survey._db.execute("PRAGMA max_page_count = 100000")
    survey.set_note(PICTURE, [2], "long " * 9000)
    assert everything(survey) == on_disk(survey.path) != before


@pytest.mark.parametrize("room", [0, 0.1, 0.5, 1, 1.5])
def test_a_write_refused_part_way_loses_nothing(survey, room):
    resource = pytest.importorskip("resource")
    before, limits = everything(survey), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (int(room * survey.path.stat().st_size), limits[1]))
    try:
        with pytest.raises(SurveyError, match="disk"):
            survey.set_note(PICTURE, range(1, 15), "long " * 9000)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert everything(survey) == before == on_disk(survey.path)
    survey.accept(PICTURE, [1])
    assert everything(survey) == on_disk(survey.path) != before


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)


def rewrite(path, change):
    path.write_bytes(change(path.read_bytes()))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: run_sql(path, "PRAGMA user_version = 2"), "newer Soffit"),
        (lambda path: run_sql(path, "PRAGMA application_id = 0"), "not a Soffit survey"),
        (lambda path: run_sql(path, "DROP TABLE reviews"), "damaged"),
        (lambda path: run_sql(path, "DELETE FROM settings"), "damaged"),
        (lambda path: path.write_bytes(b""), "not a Soffit survey"),
        (lambda path: rewrite(path, lambda data: data[: len(data) // 2]), "damaged"),
        (lambda path: rewrite(path, lambda data: data[:-4096] + bytes(4096)), "damaged"),
        (lambda path: rewrite(path, lambda data: data.replace(b'["spalling"]', b'["spallinh"]')), "damaged"),
    ],
)
def test_a_newer_or_damaged_file_is_refused_untouched(survey, spoil, cause):
    survey.close()
    spoil(survey.path)
    before = {path: path.read_bytes() for path in survey.path.parent.iterdir()}
    with pytest.raises(SurveyError, match=cause):
        Survey.open_or_create(survey.path)
    assert {path: path.read_bytes() for path in survey.path.parent.iterdir()} == before


def test_nothing_is_created_over_or_instead_of_a_survey(survey, tmp_path):
    with pytest.raises(SurveyError, match="already exists"):
        Survey.create(survey.path)
    with pytest.raises(SurveyError, match="cannot be read"):
        Survey.open(tmp_path / "absent.soffit")
    assert not (tmp_path / "absent.soffit").exists()


def test_a_survey_opened_twice_loses_nothing(survey):
    with Survey.open(survey.path) as other:
        other.findings(PICTURE)
        events = []
        other.subscribe(events.append)
        survey.reclass(PICTURE, [2], "crack")
        first = survey.draw(PICTURE, face(5), "missing_brick")
        other.set_note(PICTURE, [2], "from the other window")
        second = other.draw(PICTURE, face(6), "missing_brick")
        survey.undo()  # Its history is out of date, and must not undo the other's work.
        assert events[0].topic is Topic.RELOADED
        assert everything(survey) == everything(other)
    found = survey.findings(PICTURE)
    assert (found[2].classes, found[2].note) == (("crack",), "from the other window")
    assert (found[first].geometry, found[second].geometry) == (face(5), face(6))


def test_threads_can_edit_at_once(survey):
    with ThreadPoolExecutor(4) as pool:
        rerun = pool.submit(survey.store_inspection, PICTURE, inspection())
        list(pool.map(lambda brick: survey.accept(PICTURE, [brick]), range(1, 13)))
        rerun.result()
    assert list(survey.findings(PICTURE).states[:12]) == [State.ACCEPTED] * 12
    assert everything(survey) == on_disk(survey.path)


def test_save_as_goes_on_in_the_new_file(survey, tmp_path):
    survey.accept(PICTURE, [1])
    old_path, before = survey.path, everything(survey)
    survey.save_as(tmp_path / "other" / "named.soffit")
    assert on_disk(survey.path) == before
    survey.undo()
    assert on_disk(old_path) == before != on_disk(tmp_path / "other" / "named.soffit")
    with pytest.raises(SurveyError, match="pictures"):
        survey.save_as(survey.input(PICTURE).path)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not delete an open file")
def test_a_survey_deleted_while_open_can_still_be_saved(survey, tmp_path):
    before = everything(survey)
    survey.path.unlink()
    with pytest.raises(SurveyError, match="Save As"):
        survey.accept(PICTURE, [1])
    survey.save_as(tmp_path / "rescued.soffit")
    assert on_disk(survey.path) == before


def test_a_snapshot_is_not_reached_by_later_edits(survey):
    before = survey.findings(PICTURE).values()
    with Survey.open(survey.path) as fresh, fresh.snapshot() as snapshot:
        fresh.reject(PICTURE, [CRACK])
        fresh.add_exclusion(PICTURE, face(1))
        fresh.remove_input(PICTURE)
        assert (snapshot.load(PICTURE).findings.values(), snapshot.load(PICTURE).exclusions) == (before, ())


def test_a_version_1_file_still_opens(tmp_path):
    with Survey.open(
        shutil.copy(Path(__file__).with_name("version-1.soffit"), tmp_path / "old.soffit")
    ) as old:
        record, found = old.input(PICTURE), old.findings(PICTURE)
        assert (record.name, record.status, record.scale) == ("wall.jpg", Status.OK, Scale.typed(0.001))
        assert (old.project.title, old.units, old.legend["rust"].label) == ("Old hall", UnitSystem.US, "Rust")
        assert (found[2].classes, found[2].note, found[2].severity) == (("rust",), "砖 é", "high")
        assert (found[5].state, found[CRACK].centre_line.lines.length) == (State.REJECTED, 130)
        assert [area.name for area in old.zones(PICTURE) + old.exclusions(PICTURE)] == ["Plinth", "Sign"]
        old.store_inspection(PICTURE, inspection())
        assert len(old.findings(PICTURE)) == 14
        assert old.findings(PICTURE)[SPALLING].geometry.equals(shapely.box(20, 10, 50, 50))


def test_a_survey_that_another_command_has_just_begun_is_joined(tmp_path, monkeypatch):
    path, create_tables = tmp_path / "run.soffit", database.create_tables

    def as_another_begins(db):
        monkeypatch.setattr(database, "create_tables", create_tables)
        with Survey.open_or_create(path) as other:
            other.set_units(UnitSystem.US)
        create_tables(db)

    monkeypatch.setattr(database, "create_tables", as_another_begins)
    with Survey.open_or_create(path) as survey:
        assert survey.units is UnitSystem.US
    assert list(tmp_path.iterdir()) == [path]
