"""Inspect a wall: find the brick size, map bricks and damage tile by tile, then join and judge them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np
from shapely.geometry.base import BaseGeometry

from inference.outlines import Piece, joined, trace
from inference.runtime import Model, load_model
from inference.task import Request
from inference.teaching.features import CorePool, warm_up
from inference.tiling import Look, View, in_parallel, nearest_first, predict
from inference.wall import cracks
from inference.wall.bricks import bricks_from, fitted_cores
from inference.wall.channels import Channel
from inference.wall.damage import Pieces, damage_regions, in_order, settled_in
from inference.wall.doubt import Hints, doubted, hints_in
from inference.wall.faces import Quads
from inference.wall.grid import grid_for, lay_windows
from inference.wall.masonry import brickwork, on_brickwork, voids_in, without_voids
from inference.wall.size import brick_height_px, working_zoom
from survey.box import Box
from survey.findings import Features, Finding, Inspection
from survey.pooling import DamageIndex

TILE_PX = 1024
_MARGIN_PX = 32
_THRESHOLDS = {Channel.CORE: 0.5, Channel.MASONRY: 0.5, Channel.SPALLING: 0.5, Channel.EFFLORESCENCE: 0.5}
_ASSUMED_COURSES = 30  # Down the picture, where the samples showed no brick.


class _Tile(NamedTuple):
    """What lies wholly within a tile is finished there, while other tiles are still being looked at."""

    cores: Quads
    regions: list[Finding]
    unsettled: Pieces
    cracks: list[Piece]  # Settled or not.
    features: Features | None
    voids: list[BaseGeometry]
    hints: Hints


@dataclass(frozen=True)
class _Wall:
    model: Model
    view: View
    screen: cracks.CrackScreen
    brick_height_px: float
    cores: CorePool

    def examine(self, tile: Box) -> _Tile:
        looks: list[Look] = []
        planes = predict(self.model, self.view, tile, _MARGIN_PX, looks.append)
        for channel in (Channel.SPALLING, Channel.EFFLORESCENCE):
            planes[channel] = cv2.blur(planes[channel], (3, 3))  # Doubtful patches have ragged edges.
        for channel in (Channel.CORE, Channel.SPALLING, Channel.EFFLORESCENCE):
            planes[channel] *= planes[Channel.MASONRY] > _THRESHOLDS[Channel.MASONRY]
        pieces = {
            channel: trace(planes[channel], threshold, tile, self.view.zoom)
            for channel, threshold in _THRESHOLDS.items()
        }
        finer = self.screen.view.zoom / self.view.zoom
        if finer > 1:
            close = tile.scaled(finer).clipped(self.screen.view.box)
            pieces[Channel.CRACK] = cracks.find_cracks(self.model, self.screen, close, planes)
        else:
            pieces[Channel.CRACK] = trace(planes[Channel.CRACK], cracks.THRESHOLD, tile, self.view.zoom)
        voids = voids_in(tile, looks, self.view.zoom, (self.brick_height_px / 2) ** 2)
        hints = hints_in(planes, pieces[Channel.CORE], tile, self.view.zoom, self.brick_height_px)
        features = self.cores.in_tile(looks, cores := pieces[Channel.CORE])
        regions, unsettled = settled_in(tile, pieces, self.brick_height_px, self.view)
        unsettled[Channel.CORE] = [core for core in cores if core.on_seam]
        unsettled[Channel.MASONRY] = pieces[Channel.MASONRY]
        whole = self._fitted(core for core in cores if not core.on_seam)
        return _Tile(whole, regions, unsettled, pieces[Channel.CRACK], features, voids, hints)

    def bricks(self, tiles: Sequence[_Tile]) -> list[Finding]:
        parted = self._fitted(joined(_unsettled(tiles)[Channel.CORE]))
        cracks = [crack for tile in tiles for crack in tile.cracks]
        return bricks_from([parted, *(tile.cores for tile in tiles)], cracks, self.view.picture.box)

    def regions(self, tiles: Sequence[_Tile]) -> list[Finding]:
        parted = damage_regions(_unsettled(tiles), self.brick_height_px, self.view)
        return in_order(parted + [region for tile in tiles for region in tile.regions])

    def _fitted(self, cores: Iterable[Piece]) -> Quads:
        return fitted_cores(cores, self.brick_height_px, self.view.picture.box)


def inspect_wall(request: Request) -> Inspection:
    picture, progress = request.picture, request.progress
    grid = grid_for(request.settings.get("windows", "auto"))
    wall = _sized_wall(request)
    focus = request.focus.scaled(wall.view.zoom) if request.focus else None
    boxes = nearest_first(wall.view.box.tiles(TILE_PX), focus)
    tiles: list[_Tile] = []
    for tile in in_parallel(wall.examine, boxes, progress.part(0.3, 0.92)):
        wall.cores.add(tile.features)
        tiles.append(tile)
        if request.on_partial and len(boxes) > 1:
            regions = wall.regions([tile])
            request.on_partial(regions + ([] if grid else DamageIndex(regions).classify(wall.bricks([tile]))))
    masonry, units = brickwork(_unsettled(tiles)[Channel.MASONRY], wall.bricks(tiles), wall.view)
    progress.report(0.94)
    regions = on_brickwork(wall.regions(tiles), masonry)
    masonry = without_voids(masonry, [void for tile in tiles for void in tile.voids])
    progress.report(0.98)
    features, damage = wall.cores.of(units), DamageIndex(regions)
    if grid:
        units = damage.classify(lay_windows(grid, picture.width, picture.height, masonry))
    else:
        units = doubted(damage.classify(units), np.vstack([tile.hints for tile in tiles]))
    return Inspection(units + regions, masonry, wall.model.identity, features)


def _unsettled(tiles: Sequence[_Tile]) -> Pieces:
    return {key: [piece for tile in tiles for piece in tile.unsettled[key]] for key in tiles[0].unsettled}


def _sized_wall(request: Request) -> _Wall:
    picture = request.picture
    warm_up()
    model = load_model("wall", request.model_path, [channel.name.lower() for channel in Channel])
    screen = cracks.CrackScreen(View(picture, 1))
    screen.screen_while_reading(request.progress.part(0, 0.25))
    picture.prepare(request.progress.part(0.25, 0.26))
    height_px = brick_height_px(model, picture, request.progress.part(0.26, 0.3))
    height_px = height_px or max(picture.height / _ASSUMED_COURSES, 32)
    if (zoom := cracks.crack_zoom(height_px)) != 1:
        screen = cracks.CrackScreen(View(picture, zoom))
    view = View(picture, working_zoom(picture, height_px))
    return _Wall(model, view, screen, height_px, CorePool(view.zoom))
