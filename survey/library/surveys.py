"""Reviewed findings into the library. What nobody has judged stays out."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from math import sqrt

import shapely

from survey.box import Box
from survey.errors import InputError
from survey.findings import Finding, Kind, State
from survey.imagery import Picture, open_picture
from survey.library.library import Library, Outcome
from survey.library.records import Example, Mark
from survey.progress import Progress
from survey.spatial import polygonal
from survey.store import Input, InputSnapshot, Snapshot, Whereabouts
from survey.store.sources import whereabouts
from survey.video.reader import frame_picture

_WHOLE_PIXELS = 30e6  # Of a larger picture, only the tiles with reviewed findings are kept.
_TILE_PX = 2048


def add_survey(library: Library, snapshot: Snapshot, progress: Progress | None = None) -> Counter[Outcome]:
    outcomes: Counter[Outcome] = Counter()
    progress = progress or Progress()
    for done, entry in enumerate(snapshot.inputs):
        step = progress.part(done / len(snapshot.inputs), (done + 1) / len(snapshot.inputs))
        for time_s, marks in _reviewed(snapshot.task, snapshot.load(entry.id)).items():
            with _picture(entry, time_s) as picture:
                outcomes.update(map(library.add, _examples(entry, picture, marks, step)))
    return outcomes


def _reviewed(task: str, shown: InputSnapshot) -> dict[float | None, list[Mark]]:
    """By the time of the frame, which is None for a picture."""
    excluded = shapely.union_all([area.geometry for area in shown.exclusions])
    marks: dict[float | None, list[Mark]] = defaultdict(list)
    for finding in shown.findings.values():
        names = _verdict(finding, shown.legend.undamaged)
        if names and not excluded.contains(finding.geometry.centroid):
            time_s = finding.attributes.get("best_s")
            marks[None if time_s is None else float(time_s)] += [
                Mark(f"{task}/{name}", finding.geometry, finding.kind is Kind.UNIT) for name in names
            ]
    return marks


def _verdict(finding: Finding, undamaged: str) -> tuple[str, ...]:
    """A false alarm teaches what is sound. A rejected brick was no brick, and says nothing of a class."""
    if finding.state is State.REJECTED:
        return (undamaged,) if finding.kind is Kind.REGION and finding.predicted else ()
    return () if finding.state is State.UNREVIEWED else finding.classes


def _picture(entry: Input, time_s: float | None) -> Picture:
    if whereabouts(entry) is not Whereabouts.FOUND:
        raise InputError(entry.path, "is missing, or changed since its review", "Relink it in the survey.")
    return open_picture(entry.path) if time_s is None else frame_picture(entry.path, time_s)


def _examples(entry: Input, picture: Picture, marks: list[Mark], progress: Progress) -> Iterator[Example]:
    tiles = [picture.box] if picture.box.area <= _WHOLE_PIXELS else list(picture.box.tiles(_TILE_PX))
    tree = shapely.STRtree([mark.geometry for mark in marks])
    size_m = sqrt(entry.scale.metres_per_pixel[0] * entry.scale.metres_per_pixel[1]) if entry.scale else None
    for done, tile in enumerate(tiles):
        progress.report(done / len(tiles))
        near = (marks[index] for index in sorted(tree.query(shapely.box(*tile))))
        seen = tile.grown(_TILE_PX // 8).clipped(picture.box)  # So that bricks on a seam are whole.
        if own := [cut for mark in near if (cut := _cut(mark, tile, seen))]:
            yield Example(picture.read(seen).on_white(), own, entry.fingerprint, entry.name, size_m)


def _cut(mark: Mark, tile: Box, seen: Box) -> Mark | None:
    shape = mark.shape_in(tile)
    x, y = shape.centroid.coords[0]
    if mark.is_unit and not (tile.x0 <= x < tile.x1 and tile.y0 <= y < tile.y1):
        return None
    shape = polygonal(shape.intersection(shapely.box(*(seen if mark.is_unit else tile))))
    return replace(mark, geometry=shapely.transform(shape, lambda xy: xy - seen[:2])) if shape.area else None
