"""Cracks at full resolution: a very light network screens the wall, and the model looks where it points."""

from collections.abc import Iterator
from math import floor, log2
from operator import eq

import cv2
import numpy as np
from numpy.typing import NDArray

from inference.outlines import Piece, trace
from inference.runtime import Model, Planes, load_model
from inference.tiling import View, predict
from inference.wall.channels import SCREEN_CELL_PX, SCREEN_LEVEL, Channel
from survey.box import Box
from survey.progress import Progress

THRESHOLD = 0.4
# The screen's figures: a trail of cells above the first is followed if two of them are sure.
_TRAIL, _SURE_ON_FACE, _SURE_IN_JOINT = 0.4, 0.7, 0.98
_GREATEST_BRICK_HEIGHT_PX = 320  # Beyond this the model has not learnt what is a joint and what a crack.
_SCREEN_TILE_PX = 1536
_SCREEN_MARGIN_PX = 32
_CLOSE_LOOK_PX = 512
_CLOSE_MARGIN_PX = 16
_WIDE_PX = 12
_SMALL_PICTURE_PX2 = 600_000


def crack_zoom(brick_height_px: float) -> float:
    return min(1.0, 2.0 ** floor(log2(_GREATEST_BRICK_HEIGHT_PX / brick_height_px)))


class CrackScreen:
    """Which cells of a view may hold a crack. Each part is screened once, whenever it is first wanted."""

    def __init__(self, view: View) -> None:
        self.view = view
        self._half = View(view.picture, view.zoom / 2**SCREEN_LEVEL)
        self._done: dict[Box, NDArray[np.float16]] = {}

    def screen_while_reading(self, progress: Progress) -> None:
        """Follow the picture's cache down as it is built, rather than wait idle for it."""
        for tile in self.view.box.tiles(_SCREEN_TILE_PX):
            if self.view.picture.is_ready or self.view.box.area <= _SMALL_PICTURE_PX2:
                break
            self._screened(tile)
            progress.report(self.view.picture.ready_rows / self.view.picture.height)

    def suspicion(self, cells: Box) -> Planes:
        suspect = np.zeros((cells.height, cells.width), np.float32)
        wanted = cells.scaled(SCREEN_CELL_PX).scaled(1 / _SCREEN_TILE_PX)
        whole_tiles = wanted.scaled(_SCREEN_TILE_PX).clipped(self.view.box)
        for tile in whole_tiles.tiles(_SCREEN_TILE_PX):
            tile_cells = tile.scaled(1 / SCREEN_CELL_PX)
            shared = tile_cells.clipped(cells)
            suspect[shared.slices_in(cells)] = self._screened(tile)[shared.slices_in(tile_cells)]
        return suspect

    def _screened(self, tile: Box) -> NDArray[np.float16]:
        if tile not in self._done:
            seen = tile.scaled(2**-SCREEN_LEVEL).grown(_SCREEN_MARGIN_PX).clipped(self._half.box)
            suspicion = load_model("wall-screen").predict(self._half.read(seen).rgb)[0]
            within = tile.scaled(1 / SCREEN_CELL_PX).slices_in(seen.scaled(2**SCREEN_LEVEL / SCREEN_CELL_PX))
            self._done[tile] = suspicion[within].astype(np.float16)
        return self._done[tile]


def find_cracks(model: Model, screen: CrackScreen, box: Box, coarse: Planes) -> list[Piece]:
    """The cracks in a box of the screen's view. `coarse` holds the box's planes at the working zoom."""
    view = screen.view
    looks = [(box, True)]
    if view.box.area > _SMALL_PICTURE_PX2:
        cells = box.scaled(1 / SCREEN_CELL_PX)
        suspect = _suspect(screen.suspicion(cells), coarse)
        looks = [(look.scaled(SCREEN_CELL_PX).clipped(box), cut) for look, cut in _looks_at(suspect, cells)]
    finer = box.width / coarse.shape[2]
    reach = np.ones((max(3, round(_WIDE_PX / finer) | 1),) * 2, np.uint8)
    wide = cv2.morphologyEx(coarse[Channel.CRACK], cv2.MORPH_OPEN, reach)
    pieces = []
    for look, is_cut in looks:
        plane = predict(model, view, look, _CLOSE_MARGIN_PX * is_cut)[Channel.CRACK]
        # From close up, a gaping crack is only a dark field; the working zoom sees it whole.
        matrix = np.array([[finer, 0, box.x0 - look.x0], [0, finer, box.y0 - look.y0]])
        matrix[:, 2] += (finer - 1) / 2
        from_afar = cv2.warpAffine(wide, matrix, plane.shape[::-1], borderMode=cv2.BORDER_REPLICATE)
        pieces += trace(np.maximum(plane, from_afar), THRESHOLD, look, view.zoom)
    return pieces


def _suspect(suspicion: Planes, coarse: Planes) -> NDArray[np.uint8]:
    """The cells worth a close look. Joints are full of dark lines, so there the screen has to be surer."""

    def share_of_cell(mask: NDArray[np.bool_]) -> NDArray:
        return cv2.resize(mask.astype(np.float32), suspicion.shape[::-1], interpolation=cv2.INTER_AREA)

    wide = share_of_cell(coarse[Channel.CRACK] > THRESHOLD) > 0.05
    on_face = share_of_cell(coarse[Channel.CORE] > 0.5) > 0.7
    sure = suspicion > np.where(on_face, _SURE_ON_FACE, _SURE_IN_JOINT)
    count, trails = cv2.connectedComponents(((suspicion > _TRAIL) | wide).view(np.uint8))
    followed = np.bincount(trails[sure | wide], minlength=count) >= 2
    return cv2.dilate(followed[trails].view(np.uint8), np.ones((3, 3), np.uint8))


def _looks_at(suspect: NDArray[np.uint8], cells: Box) -> Iterator[tuple[Box, bool]]:
    """Boxes of cells that never overlap. Each has a cell to spare all round, unless it is marked as cut."""
    most_cells = _CLOSE_LOOK_PX // SCREEN_CELL_PX
    for whole in _apart(suspect, cells):
        if max(whole.width, whole.height) <= most_cells:
            yield whole, any(map(eq, whole, cells))
            continue
        for block in whole.tiles(most_cells):
            for look in _apart(suspect[block.slices_in(cells)], block):
                yield look, any(map(eq, look, block))


def _apart(marked: NDArray[np.uint8], cells: Box) -> list[Box]:
    """Bounding rectangles of the marked cells, merged until none touch."""
    marked, (left, top) = marked.copy(), cells[:2]
    while True:
        stats = cv2.connectedComponentsWithStats(marked)[2][1:]
        boxes = [Box(x, y, x + width, y + height) for x, y, width, height, _ in stats.tolist()]
        if (stats[:, 2] * stats[:, 3] == stats[:, 4]).all():
            return [Box(left + x0, top + y0, left + x1, top + y1) for x0, y0, x1, y1 in boxes]
        for x0, y0, x1, y1 in boxes:
            marked[y0:y1, x0:x1] = 1
