"""A photo in, its distress out."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from inference.framing import within
from inference.outlines import groups
from inference.road.channels import Channel
from inference.road.distress import SINGLE_CRACK, Block, Outline
from inference.road.planes import planes_of, working_view
from inference.road.runs import main_axis
from inference.road.widths import measured
from inference.runtime import load_model
from inference.task import Request
from inference.tiling import in_parallel
from survey.box import Box
from survey.findings import Finding, Inspection, Kind
from survey.measure import centre_line
from survey.road.classes import LONGITUDINAL, TRANSVERSE
from survey.road.ground import Ground
from survey.spatial import polygonal

_BLOCK_PX = 1440
_SEAM_GAP_PX = 16  # Outlines of one class this near, in two blocks, are one.
_LEAST_ROAD_SHARE = 0.04


def inspect_road(request: Request) -> Inspection:
    model = load_model("road", request.model_path, [channel.name.lower() for channel in Channel])
    picture = request.picture
    view = working_view(picture, request.scale, request.settings.get("detail") == "fine")

    def examine(box: Box) -> tuple[BaseGeometry, list[Outline]]:
        block = Block(planes_of(model, view, box), box, view.zoom)
        return block.road(), block.outlines()

    blocks = list(in_parallel(examine, list(view.box.tiles(_BLOCK_PX)), request.progress.part(0.0, 0.9)))
    frame = shapely.box(*picture.box)
    road = polygonal(shapely.union_all([road for road, _ in blocks]).intersection(frame))
    if road.area < _LEAST_ROAD_SHARE * min(frame.area, (_BLOCK_PX / view.zoom) ** 2):
        return Inspection([], shapely.Polygon(), model.identity)
    findings = []
    for outline in _across_seams([outlines for _, outlines in blocks], request, _SEAM_GAP_PX / view.zoom):
        request.progress.check()
        shape = within(outline.shape, picture.box)
        findings.append(_finding(replace(outline, shape=shape), request, view.zoom))
    return Inspection(findings, road, model.identity)


def _named(outline: Outline, request: Request) -> Outline:
    if outline.name not in (SINGLE_CRACK, LONGITUDINAL, TRANSVERSE):
        return outline
    on_ground = Ground.of(request.scale, request.settings).place(outline.shape.segmentize(4))
    points = shapely.get_coordinates(on_ground if on_ground.area else outline.shape)
    across, along = np.abs(main_axis(points))
    return replace(outline, name=LONGITUDINAL if along >= across else TRANSVERSE)


def _across_seams(blocks: Sequence[list[Outline]], request: Request, gap_px: float) -> list[Outline]:
    outlines = [_named(outline, request) for block in blocks for outline in block]
    owners = np.repeat(np.arange(len(blocks)), [len(block) for block in blocks])
    if len(set(owners.tolist())) < 2:
        return outlines
    shapes, names = [outline.shape for outline in outlines], np.array([outline.name for outline in outlines])
    pairs = shapely.STRtree(shapes).query(shapes, predicate="dwithin", distance=gap_px)
    pairs = pairs[:, (owners[pairs[0]] != owners[pairs[1]]) & (names[pairs[0]] == names[pairs[1]])]
    return [_merged([outlines[index] for index in group]) for group in groups(len(outlines), pairs)]


def _merged(parts: Sequence[Outline]) -> Outline:
    shapes = [part.shape for part in parts]
    confidence = float(np.average([part.confidence for part in parts], weights=shapely.area(shapes)))
    cracks = None if parts[0].cracks is None else shapely.union_all([part.cracks for part in parts])
    return Outline(parts[0].name, shapely.union_all(shapes), confidence, cracks)


def _finding(outline: Outline, request: Request, zoom: float) -> Finding:
    is_single = outline.name in (LONGITUDINAL, TRANSVERSE)
    cracks, line = outline.shape if is_single else outline.cracks, None
    attributes = {}
    if cracks is not None and not cracks.is_empty:
        # Traced at the working size, where the outline's steps are one pixel, as the tracer expects.
        line = centre_line(shapely.transform(cracks, lambda points: points * zoom))
        attributes["_outline_width_px"] = round(line.mean_width_px / zoom, 2)  # For the mask.
        lines = shapely.transform(line.lines, lambda points: points / zoom)
        line = measured(
            request.picture, replace(line, lines=lines, greatest_width_px=line.greatest_width_px / zoom)
        )
    scores = {outline.name: outline.confidence}
    return Finding(Kind.REGION, outline.shape, (outline.name,), outline.confidence, scores, attributes, line)
