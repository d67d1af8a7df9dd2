"""A drone photo or orthophoto of any size, tile by tile."""

from collections import defaultdict
from dataclasses import replace
from functools import partial
from math import sqrt

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from inference.drone.channels import PLANE_NAMES, Channel
from inference.drone.masks import LEAST_AREAS_PX, THRESHOLD, class_masks, is_on_road, is_sure_enough
from inference.drone.watching import drone_model
from inference.outlines import Piece, joined, trace
from inference.runtime import Model, Planes
from inference.task import Request
from inference.tiling import View, in_parallel, nearest_first, predict, predict_at
from survey.box import Box
from survey.findings import Finding, Inspection, Kind
from survey.flight.photo import photo_pose
from survey.flight.placing import placed, placed_on_map
from survey.imagery import Picture

_TILE_PX, _MARGIN_PX = 1024, 96
_WIDE = {Channel.BUILDING, Channel.ROAD}
_OTHER_LOOKS = {1.5: set(Channel) - _WIDE, 0.5: _WIDE, 0.25: {Channel.ROAD}}  # By zoom.
_BEST_METRES_PER_PIXEL = 0.1
_PHOTO_PX = 1600 * 1200  # A photo's pixels are far finer than those the model learnt from.
_LARGEST_PHOTO_PX = 110e6  # Beyond this it is a mosaic of many.
Found = tuple[dict[Channel, list[Piece]], list[BaseGeometry]]  # And the stalls among them that are on a road.


def inspect_still(request: Request) -> Inspection:
    model, picture = drone_model(request.model_path), request.picture
    view = View(picture, working_zoom(request))
    boxes = nearest_first(view.box.tiles(_TILE_PX), request.focus and request.focus.scaled(view.zoom))
    pieces: dict[Channel, list[Piece]] = defaultdict(list)
    on_road: list[BaseGeometry] = []
    for found, stalls in in_parallel(partial(_in_tile, model, view), boxes, request.progress):
        on_road += stalls
        for channel, own in found.items():
            pieces[channel] += own
        if request.on_partial:
            request.on_partial(_findings(found, view))
    findings = _findings({channel: joined(pieces[channel]) for channel in sorted(pieces)}, view)
    return Inspection(_described(findings, on_road, picture), _valid_area(picture), model.identity)


def working_zoom(request: Request) -> float:
    if scale := request.scale or request.picture.scale:
        return min(1.5, float(np.mean(scale.metres_per_pixel)) / _BEST_METRES_PER_PIXEL)
    area_px = request.picture.box.area
    return min(1, sqrt(_PHOTO_PX / area_px)) if area_px <= _LARGEST_PHOTO_PX else 0.5


def _planes(model: Model, view: View, box: Box) -> Planes:
    """Looks from further off see more of a wide roof or road, and a nearer one more of small things.

    The root mean square lets the look whose scale suits a thing outvote those that miss it.
    """
    squares, looks = predict(model, view, box, _MARGIN_PX) ** 2, np.ones(len(Channel), np.float32)
    for zoom, channels in _OTHER_LOOKS.items():
        others = predict_at(zoom, model, view, box, _MARGIN_PX, channels)
        for channel, plane in zip(channels, others, strict=True):
            squares[channel] += plane**2
            looks[channel] += 1
    squares /= looks[:, None, None]
    return np.sqrt(squares, out=squares)


def _in_tile(model: Model, view: View, box: Box) -> Found:
    planes = _planes(model, view, box)
    found = {}
    for channel, mask in class_masks(planes).items():
        pieces = trace(planes[channel] * mask, THRESHOLD, box, view.zoom)
        found[channel] = [
            piece for piece in pieces if piece.on_seam or _is_large_enough(piece, channel, view)
        ]
    stalls = [piece.shape for piece in found[Channel.STALL]]
    in_tile = [tuple(np.multiply(shape.bounds, view.zoom) - box[:2] * 2) for shape in stalls]
    return found, [shape for shape, own in zip(stalls, in_tile, strict=True) if is_on_road(planes, own)]


def _is_large_enough(piece: Piece, channel: Channel, view: View) -> bool:
    return bool(piece.shape.area * view.zoom**2 >= LEAST_AREAS_PX[channel])


def _findings(pieces: dict[Channel, list[Piece]], view: View) -> list[Finding]:
    return [
        Finding(Kind.REGION, piece.shape, (PLANE_NAMES[channel],), piece.confidence)
        for channel, own in pieces.items()
        for piece in own
        if _is_large_enough(piece, channel, view) and is_sure_enough(channel, piece.confidence)
    ]


def _described(findings: list[Finding], on_road: list[BaseGeometry], picture: Picture) -> list[Finding]:
    shapes = [finding.geometry for finding in findings]
    if picture.georeference and picture.georeference.is_on_earth:
        places = placed_on_map(shapes, picture.georeference)
    else:
        pose = photo_pose(picture)
        places = [placed(shape, pose, picture.width, picture.height) for shape in shapes]
    middles = shapely.STRtree(shapely.point_on_surface(np.array(on_road, object)))
    described = []
    for finding, place in zip(findings, places, strict=True):
        if finding.predicted == (PLANE_NAMES[Channel.STALL],):
            place = {"on_road": "yes" if len(middles.query(finding.geometry, "contains")) else "no", **place}
        described.append(replace(finding, attributes=place))
    return described


def _valid_area(picture: Picture) -> BaseGeometry:
    whole = shapely.box(*picture.box)
    if not picture.is_masked:
        return whole
    level = picture.level_for(sqrt(picture.box.area / _PHOTO_PX))
    if (valid := picture.read(box := picture.box_at(level), level).valid) is None:
        return whole
    parts = trace(valid.astype(np.float32), THRESHOLD, box, 0.5**level)
    return whole.intersection(shapely.union_all([part.shape for part in parts]))
