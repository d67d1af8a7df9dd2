"""`soffit evaluate road --data FOLDER`: the figures of the shipped pipeline."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

import click
import numpy as np
from shapely import GeometryType

from inference.road.pipeline import inspect_road
from inference.scoring import Agreement, Mask, balanced_accuracy, mask_agreement, match_boxes
from inference.task import Request
from survey.box import Box
from survey.export.masks import burnt, masked_shape
from survey.export.shapes import simple_parts
from survey.imagery import Picture
from survey.legend import bundled_legend
from survey.quantities import Quantities, quantify
from survey.road.classes import LONGITUDINAL, POTHOLE, RAVELLING, TRANSVERSE
from survey.spatial import object_array
from survey.store import FindingTable, Input, InputSnapshot, Status
from survey.units import UnitSystem
from training.hardships import Hardship, hardship_option
from training.pictures import Bytes, read_mask, read_rgb
from training.published.cases import close_ups, crop, is_askew
from training.road.dataset import RDD_CLASSES, pictures, read_boxes
from training.scoring.doubt import queue_report

_CLOSE_UP_PX = 150
_IGNORED = 255
_LEGEND = bundled_legend("road")


@dataclass(frozen=True)
class Scorer:
    data: Path
    part: str
    model_path: Path | None
    hardship: Hardship = field(default_factory=Hardship)

    def inspected(self, rgb: Bytes) -> Quantities:
        with Picture.of_pixels(Path("photo"), self.hardship.on(rgb)) as picture:
            found = inspect_road(Request(picture, model_path=self.model_path))
        entry = Input(1, picture.path, "", picture.width, picture.height, Status.OK)
        findings = FindingTable.of(found.findings)
        return quantify(InputSnapshot(entry, findings, found.assessed, (), (), _LEGEND, UnitSystem.METRIC))

    def mask(self, path: Path, name: str) -> Mask:
        rgb = read_rgb(path)
        rows = [
            row
            for row in self.inspected(rgb).region_rows
            if _LEGEND[row.finding.main_class].mask_name == name
        ]
        shapes, _ = simple_parts(
            object_array(self.hardship.undone(masked_shape(row, _LEGEND)) for row in rows),
            GeometryType.POLYGON,
        )
        return (
            burnt(shapes, Box(0, 0, *rgb.shape[1::-1])) > 0 if len(shapes) else np.zeros(rgb.shape[:2], bool)
        )

    def cracks(self) -> Iterator[str]:
        paths = pictures(self.data, "cracksc", self.part)
        scores = (mask_agreement(self.mask(path, "crack"), read_mask(path) > 0, 2) for path in paths)
        yield f"Crack at 2 px, {len(paths)} pictures: {sum(scores, Agreement())}"

    def potholes(self) -> Iterator[str]:
        pooled = Agreement()
        for source, index in (("brazil-dnit", 2), ("stereo-potholes", 1)):
            paths, own = pictures(self.data, source, self.part), Agreement()
            for path in paths:
                true = read_mask(path)
                own += mask_agreement(self.mask(path, POTHOLE) & (true != _IGNORED), true == index)
            pooled += own
            yield f"Pothole IoU, {len(paths)} pictures of {source}: {own.iou:.3f}; {own}"
        yield f"Pothole IoU, pooled: {pooled.iou:.3f}"

    def findings(self) -> Iterator[str]:
        boxes, scores = read_boxes(self.data), dict[tuple[str, str], Agreement]()
        queue: list[tuple[float, bool]] = []
        for path in pictures(self.data, "rdd2022", self.part):
            rows = self.inspected(read_rgb(path)).region_rows
            given = [(RDD_CLASSES[kind], Box(*box)) for kind, box in boxes[path.stem] if kind in RDD_CLASSES]
            turned = [
                (TRANSVERSE if is_askew(*label) and label[0] == LONGITUDINAL else label[0], label[1])
                for label in given
            ]
            listed = [(row.finding.main_class, Box(*row.box).scaled(1 / self.hardship.zoom)) for row in rows]
            for row, (name, box) in zip(rows, listed, strict=True):
                is_labelled = any(kind == name and box.clipped(other).area for kind, other in turned)
                queue.append((row.finding.confidence, is_labelled))
            for reading, found, true in (
                ("as labelled", listed, given),
                ("wide D00 read as transverse", listed, turned),
            ):
                for name in RDD_CLASSES.values():
                    ours, theirs = ([box for kind, box in side if kind == name] for side in (found, true))
                    pairs = len(match_boxes(ours, theirs))
                    score = Agreement(len(ours), pairs, len(theirs), pairs)
                    for key in ((reading, "all"), (reading, name)):
                        scores[key] = scores.get(key, Agreement()) + score
        for (reading, name), score in scores.items():
            if name == "all" or reading == "as labelled":
                yield f"Findings at IoU 0.5, {reading}, {name}, {score.true} boxes: {score}"
        yield f"An error being a finding that touches no box of its class. {queue_report(queue)}"

    def close_ups(self) -> Iterator[str]:
        confusion = Counter((true, self.inspected(rgb).verdict) for true, rgb in self.cut_close_ups())
        yield f"Close-ups, {confusion.total()}: balanced accuracy {balanced_accuracy(confusion):.1%}"
        for name in sorted({true for true, _ in confusion}):
            verdicts = {found: count for (true, found), count in sorted(confusion.items()) if true == name}
            yield f"  {name}: {verdicts}"
        clear = Counter({found: count for (true, found), count in confusion.items() if true == "sound"})
        flagged = clear.total() - clear["sound"] - clear["no_road"]
        yield f"Clear windows flagged: {flagged} of {clear.total()}, {flagged / clear.total():.1%}"

    def cut_close_ups(self) -> Iterator[tuple[str, Bytes]]:
        for path, cases in groupby(close_ups(self.data, part=self.part), key=lambda case: case.picture):
            rgb = read_rgb(path)
            yield from ((case.label, crop(rgb, case.box, _CLOSE_UP_PX)) for case in cases)

    def ravelling(self) -> Iterator[str]:
        paths = pictures(self.data, "cracksc", self.part) + pictures(self.data, "rdd2022", self.part)
        flagged = sum(bool(self.mask(path, RAVELLING).any()) for path in paths)
        yield f"Pictures of cracksc and rdd2022 in which ravelling is found: {flagged} of {len(paths)}"

    def unseen(self) -> Iterator[str]:
        """Sources of which the model has seen no picture."""
        paths, score = sorted(self.data.glob("wall/mdmcs-concrete/*/images/*.jpg")), Agreement()
        for path in paths:
            true = (read_rgb(path.parents[1] / "masks" / f"{path.stem}.png") == (255, 0, 0)).all(axis=2)
            score += mask_agreement(self.mask(path, "crack"), true, 2)
        yield f"Crack at 2 px on concrete, {len(paths)} pictures: {score}"
        for folder in ("uavid", "sound-walls"):
            paths = sorted((self.data / "evaluate-only" / folder).rglob("*.jpg"))
            verdicts = Counter(self.inspected(read_rgb(path)).verdict for path in paths)
            yield f"Verdicts on {folder}: {dict(verdicts)}"


_FIGURES = ("close_ups", "cracks", "findings", "potholes", "ravelling", "unseen")


@click.command()
@click.argument("figures", nargs=-1, type=click.Choice(_FIGURES))
@click.option("--data", type=click.Path(exists=True, path_type=Path), required=True)
@click.option("--part", type=click.Choice(["val", "tune"]), default="val", help="Choose limits on tune only.")
@click.option("--model", type=click.Path(exists=True, path_type=Path), help="Instead of the bundled one.")
@hardship_option
def main(figures: tuple[str, ...], data: Path, part: str, model: Path | None, hardship: Hardship) -> None:
    scorer = Scorer(data, part, model, hardship)
    for figure in figures or _FIGURES:
        for line in getattr(scorer, figure)():
            click.echo(line)


if __name__ == "__main__":
    main()
