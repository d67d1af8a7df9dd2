"""`soffit evaluate published`: a published network, or the bundled model, on the comparison's cases."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from pathlib import Path

import click
import shapely

from inference.models.foreign import open_foreign
from inference.scoring import Agreement, balanced_accuracy, mask_agreement
from inference.task import Request
from inference.tasks import TASKS
from survey.errors import InputError
from survey.findings import Finding, Kind
from survey.imagery import open_picture
from survey.pooling import DamageIndex
from survey.scale import Scale
from training.buildings.evaluate import pictures_of
from training.pictures import read_mask, read_rgb
from training.published.cases import CASES, CLASSES, ENLARGEMENTS, Case, crop
from training.road.evaluate import Scorer
from training.scoring.masks import burnt

_CLOSE_UP_PX = 150
_read = lru_cache(1)(read_rgb)


def _findings(task: str, path: Path, model: Path | None = None, scale: Scale | None = None) -> list[Finding]:
    with open_picture(path) as picture:
        return TASKS[task].inspect(Request(picture, model_path=model, scale=scale)).findings


def _bricks(path: Path, cases: Sequence[Case]) -> Iterator[str]:
    """The marked boxes are judged as sliding windows are, so that both sides are given the bricks."""
    windows = [Finding(Kind.UNIT, shapely.box(*case.box), (), 0) for case in cases]
    return (window.main_class for window in DamageIndex(_findings("wall", path)).classify(windows))


def _close_ups(path: Path, cases: Sequence[Case]) -> Iterator[str]:
    scorer = Scorer(path, "val", None)
    return (scorer.inspected(crop(_read(path), case.box, _CLOSE_UP_PX)).verdict for case in cases)


def _drone_crops(path: Path, cases: Sequence[Case]) -> Iterator[str]:
    """An object on a quarter of the crop's middle; or else what covers half of the crop."""
    findings = _findings("drone", path)
    shapes = {
        name: shapely.union_all([one.geometry for one in findings if one.main_class == name])
        for name in CLASSES["drone"]
    }
    for case in cases:
        whole = shapely.box(*case.box)
        middle = shapely.affinity.scale(whole, *[1 / ENLARGEMENTS["drone"]] * 2)
        rules = (
            ("vehicle", middle, 0.25),
            ("stall", middle, 0.25),
            ("building", whole, 0.5),
            ("tree", whole, 0.5),
        )
        yield next(
            (name for name, part, share in rules if (shapes[name] & part).area > share * part.area), "other"
        )


_BUNDLED = {"wall": _bricks, "road": _close_ups, "drone": _drone_crops}


def _verdicts(task: str, cases: Sequence[Case], model: Path | None) -> list[str]:
    if model is None:
        by_picture = groupby(cases, lambda case: case.picture)
        return [name for path, own in by_picture for name in _BUNDLED[task](path, list(own))]
    if (network := open_foreign(model)) is None:
        raise InputError(model, "is one of Soffit's own models", "Leave it out to score the bundled one.")
    crops = (crop(_read(case.picture), case.box, network.description.size_px[0]) for case in cases)
    return [network.description.classes[network.classify([one]).argmax()] for one in crops]


def _score_classes(task: str, data: Path, model: Path | None) -> int:
    cases = list(CASES[task](data))
    confusion = Counter(zip((case.label for case in cases), _verdicts(task, cases, model), strict=True))
    right = sum(count for (true, found), count in confusion.items() if true == found)
    click.echo(
        f"{len(cases)} cases: accuracy {right / len(cases):.1%}, balanced {balanced_accuracy(confusion):.1%}"
    )
    for name, count in Counter(case.label for case in cases).items():
        found = sum(number for (_, verdict), number in confusion.items() if verdict == name)
        click.echo(
            f"  {name}, {count}: {Agreement(found, confusion[name, name], count, confusion[name, name])}"
        )
    return len(cases)


def _score_roofs(paths: Sequence[Path], model: Path | None) -> str:
    built, pixel_count = Agreement(), 0
    for path in paths:
        findings, true = _findings("buildings", path, model, Scale.typed(1)), read_mask(path) > 0
        built += mask_agreement(burnt((finding.geometry for finding in findings), true), true)
        pixel_count += true.size
    return (
        f"accuracy {built.accuracy(pixel_count):.3f}, mean IoU {built.mean_iou(pixel_count):.3f}, "
        f"building IoU {built.iou:.3f}"
    )


@click.command()
@click.argument("task", type=click.Choice([*CASES, "buildings"]))
@click.option("--data", type=click.Path(exists=True, path_type=Path), required=True, help="The open sets.")
@click.option("--model", type=click.Path(exists=True, path_type=Path), help="Instead of the bundled one.")
@click.option("--pictures", type=click.IntRange(1), help="For buildings: only the first so many.")
def main(task: str, data: Path, model: Path | None, pictures: int | None) -> None:
    """Score a published network, or the bundled model, on the cases of their comparison."""
    start_s = time.process_time()
    if task in CASES:
        count = _score_classes(task, data, model)
    else:
        count = len(paths := pictures_of(data, "massachusetts", tuning=False)[:pictures])
        click.echo(f"{count} pictures: {_score_roofs(paths, model)}")
    click.echo(f"{(time.process_time() - start_s) / count * 1000:.0f} ms of CPU a case")
