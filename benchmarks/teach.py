"""Times Teach on a wall, from the cached features to the saved survey: python -m benchmarks.teach WALL"""

import sys
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from app.batch import inspect_input
from benchmarks.store import timed
from inference.teaching.lesson import learn, learner_for
from survey.imagery import open_picture
from survey.progress import Progress
from survey.store import Survey


def give_verdicts(survey: Survey) -> None:
    """The first few bricks of each of the model's classes are given the next class, so that many change."""
    table, names = survey.findings(1), survey.legend.names
    for name, other in pairwise(names[1:5]):
        survey.reclass(1, table.ids[table.is_unit & (table.main_classes == name)][:20], other)
    accepted = min(1000, table.is_unit.sum() // 10)
    survey.accept(1, table.ids[table.is_unit & (table.main_classes == names[0])][:accepted])


def time_teach(survey: Survey) -> None:
    give_verdicts(survey)
    with timed(f"Teach, {survey.findings(1).is_unit.sum():,} bricks"):
        with survey.snapshot() as snapshot:
            lesson = learn(snapshot, learner_for("wall", None), [], Progress())
        survey.revise("Teach", lesson.changes)
    print(f"{lesson.labels.total():,} verdicts; {lesson.reclassed.total():,} bricks reclassed")


if __name__ == "__main__":
    with TemporaryDirectory() as folder, Survey.create(Path(folder, "wall.soffit")) as survey:
        with open_picture(Path(sys.argv[1])) as picture:
            inspect_input(survey, survey.add_input(picture.path).id, picture)
        time_teach(survey)
