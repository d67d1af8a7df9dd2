"""Another tool's segmenter or detector, tiled over a picture of any size."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from inference.framing import within
from inference.models import dense_crf
from inference.models.description import Role
from inference.models.detections import Detection
from inference.models.foreign import Foreign, Pixels
from inference.outlines import Piece, groups, joined, trace
from inference.task import Request
from inference.tiling import View, in_parallel, nearest_first
from survey.box import Box

_PADDING = (114, 114, 114)
_LEAST_PIXELS = 9  # Of a region, as the model sees it.
_MOST_TILES_OVERVIEWED = 8  # Along the longer side.
_EDGE_PX = 3
_SAME_IOU = 0.3


class _Sighting(NamedTuple):
    detection: Detection  # In the picture's pixels.
    zoom: float
    tile: Box  # That it was seen in, at that zoom.
    is_cut: bool  # By an edge of the tile that is not the picture's.

    @property
    def seen(self) -> BaseGeometry:
        return shapely.box(*np.divide(self.tile, self.zoom))

    def rivals(self, other: "_Sighting") -> bool:
        is_same_look = (self.zoom, self.tile) == (other.zoom, other.tile)
        return not is_same_look and self.detection.class_index == other.detection.class_index


def find_regions(model: Foreign, request: Request, wanted: Sequence[int]) -> list[Detection]:
    """Of the classes with these indexes."""
    picture, described = request.picture, model.description
    scale = request.scale or picture.scale
    if described.metres_per_pixel and scale:
        zoom = min(max(float(np.mean(scale.metres_per_pixel)) / described.metres_per_pixel, 1 / 64), 4)
        views = [View(picture, zoom)]
    elif described.kind is Role.DETECTOR:
        # Detectors learn from whole photos, so they get the whole picture as well as its tiles.
        fitted = float(min(np.divide(described.size_px, picture.box[2:]))) * (1 - 1e-9)
        views = [View(picture, 1)] * (fitted < 0.75)
        views += [View(picture, fitted)] * (fitted * _MOST_TILES_OVERVIEWED >= 1)
    else:
        views = [View(picture, 1)]
    find = _detected if described.kind is Role.DETECTOR else _segmented
    return find(model, views, request, wanted)


def _tiles(model: Foreign, view: View, request: Request) -> list[tuple[View, Box, Box]]:
    """Boxes that cover the view, each with the larger one, inside the view, that the model sees for it."""
    size, whole = np.array(model.description.size_px), np.array(view.box[2:])
    if (whole <= size).all():
        return [(view, view.box, view.box)]
    margin_px = int(size.min() * model.description.overlap / 2)
    focus = request.focus.scaled(view.zoom) if request.focus else None
    tiles = []
    for box in nearest_first(view.box.tiles(int(size.min()) - 2 * margin_px), focus):
        start = np.clip(np.subtract(box[:2], margin_px), 0, np.maximum(whole - size, 0))
        tiles.append((view, box, Box(*start.tolist(), *np.minimum(start + size, whole).tolist())))
    return tiles


def _padded(rgb: Pixels, size_px: tuple[int, int], border: int) -> np.ndarray:
    right, below = size_px[0] - rgb.shape[1], size_px[1] - rgb.shape[0]
    return cv2.copyMakeBorder(rgb, 0, below, 0, right, border, value=_PADDING)


def _segmented(model: Foreign, views: list[View], request: Request, wanted: Sequence[int]) -> list[Detection]:
    described = model.description
    threshold = described.threshold or (0.5 if len(described.classes) == 1 else 0)

    def in_tile(tile: tuple[View, Box, Box]) -> dict[int, list[Piece]]:
        view, box, seen = tile
        rgb, valid = view.read(seen)
        rgb = _padded(rgb, described.size_px, cv2.BORDER_REFLECT)
        inner = box.slices_in(seen)
        planes = model.segment(rgb)
        planes = dense_crf.refined(planes, rgb) if model.metadata.get(dense_crf.KEY) == "true" else planes
        planes = planes[:, inner[0], inner[1]]
        winners = np.where(True if valid is None else valid[inner], planes.argmax(axis=0), -1)
        return {
            index: trace(planes[index] * (winners == index), threshold, box, view.zoom) for index in wanted
        }

    pieces: dict[int, list[Piece]] = defaultdict(list)
    for found in in_parallel(in_tile, _tiles(model, views[0], request), request.progress):
        for index, own in found.items():
            pieces[index] += own
    return [
        Detection(piece.shape, piece.confidence, index, is_box=False)
        for index in wanted
        for piece in joined(pieces[index])
        if piece.shape.area * views[0].zoom ** 2 >= _LEAST_PIXELS
    ]


def _detected(model: Foreign, views: list[View], request: Request, wanted: Sequence[int]) -> list[Detection]:
    tiles = {(view.zoom, seen): view for one in views for view, _, seen in _tiles(model, one, request)}
    looks = in_parallel(
        lambda look: list(_sightings(model, tiles[look], look[1])), list(tiles), request.progress
    )
    return _merged([one for sightings in looks for one in sightings if one.detection.class_index in wanted])


def _sightings(model: Foreign, view: View, seen: Box, splits: int = 0) -> Iterator[_Sighting]:
    rgb, valid = view.read(seen)
    if valid is not None and not valid.any():
        return
    found, is_capped = model.detect(_padded(rgb, model.description.size_px, cv2.BORDER_CONSTANT))
    if is_capped and splits < 2:
        side_px = -(-max(seen.width, seen.height) // 2)
        for part in seen.tiles(side_px):
            yield from _sightings(model, view, part.grown(side_px // 8).clipped(seen), splits + 1)
        return
    inner = np.where(np.equal(seen, view.box), (-np.inf, -np.inf, np.inf, np.inf), seen.grown(-_EDGE_PX))
    for detection in found:
        shape = within(shapely.transform(detection.shape, lambda points: points + seen[:2]), seen)
        if shape.area:
            is_cut = bool((shape.bounds[:2] < inner[:2]).any() or (shape.bounds[2:] > inner[2:]).any())
            shape = shapely.transform(shape, lambda points: points / view.zoom)
            yield _Sighting(detection._replace(shape=shape), view.zoom, seen, is_cut)


def _merged(sightings: list[_Sighting]) -> list[Detection]:
    """A thing seen in several tiles counts once. One that no tile held whole is joined from its parts."""
    sightings.sort(key=lambda one: (one.is_cut, -one.zoom, -one.detection.confidence))
    shapes: list[BaseGeometry] = [one.detection.shape for one in sightings]
    tree, dropped, parts = shapely.STRtree(shapes), set(), []
    for row, one in enumerate(sightings):
        for earlier in tree.query(shapes[row], predicate="intersects").tolist():
            other = sightings[earlier]
            if earlier >= row or earlier in dropped or not one.rivals(other):
                continue
            if other.is_cut:
                both = one.seen & other.seen
                if _iou(shapes[row] & both, shapes[earlier] & both) > _SAME_IOU:
                    parts.append((row, earlier))
            elif _repeats(shapes[row], shapes[earlier]):
                dropped.add(row)
    merged = []
    for group in groups(len(sightings), np.array(parts, np.intp).reshape(-1, 2).T):
        if kept := [row for row in group if row not in dropped]:
            whole, first = shapely.union_all([shapes[row] for row in kept]), sightings[kept[0]].detection
            merged.append(
                first._replace(shape=whole.minimum_rotated_rectangle if first.is_box and kept[1:] else whole)
            )
    return merged


def _repeats(shape: BaseGeometry, whole: BaseGeometry) -> bool:
    return (shape & whole).area > 0.5 * shape.area or _iou(shape, whole) > _SAME_IOU


def _iou(first: BaseGeometry, second: BaseGeometry) -> float:
    shared = first.intersection(second).area
    return shared / max(first.area + second.area - shared, 1e-9)
