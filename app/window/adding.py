"""Turning dropped files into the inputs of a survey. Runs off the GUI thread."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import count
from pathlib import Path
from typing import NamedTuple

from app.batch import open_for, pictures_in
from inference.tasks import TASKS
from resources import RESOURCES
from survey.errors import InputError
from survey.folders import data_folder
from survey.imagery import Position
from survey.imagery.video import is_video
from survey.progress import Progress
from survey.scale import Scale
from survey.store import Survey
from survey.store.following import follow_resaving
from survey.units import UnitSystem

SUFFIX = ".soffit"
SAMPLES = (RESOURCES / "samples").resolve()
_SAMPLE_SCALES = {"generated-wall": Scale.typed(0.001), "generated-road": Scale.typed(0.004)}


class Header(NamedTuple):
    path: Path
    width: int = 0
    height: int = 0
    scale: Scale | None = None
    position: Position | None = None
    fault: str = ""


@dataclass
class Gathered:
    headers: list[Header] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    @property
    def has_pictures(self) -> bool:
        return any(not header.fault for header in self.headers)


def gather(files: Sequence[Path], task: str, progress: Progress) -> Gathered:
    """A faulty picture in a folder is kept, to be listed as failed. One that was chosen by name is not."""
    gathered = Gathered()
    for number, given in enumerate(files):
        try:
            paths = _pictures(given, task) if given.is_dir() else [given]
        except InputError as error:
            gathered.problems.append(str(error))
            continue
        for done, path in enumerate(paths):
            progress.report((number + done / len(paths)) / len(files))
            header = _header(path, task)
            if header.fault:
                gathered.problems.append(header.fault)
            if not header.fault or given.is_dir():
                gathered.headers.append(header)
    return gathered


def with_videos_listed(files: Sequence[Path]) -> list[Path]:
    """A folder's videos come after it, or in its place if it holds nothing else."""
    listed = []
    for given in files:
        # One that cannot be listed is reported when it is gathered.
        inside = pictures_in(given, on_unlisted=lambda error: None, videos=True) if given.is_dir() else []
        videos = list(filter(is_video, inside))
        listed += videos if videos and videos == inside else [given, *videos]
    return listed


def add_all(survey: Survey, headers: Sequence[Header], progress: Progress) -> int | None:
    """Gives the id of the first that can be shown."""
    first = None
    for done, (path, width, height, scale, position, fault) in enumerate(headers):
        progress.report(done / len(headers))
        follow_resaving(survey, path, progress.part(done / len(headers), (done + 1) / len(headers)))
        entry = survey.add_input(path, width, height, scale, position)
        if fault:
            survey.mark_failed(entry.id, fault)
        else:
            first = first or entry.id
    return first


def sample_of(task: str) -> Path:
    return min(SAMPLES.glob(f"generated-{task}.*"))  # A video comes before its subtitles.


def unnamed_folder() -> Path:
    return (data_folder() / "surveys").resolve()


def unnamed_survey(first_file: Path, task: str, units: UnitSystem) -> Survey:
    stem = f"{first_file.resolve().stem[:60]} {date.today()}".strip()
    names = (stem if number == 1 else f"{stem} ({number})" for number in count(1))
    paths = (unnamed_folder() / (name + SUFFIX) for name in names)
    survey = Survey.create(next(path for path in paths if not path.exists()), task)
    survey.set_units(units)
    survey.forget_history()
    return survey


def _pictures(folder: Path, task: str) -> list[Path]:
    if pictures := pictures_in(folder, videos=TASKS[task].takes_video):
        return pictures
    raise InputError(folder, "the folder holds no pictures", "Open a folder with pictures directly in it.")


def _header(path: Path, task: str) -> Header:
    try:
        with open_for(task, path) as picture:
            scale = (_SAMPLE_SCALES.get(path.stem) if path.parent == SAMPLES else None) or picture.scale
            return Header(path, picture.width, picture.height, scale, picture.position)
    except InputError as error:
        return Header(path, fault=str(error))
