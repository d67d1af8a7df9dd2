"""`soffit evaluate wall --data FOLDER`: score the wall model through the shipped pipeline."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import shapely

from inference.scoring import Agreement, balanced_accuracy, mask_agreement, match_boxes
from inference.task import Request
from inference.wall.pipeline import inspect_wall
from survey.findings import Finding, Inspection, Kind
from survey.imagery import Picture, open_picture
from survey.quantities import quantify
from survey.store import Survey
from training.hardships import Hardship, hardship_option
from training.pictures import pictures_in, read_mask
from training.scoring.doubt import queue_report
from training.scoring.masks import burnt
from training.wall.marks import Mark, read_marks
from training.wall.sources import is_tuning

CLASSES = ("intact", "spalling", "efflorescence", "crack")
SOUND_WALLS = {
    "yellow": ("evaluate-only/sound-walls/*.jpg",),
    "red": ("wall/uebergame/val/images/bricks_classic_02.jpg", "wall/more-walls/val/images/bricks2.jpg"),
    "grey": ("wall/uebergame/val/images/bricks_clean_02.jpg",),
}
NOT_WALLS = (
    "road/*/val/images/*1.jpg",
    "drone/*/val/images/*1.jpg",
    "wall/mdmcs-concrete/val/images/*",
    "buildings/dubai/val/images/*",
)
Inspect = Callable[[Path], Inspection]


def _bricks(inspection: Inspection) -> list[Finding]:
    return [finding for finding in inspection.findings if finding.kind is Kind.UNIT]


def score_bricks(
    bricks: list[Finding], marks: list[Mark]
) -> tuple[Agreement, list[tuple[str, Finding | None]]]:
    """Also each labelled class, with the brick found there.

    Unmatched bricks count as false only inside the fully marked regions and off what is unclear.
    """

    def shapes(kind: str) -> list[shapely.Geometry]:
        return [shapely.make_valid(shapely.Polygon(mark.corners)) for mark in marks if mark.kind == kind]

    true = [mark for mark in marks if mark.kind == "brick"]
    pairs = match_boxes(
        [brick.geometry.bounds for brick in bricks], [shape.bounds for shape in shapes("brick")]
    )
    judged = shapely.union_all(shapes("region")).difference(shapely.union_all(shapes("unclear")))
    matched = {row for row, _ in pairs}
    false = sum(
        judged.contains(brick.geometry.centroid) for row, brick in enumerate(bricks) if row not in matched
    )
    found = {column: bricks[row] for row, column in pairs}
    cases = [(mark.classes[0], found.get(at)) for at, mark in enumerate(true) if mark.classes[0] in CLASSES]
    return Agreement(len(pairs) + false, len(pairs), len(true), len(pairs)), cases


def report_bricks(inspect: Inspect, marks: Mapping[Path, list[Mark]]) -> None:
    scores = [score_bricks(_bricks(inspect(path)), its_marks) for path, its_marks in marks.items()]
    found = sum((agreement for agreement, _ in scores), Agreement())
    cases = [case for _, own in scores for case in own]
    confusion = Counter((true, brick.main_class if brick else "missed") for true, brick in cases)
    matched = Counter({pair: count for pair, count in confusion.items() if pair[1] != "missed"})
    print(f"Bricks found, of {found.true} in {len(marks)} pictures: {found}")
    print(f"Balanced accuracy: {balanced_accuracy(matched):.1%} on the {matched.total()} found,", end=" ")
    print(f"{balanced_accuracy(confusion):.1%} counting the missed as wrong")
    print(f"{'labelled':>14}" + "".join(f"{name:>14}" for name in (*CLASSES, "missed")))
    for true in CLASSES:
        print(f"{true:>14}" + "".join(f"{confusion[true, name]:>14}" for name in (*CLASSES, "missed")))
    print(queue_report([(brick.confidence, brick.main_class == true) for true, brick in cases if brick]))


def report_cracks(inspect: Inspect, name: str, paths: Iterable[Path]) -> None:
    scores = []
    for path in paths:
        true = read_mask(path) > 0
        cracks = [
            each.geometry
            for each in inspect(path).findings
            if each.kind is Kind.REGION and each.main_class == "crack"
        ]
        scores.append(mask_agreement(burnt(cracks, true), true, 2))
    print(f"Cracks at 2 px, {name}, {len(scores)} pictures: {sum(scores, Agreement())}")


def report_sound_walls(inspect: Inspect, data: Path) -> None:
    for colour, patterns in SOUND_WALLS.items():
        classes = Counter(
            brick.main_class
            for pattern in patterns
            for path in data.glob(pattern)
            for brick in _bricks(inspect(path))
        )
        flagged = 1 - classes["intact"] / classes.total()
        print(f"Flagged on sound {colour} walls: {flagged:.1%} of {classes.total()} bricks")


def report_verdicts(inspect: Inspect, data: Path) -> None:
    with TemporaryDirectory() as folder, Survey.create(Path(folder) / "scored.soffit") as survey:

        def verdicts(pattern: str) -> Counter[str]:
            inputs = [survey.add_input(path) for path in sorted(data.glob(pattern))]
            for each in inputs:
                survey.store_inspection(each.id, inspect(each.path), {})
            return Counter(quantify(survey.input_snapshot(each.id)).verdict for each in inputs)

        healthy, salted = (
            verdicts(f"evaluate-only/saltspot-brick/{name}/*") for name in ("healthy", "salt_damage")
        )
        print(f"Saltspot, healthy: {dict(healthy)}; salt damage: {dict(salted)}")
        damaged = salted.total() - salted["intact"] - salted["no_masonry"]
        for counted, right in (("efflorescence", salted["efflorescence"]), ("any damage", damaged)):
            score = (healthy["intact"] / healthy.total() + right / salted.total()) / 2
            print(f"  balanced accuracy, counting {counted} as salt damage: {score:.1%}")
        print(f"Sound walls: {dict(verdicts('evaluate-only/sound-walls/*'))}")
        print(f"Not walls: {dict(sum(map(verdicts, NOT_WALLS), Counter[str]()))}")


@click.command()
@click.option("--data", type=click.Path(exists=True, path_type=Path), required=True)
@click.option("--model", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--tuning", is_flag=True, help="Score the part of the training data that thresholds are chosen on."
)
@hardship_option
def main(data: Path, model: Path | None, tuning: bool, hardship: Hardship) -> None:
    @cache
    def inspect(path: Path) -> Inspection:
        with open_picture(path) as stored:
            rgb = hardship.on(stored.read(stored.box).rgb)
        with Picture.of_pixels(path, rgb) as picture:
            found = inspect_wall(Request(picture, model_path=model))
        return replace(
            found,
            findings=[replace(each, geometry=hardship.undone(each.geometry)) for each in found.findings],
        )

    marks = {
        data / name: its_marks
        for name, its_marks in read_marks("train-*.csv" if tuning else "check.csv").items()
    }
    report_bricks(
        inspect, {path: its_marks for path, its_marks in marks.items() if not tuning or is_tuning(path)}
    )
    for name in ("dais-cracks", "hairline-cracks"):
        paths = pictures_in(data / "wall" / name, "train" if tuning else "val")
        report_cracks(inspect, name, filter(is_tuning, paths) if tuning else paths)
    if not tuning:
        report_sound_walls(inspect, data)
        report_verdicts(inspect, data)


if __name__ == "__main__":
    main()
