"""From pieces of damage to regions that can be measured."""

from collections.abc import Sequence
from itertools import compress

import numpy as np
import shapely

from inference.outlines import Piece, joined
from inference.tiling import View
from inference.wall.channels import Channel
from survey.box import Box
from survey.findings import Finding, Kind
from survey.measure import centre_line
from survey.spatial import Shapes, object_array

# In brick heights, or their squares.
_CRACK_GAP = 0.2
_SHORTEST_CRACK = 0.3
_SMALLEST_PATCH = 0.06
_ALWAYS_A_CRACK_PX = 24  # Long enough, however large the bricks are.
_LEAST_CRACK_CONFIDENCE = 0.65
_PATCHES = (Channel.SPALLING, Channel.EFFLORESCENCE)
Pieces = dict[Channel, list[Piece]]


def settled_in(tile: Box, pieces: Pieces, brick_height_px: float, view: View) -> tuple[list[Finding], Pieces]:
    """The regions that no other tile can add to, and the pieces of the rest."""
    gap_px = _CRACK_GAP * brick_height_px
    cracks = joined(pieces[Channel.CRACK], gap_px)
    to_edges_px = (shapely.bounds(_shapes(cracks)) - [edge / view.zoom for edge in tile]) * (1, 1, -1, -1)
    is_inner = (to_edges_px > gap_px + 1).all(axis=1)
    inner = {channel: [piece for piece in pieces[channel] if not piece.on_seam] for channel in _PATCHES}
    rest = {channel: [piece for piece in pieces[channel] if piece.on_seam] for channel in _PATCHES}
    inner[Channel.CRACK], rest[Channel.CRACK] = (
        list(compress(cracks, kept)) for kept in (is_inner, ~is_inner)
    )
    return _regions(inner, brick_height_px, view), rest


def in_order(regions: Sequence[Finding]) -> list[Finding]:
    """Class by class, and from the top."""
    left, top = shapely.bounds(object_array(region.geometry for region in regions))[:, :2].T
    channels = [Channel[region.main_class.upper()] for region in regions]
    return [regions[index] for index in np.lexsort((left, top, channels))]


def damage_regions(pieces: Pieces, brick_height_px: float, view: View) -> list[Finding]:
    whole = {channel: joined(pieces[channel]) for channel in _PATCHES}
    whole[Channel.CRACK] = joined(pieces[Channel.CRACK], _CRACK_GAP * brick_height_px)
    return _regions(whole, brick_height_px, view)


def _regions(whole: Pieces, brick_height_px: float, view: View) -> list[Finding]:
    def within_picture(shapes: Shapes) -> list[shapely.Geometry]:
        """A reduced view's last pixels overhang the picture."""
        over = (shapely.bounds(shapes)[:, 2:] > view.picture.box[2:]).any(axis=1)
        shapes[over] = shapely.buffer(shapely.intersection(shapes[over], shapely.box(*view.picture.box)), 0)
        return shapes.tolist()

    shortest_px = min(_SHORTEST_CRACK * brick_height_px, _ALWAYS_A_CRACK_PX)
    cracks = whole[Channel.CRACK]
    regions = [
        Finding(Kind.REGION, shape, ("crack",), crack.confidence, centre_line=centre_line(shape))
        for crack, shape in zip(cracks, within_picture(_shapes(cracks)), strict=True)
        if crack.confidence >= _LEAST_CRACK_CONFIDENCE
        and 2 * shapely.minimum_bounding_radius(shape) >= shortest_px
    ]
    for channel in _PATCHES:
        patches, classes = whole[channel], (channel.name.lower(),)
        patches = list(
            compress(patches, shapely.area(_shapes(patches)) >= _SMALLEST_PATCH * brick_height_px**2)
        )
        # This way is several times as quick, and still valid, but may leave nothing of a thin streak.
        smooth = shapely.simplify(_shapes(patches), 0.9 / view.zoom, preserve_topology=False)
        shapes = within_picture(np.where(shapely.is_empty(smooth), _shapes(patches), smooth))
        regions += [
            Finding(Kind.REGION, shape, classes, patch.confidence)
            for patch, shape in zip(patches, shapes, strict=True)
        ]
    return regions


def _shapes(pieces: list[Piece]) -> Shapes:
    return object_array(piece.shape for piece in pieces)
