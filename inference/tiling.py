"""The one tiler: a picture at any zoom, a model run on part of it, and many parts at once."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from math import ceil, floor, hypot, log2
from typing import Any, NamedTuple, TypeVar

import cv2
import numpy as np

from inference.runtime import STRIDE_PX, WORKERS, Model, Planes
from survey.box import Box
from survey.imagery import Patch, Picture
from survey.progress import Progress
from survey.threads import on_threads

Job = TypeVar("Job")
Result = TypeVar("Result")
Spread = Callable[[Callable[[Any], Any], Sequence[Any], Progress], Iterator[Any]]
_spread: ContextVar[Spread | None] = ContextVar("spread", default=None)


@dataclass(frozen=True)
class View:
    """A picture resampled by `zoom`: above 1 it is enlarged."""

    picture: Picture
    zoom: float

    @property
    def box(self) -> Box:
        return Box(0, 0, ceil(self.picture.width * self.zoom), ceil(self.picture.height * self.zoom))

    def read(self, box: Box) -> Patch:
        level = max(0, floor(-log2(self.zoom)))
        rest = self.zoom * 2**level
        if rest == 1:
            return self.picture.read(box, level)
        source = box.scaled(1 / rest).grown(2).clipped(self.picture.box_at(level))
        patch = self.picture.read(source, level)
        x, y = ((edge + 0.5) * rest - 0.5 - start for edge, start in zip(source[:2], box[:2], strict=True))
        matrix = np.array([[rest, 0, x], [0, rest, y]])

        def resampled(plane: np.ndarray, flags: int) -> np.ndarray:
            return cv2.warpAffine(
                plane, matrix, (box.width, box.height), flags=flags, borderMode=cv2.BORDER_REPLICATE
            )

        valid = None if patch.valid is None else resampled(patch.valid.view(np.uint8), cv2.INTER_NEAREST) > 0
        return Patch(resampled(patch.rgb, cv2.INTER_CUBIC if rest > 1 else cv2.INTER_LINEAR), valid)


class Look(NamedTuple):
    """What a model saw of a view, and its inner maps."""

    box: Box
    rgb: np.ndarray
    maps: Planes
    valid: np.ndarray | None = None


def predict(
    model: Model, view: View, box: Box, margin_px: int, on_look: Callable[[Look], object] | None = None
) -> Planes:
    """The model's planes for the box, a value per pixel of the view, and zero where the picture has no data.

    The model also sees a margin, and always on the same grid of strides, so that results do not depend on
    where boxes begin and end.
    """
    seen = box.grown(margin_px).scaled(1 / STRIDE_PX).scaled(STRIDE_PX).clipped(view.box)
    rgb, valid = view.read(seen)
    if valid is not None and not valid.any():
        return np.zeros((len(model.planes), box.height, box.width), np.float32)
    rgb = rgb if valid is None else rgb * valid[..., None]
    if on_look:
        planes, maps = model.predict_with_maps(rgb)
        on_look(Look(seen, rgb, maps, valid))
    else:
        planes = model.predict(rgb)
    if planes.shape[1:] != rgb.shape[:2]:
        cell_px = 2 ** round(log2(max(rgb.shape[:2]) / max(planes.shape[1:])))
        cells, planes = planes, np.empty(np.multiply(planes.shape, (1, cell_px, cell_px)), np.float32)
        for coarse, plane in zip(cells, planes, strict=True):
            cv2.resize(coarse, plane.shape[::-1], dst=plane)
    inner = box.slices_in(seen)
    planes = planes[:, inner[0], inner[1]]
    return planes if valid is None else planes * valid[inner]


def predict_at(
    zoom: float, model: Model, view: View, box: Box, margin_px: int, channels: Iterable[int]
) -> list[Planes]:
    """These planes for the box, as the model gives them when it sees the view enlarged by `zoom`."""
    other = View(view.picture, view.zoom * zoom)
    seen = box.scaled(zoom).clipped(other.box)
    planes = predict(model, other, seen, margin_px)
    x, y = ((edge + 0.5) / zoom - 0.5 - start for edge, start in zip(seen[:2], box[:2], strict=True))
    matrix, size = np.array([[1 / zoom, 0, x], [0, 1 / zoom, y]]), (box.width, box.height)
    return [
        np.asarray(cv2.warpAffine(planes[channel], matrix, size, borderMode=cv2.BORDER_REPLICATE), np.float32)
        for channel in channels
    ]


def nearest_first(boxes: Iterable[Box], focus: Box | None) -> list[Box]:
    if focus is None:
        return list(boxes)
    x, y = focus.x0 + focus.x1, focus.y0 + focus.y1
    return sorted(boxes, key=lambda box: hypot(box.x0 + box.x1 - x, box.y0 + box.y1 - y))


@contextmanager
def spreading(spread: Spread) -> Iterator[None]:
    """Within the block, `in_parallel` leaves its jobs to `spread`."""
    token = _spread.set(spread)
    try:
        yield
    finally:
        _spread.reset(token)


def in_parallel(work: Callable[[Job], Result], jobs: Sequence[Job], progress: Progress) -> Iterator[Result]:
    """Results in the jobs' order, with only a few in hand at a time.

    The work may be pickled and done on another machine, so it must return all that it finds.
    """
    if spread := _spread.get():
        yield from spread(work, jobs, progress)
        return

    def unless_cancelled(job: Job) -> Result:
        progress.check()
        return work(job)

    with closing(on_threads(unless_cancelled, jobs, workers=WORKERS, in_hand=3 * WORKERS)) as results:
        for done, result in enumerate(results, 1):
            progress.report(done / len(jobs))
            yield result
