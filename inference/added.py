"""Classes that a model gained in fine-tuning. They are its last output, which the pipelines never read."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from inference.buildings.ground import GroundView
from inference.drone.stills import working_zoom as drone_zoom
from inference.outlines import Piece, joined, trace
from inference.road.planes import working_view
from inference.runtime import Model, load_model
from inference.task import Request
from inference.tiling import View, in_parallel, predict
from inference.wall.cracks import crack_zoom
from inference.wall.size import brick_height_px, working_zoom
from survey.box import Box
from survey.findings import Finding, Inspection, Kind
from survey.legend import bundled_legend
from survey.spatial import object_array, polygonal, subdivided
from survey.video.reader import is_video

ADDED_CLASSES, ADDED_OUTPUT = "added_classes", "added"  # A key of the metadata, and the output's name.
_LEAST_AREA_PX = 100  # At the working zoom.
_LEAST_SHARE = 0.4  # Of a brick's face.


def _wall_zooms(request: Request, model: Model, bricks: Sequence[BaseGeometry]) -> list[float]:
    picture = request.picture
    if bricks:
        bounds = shapely.bounds(bricks)
        height_px = float(np.median(bounds[:, 3] - bounds[:, 1]))
    else:
        height_px = min(brick_height_px(model, picture, request.progress) or picture.height, picture.height)
    zoom = working_zoom(picture, height_px)
    return [zoom, max(zoom, crack_zoom(height_px))]


# The zooms at which each pipeline shows a picture to its model, the main one first.
WORKING_ZOOMS: Mapping[str, Callable[[Request, Model, Sequence[BaseGeometry]], list[float]]] = {
    "wall": _wall_zooms,
    "road": lambda request, *_: [working_view(request.picture, request.scale).zoom],
    "buildings": lambda request, *_: [
        GroundView.of(request.picture, request.scale).zoom if request.scale else 1
    ],
    "drone": lambda request, *_: [drone_zoom(request)],
}


class _AddedPlanes(Model):
    _planes_output = -1

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.planes = self.metadata[ADDED_CLASSES]

    def __reduce__(self) -> tuple:
        return _added_planes, (self.path, self.identity["sha256"])


@lru_cache(maxsize=2)
def _added_planes(path: Path, _sha256: str) -> Model:
    return _AddedPlanes(path)


def with_added_classes(request: Request, inspection: Inspection) -> Inspection:
    """Their regions come from a second look at the picture, and class the bricks that they cover."""
    path, picture = request.model_path, request.picture
    if not path or is_video(picture.path) or inspection.assessed.is_empty:
        return inspection
    if not (own := load_model("", path)).metadata.get(ADDED_CLASSES):
        return inspection
    task, model = own.metadata["task"], _added_planes(path, own.identity["sha256"])
    units = [each for each in inspection.findings if each.kind is Kind.UNIT]
    request = replace(request, scale=request.scale or picture.scale)
    view = View(picture, WORKING_ZOOMS[task](request, own, [unit.geometry for unit in units])[0])

    def pieces_in(tile: Box) -> list[list[Piece]]:
        return [trace(plane, 0.5, tile, view.zoom) for plane in predict(model, view, tile, 32)]

    tiles = list(in_parallel(pieces_in, list(view.box.tiles(768)), request.progress.part(0.98, 1)))
    frame = shapely.box(*picture.box)
    shapely.prepare(inspection.assessed)
    regions = [
        Finding(
            Kind.REGION, polygonal(piece.shape.simplify(0.9 / view.zoom) & frame), (name,), piece.confidence
        )
        for name, *by_tile in zip(model.planes, *tiles, strict=True)
        for piece in joined([piece for own_pieces in by_tile for piece in own_pieces])
        if piece.shape.area * view.zoom**2 >= _LEAST_AREA_PX and inspection.assessed.intersects(piece.shape)
    ]
    others = [each for each in inspection.findings if each.kind is not Kind.UNIT]
    classed = _classed(units, regions, bundled_legend(task).undamaged)
    return replace(inspection, findings=[*classed, *others, *regions])


def _classed(units: list[Finding], regions: Sequence[Finding], undamaged: str) -> list[Finding]:
    """Damage that the pipeline found stays a brick's main class."""
    parts = [(region, part) for region in regions for part in subdivided(region.geometry)]
    faces, shapes = object_array(unit.geometry for unit in units), object_array(part for _, part in parts)
    rows, columns = shapely.STRtree(shapes).query(faces, predicate="intersects")
    covered = shapely.area(shapely.intersection(faces[rows], shapes[columns])) / shapely.area(faces[rows])
    shares: dict[tuple[int, str], float] = defaultdict(float)
    for row, column, share in zip(rows.tolist(), columns.tolist(), covered.tolist(), strict=True):
        shares[row, parts[column][0].main_class] += share
    for (row, name), share in sorted(shares.items(), key=lambda item: -item[1]):
        if share >= _LEAST_SHARE and units[row].predicted == (undamaged,):
            sure = round(0.5 + 0.49 * (share - _LEAST_SHARE) / (1 - _LEAST_SHARE), 3)
            scores = {other: round(score * (1 - sure), 3) for other, score in units[row].scores.items()}
            units[row] = replace(units[row], predicted=(name,), confidence=sure, scores=scores | {name: sure})
        elif share >= _LEAST_SHARE:
            units[row] = replace(units[row], predicted=(*units[row].predicted, name))
    return units
