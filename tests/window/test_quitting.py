import pytest
from PySide6.QtWidgets import QMessageBox

from app.window.jobs import Jobs
from survey.findings import State


@pytest.fixture
def stalled(monkeypatch):
    """Holds each job that has a progress bar once it has begun, until it is cancelled. Gives those jobs."""
    jobs = []

    def report(self, job, share_done):
        if job.title and share_done > 0:
            jobs.append(job)
            job.cancelled.wait()

    monkeypatch.setattr(Jobs, "_report", report)
    return jobs


@pytest.fixture
def judged(reviewer):
    reviewer.press("N", "A")
    return reviewer


def test_quit_during_an_export_and_find_no_half_written_file(judged, stalled, tmp_path, monkeypatch):
    (out := tmp_path / "out").mkdir()
    judged.choose("export_folder")
    with judged.answering(out):
        judged.dialog.accept()
        judged.wait_until(lambda: stalled, 30)
    monkeypatch.setattr(QMessageBox, "question", lambda *asked: QMessageBox.StandardButton.No)
    assert not judged.window.close() and not stalled[0].cancelled.is_set()
    monkeypatch.setattr(QMessageBox, "question", lambda *asked: QMessageBox.StandardButton.Yes)
    judged.restart()
    assert not list(out.iterdir())


def test_quit_during_teaching_and_keep_the_verdicts(judged, stalled):
    judged.session.edit(lambda survey: survey.reclass(1, [1, 2, 3], "spalling"))
    judged.press("F6", wait=False)
    judged.wait_until(lambda: stalled, 30)
    judged.restart()
    judged.open_latest()
    assert [judged.findings[number].state for number in (1, 30)] == [State.CORRECTED, State.ACCEPTED]
