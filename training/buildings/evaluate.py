"""`soffit evaluate buildings --data FOLDER`: score the model through the shipped pipeline."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click
import numpy as np
import shapely

from inference.buildings.dates import Dates, compare_dates
from inference.buildings.pipeline import inspect_buildings
from inference.scoring import Agreement, mask_agreement
from inference.task import Request
from survey.buildings.drafting import fits_poorly, raw_outline
from survey.buildings.register import read_register
from survey.findings import Finding
from survey.imagery import open_picture
from survey.imagery.coordinates import from_map, reprojection
from survey.progress import Progress
from survey.scale import Scale
from survey.spatial import matching_pairs, object_array
from training.buildings.split import is_for_tuning
from training.masks import grown
from training.pictures import pictures_in, read_ignored, read_mask
from training.scoring.masks import burnt

METRES_PER_PIXEL = {"massachusetts": 1.0, "banepa": 0.13, "kampala": 0.075}
_LEVIR_METRES_PER_PIXEL = 0.5


def pictures_of(data: Path, name: str, tuning: bool) -> list[Path]:
    paths = pictures_in(data / "buildings" / name, "train" if tuning else "val")
    return [path for path in paths if not tuning or is_for_tuning(path)]


def buildings_in(path: Path, size_m: float, settings: Mapping[str, Any], model: Path | None) -> list[Finding]:
    with open_picture(path) as picture:
        return inspect_buildings(Request(picture, settings, model, scale=Scale.typed(size_m))).findings


def report_outlines(name: str, found: Mapping[Path, list[Finding]]) -> None:
    squared, raw, pixel_count = Agreement(), Agreement(), 0
    for path, findings in found.items():
        true = read_mask(path) > 0
        pixel_count += true.size
        squared += mask_agreement(burnt((finding.geometry for finding in findings), true), true)
        raw += mask_agreement(burnt(map(raw_outline, findings), true), true)
    every = [finding for findings in found.values() for finding in findings]
    corners = sum(shapely.get_num_coordinates(finding.geometry) - 1 for finding in every) / max(len(every), 1)
    print(
        f"{name}, {len(found)} pictures: building IoU {squared.iou:.3f} (raw outlines {raw.iou:.3f}),",
        f"mean IoU {squared.mean_iou(pixel_count):.3f}, accuracy {squared.accuracy(pixel_count):.3f},",
        f"{squared};",
        f"{len(every)} outlines of {corners:.1f} corners, {sum(map(fits_poorly, every))} flagged",
    )


def report_register(folder: Path, model: Path | None) -> None:
    """Against true polygons, which also tell whether touching buildings are parted."""
    register = read_register(next(folder.glob("*.geojson")))
    with open_picture(next(folder.glob("*.tif"))) as picture:
        found = [one.geometry for one in inspect_buildings(Request(picture, model_path=model)).findings]
        own, frame = picture.georeference, np.empty((picture.height, picture.width), bool)
    assert own is not None
    project = reprojection(register.crs_wkt, own.crs_wkt)
    true = shapely.transform(register.shapes, lambda points: from_map(own, project(points)))
    true = shapely.intersection(true, shapely.box(*picture.box))
    true = true[shapely.area(true) > 0]
    matched = len(matching_pairs(object_array(found), true)[0])
    iou = mask_agreement(burnt(found, frame), burnt(true, frame)).iou
    print(
        f"{folder.name}, {len(true)} polygons: IoU {iou:.3f};",
        f"one by one at IoU 0.5, {Agreement(len(found), matched, len(true), matched)}",
    )


def report_open_ground(data: Path, model: Path | None) -> None:
    """Dubai's outlines are loose, so only what lies 10 px or more from any is counted."""
    marked = total = 0
    paths = pictures_of(data, "dubai", tuning=False)
    for path in paths:
        is_open = ~grown((read_mask(path) > 0) | read_ignored(path), 21)
        roofs = burnt((one.geometry for one in buildings_in(path, 0.5, {}, model)), is_open)
        marked += (roofs & is_open).sum()
        total += is_open.sum()
    print(f"dubai, {len(paths)} pictures: {marked / total:.2%} of the open ground is taken for roofs")


def report_changes(data: Path, model: Path | None) -> None:
    scores = []
    folder = data / "evaluate-only" / "levir-change" / "images"
    for before in sorted(folder.glob("*_A.jpg")):
        stem = before.stem.removesuffix("_A")
        scale = Scale.typed(_LEVIR_METRES_PER_PIXEL)
        comparison = compare_dates(
            Dates(before, folder / f"{stem}_B.jpg", scale, model_path=model), Progress()
        )
        comparison.close()
        true = read_mask(folder / f"{stem}.jpg") > 0
        changed = (comparison.reference.to_pixels(change.changed) for change in comparison.changes)
        scores.append(mask_agreement(burnt(changed, true), true))
    print(f"levir-change, {len(scores)} pairs, per pixel: {sum(scores, Agreement())}")


@click.command()
@click.option("--data", type=click.Path(exists=True, path_type=Path), required=True)
@click.option("--model", type=click.Path(exists=True, path_type=Path))
@click.option("--tuning", is_flag=True, help="Score the part of `train` that options are chosen on.")
@click.option("--refine-edges", is_flag=True)
def main(data: Path, model: Path | None, tuning: bool, **settings: Any) -> None:
    for name, size_m in METRES_PER_PIXEL.items():
        if paths := pictures_of(data, name, tuning):
            report_outlines(name, {path: buildings_in(path, size_m, settings, model) for path in paths})
    if not tuning:
        report_changes(data, model)
        report_open_ground(data, model)
        for folder in sorted((data / "buildings" / "georeferenced").iterdir()):
            report_register(folder, model)


if __name__ == "__main__":
    main()
