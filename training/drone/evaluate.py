"""`soffit evaluate drone --data FOLDER`: the model card's figures, by the shipped pipeline."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from inference.drone.pipeline import inspect_drone
from inference.scoring import Agreement, mask_agreement, match_boxes
from inference.task import Request
from survey.findings import Finding
from survey.video.reader import open_input
from training.drone.sets import pictures, read_boxes
from training.drone.simulation import fly_over
from training.pictures import read_mask, read_rgb
from training.scoring.masks import burnt

_IGNORED = 255
_MASK_SETS: Mapping[str, Mapping[str, int]] = {
    "drone/dronedeploy": {"building": 0, "tree": 2},
    "drone/trees-bonn": {"tree": 1},
    "drone/aeroscapes": {"road": 10, "person": 1},
}
_OBLIQUE = {"building": 1, "tree": 3, "road": 2, "vehicle": 5}
_BOX_SETS = {"drone/cars-minsk": "vehicle", "drone/stalls": "stall"}


@dataclass(frozen=True)
class Scorer:
    model_path: Path | None

    @cache  # noqa: B019 - one scorer lasts as long as the program.
    def findings(self, path: Path) -> list[Finding]:
        with open_input(path) as picture:
            return inspect_drone(Request(picture, model_path=self.model_path)).findings

    def shapes(self, path: Path, class_name: str) -> list:
        return [finding.geometry for finding in self.findings(path) if finding.main_class == class_name]

    def masks(self, title: str, class_name: str, indexes: Mapping[Path, int]) -> None:
        total, pixels = Agreement(), 0
        for path, index in indexes.items():
            truth = read_mask(path)
            found = burnt(self.shapes(path, class_name), truth)
            total += mask_agreement(found & (truth != _IGNORED), truth == index)
            pixels += int((truth != _IGNORED).sum())
        click.echo(
            f"{title}, {class_name}, {len(indexes)} pictures: "
            f"IoU {total.iou:.3f}, accuracy {total.accuracy(pixels):.1%}, {total}"
        )

    def boxes(self, folder: Path, class_name: str, paths: Sequence[Path]) -> None:
        truths, total = read_boxes(folder), Agreement()
        for path in paths:
            found = [shape.bounds for shape in self.shapes(path, class_name)]
            matched = len(match_boxes(found, truths[path]))
            total += Agreement(len(found), matched, len(truths[path]), matched)
        click.echo(f"{folder.name}, {class_name}, {total.true} boxes in {len(paths)} pictures: {total}")

    def flight(self, path: Path) -> None:
        with TemporaryDirectory() as folder:
            fly_over(read_rgb(path), video := Path(folder, "flight.mp4"))
            flown, whole = (
                Counter(found.main_class for found in self.findings(one)) for one in (video, path)
            )
        by_class = ", ".join(f"{name} {flown[name]}/{whole[name]}" for name in sorted(whole | flown))
        difference = flown.total() / whole.total() - 1
        click.echo(
            f"{path.name}, flown/whole: {flown.total()}/{whole.total()} ({difference:+.0%}); {by_class}"
        )


@click.command()
@click.option("--data", type=click.Path(exists=True, path_type=Path), required=True)
@click.option("--model", type=click.Path(exists=True, path_type=Path))
@click.option("--part", type=click.Choice(["val", "tuning"]), default="val")
@click.option("--flights/--no-flights", default=True)
def main(data: Path, model: Path | None, part: str, flights: bool) -> None:
    scorer = Scorer(model)
    trees: dict[Path, int] = {}
    for name, classes in _MASK_SETS.items():
        for class_name, index in classes.items():
            if indexes := dict.fromkeys(pictures(data, name, part), index):
                scorer.masks(name, class_name, indexes)
                trees |= indexes if class_name == "tree" else {}
    scorer.masks("both tree sets", "tree", trees)
    for name, class_name in _BOX_SETS.items():
        scorer.boxes(data / name, class_name, pictures(data, name, part))
    if part == "val":
        oblique = sorted(data.glob("evaluate-only/uavid/images/*.jpg"))
        for class_name, index in _OBLIQUE.items():
            scorer.masks("uavid", class_name, dict.fromkeys(oblique, index))
    if flights and part == "val":
        for path in pictures(data, "buildings/banepa", part) + pictures(data, "buildings/kampala", part):
            scorer.flight(path)


if __name__ == "__main__":
    main()
