"""A crack's length and width, along its centre line."""

import numpy as np
import shapely
from numpy.lib.stride_tricks import sliding_window_view
from shapely.geometry.base import BaseGeometry

from survey.findings import CentreLine
from survey.medial import Branch, Points, arc_lengths, branches, resampled, sampled

LEAST_WIDTH_PX = 3.0  # A picture cannot resolve anything narrower.

_PAD_PX = 0.3  # Joins pixels that meet only at a corner.
_RAGGED_PX = 0.2  # By this much, pixel steps raise the greatest width of an even crack.
_MOST_SHORTFALL = 0.04  # Of the line, which rounds sharp bends; the mean width errs as much the other way.
_MOST_OUTLINE_POINTS = 100_000
_STRETCH_POINTS = 9
_FORK_WIDTHS = 2.5  # This near a fork, two cracks lie side by side and look like one wide one.


def centre_line(geometry: BaseGeometry) -> CentreLine:
    """The smoothed chordal axis, from tip to tip. Mean width is area per length."""
    if geometry.area == 0:
        return CentreLine(shapely.MultiLineString(), 0.0, 0.0)
    rough_width_px = 2 * geometry.area / geometry.length
    body = _body(geometry, rough_width_px)
    beads = sampled(body, max(1.5, 0.6 * rough_width_px, body.length / _MOST_OUTLINE_POINTS))
    outline = shapely.get_coordinates(beads)
    traced = [_traced(branch, outline) for branch in branches(beads)]
    lines = shapely.MultiLineString([line for line, _ in traced if line.length > 0])
    if lines.length**2 < 4 * geometry.area:
        lines = max(lines, _long_axis(geometry), key=shapely.length)
    mean_width_px = geometry.area / lines.length
    # A branch too short to measure across is taken to have the mean width.
    widest_px = max((width_px or mean_width_px for _, width_px in traced), default=mean_width_px)
    widest_px = max(widest_px, mean_width_px * (1 - _MOST_SHORTFALL))
    return CentreLine(lines, min(mean_width_px, widest_px), widest_px)


def _body(geometry: BaseGeometry, width_px: float) -> BaseGeometry:
    """The region without its pinholes, round which the line would run twice."""
    parts = shapely.get_parts(padded := geometry.buffer(_PAD_PX, join_style="bevel"))
    if not shapely.get_num_interior_rings(parts).any():
        return padded
    least_hole_px2 = max(2 * width_px, 4) ** 2
    return shapely.union_all(
        [
            shapely.Polygon(
                part.exterior,
                [ring for ring in part.interiors if shapely.Polygon(ring).area > least_hole_px2],
            )
            for part in parts
        ]
    )


def _long_axis(geometry: BaseGeometry) -> BaseGeometry:
    """For a blob, which has no middle line to follow."""
    corners = shapely.get_coordinates(shapely.oriented_envelope(geometry))
    middles = (corners[:4] + corners[1:]) / 2
    return max((shapely.MultiLineString([middles[first::2]]) for first in (0, 1)), key=shapely.length)


def _traced(branch: Branch, outline: Points) -> tuple[shapely.LineString, float]:
    """A branch's smooth line, and its greatest width."""
    along = arc_lengths(branch.points)
    width_px = min(branch.widths_px.mean(), along[-1] / 2)
    spacing_px = max(1.0, width_px / 4)
    points = _smoothed(resampled(branch.points, spacing_px), reach=2)
    points = 2 * points - _smoothed(points, reach=2)  # Gives back what smoothing cut off the bends.
    if branch.ends_free:
        points = _run_out(points, outline, width_px, spacing_px)
    if branch.starts_free:
        points = _run_out(points[::-1], outline, width_px, spacing_px)[::-1]
    line = shapely.simplify(shapely.linestrings(points), 0.25, preserve_topology=False)
    return line, _greatest_width_px(branch, width_px)


def _smoothed(points: Points, reach: int) -> Points:
    """A moving average that leaves the ends in place."""
    reach = min(reach, len(points) - 1)
    padded = np.vstack([2 * points[0] - points[reach:0:-1], points, 2 * points[-1] - points[-2::-1][:reach]])
    window = np.full(2 * reach + 1, 1 / (2 * reach + 1))
    return np.column_stack([np.convolve(axis, window, "valid") for axis in padded.T])


def _run_out(points: Points, outline: Points, width_px: float, spacing_px: float) -> Points:
    """Replace the last stretch, which curls into a corner, by a straight run to the end of the crack."""
    steps = min(round((width_px + 1) / spacing_px), (len(points) - 1) // 3)
    kept = points[: len(points) - steps]
    heading = kept[-1] - kept[max(0, len(kept) - 2 - 2 * steps)]
    heading /= max(np.hypot(*heading), 1e-9)
    offsets = outline - kept[-1]
    ahead_px, aside_px = offsets @ heading, np.abs(offsets @ (heading[1], -heading[0]))
    is_tip = (ahead_px < steps * spacing_px + width_px + 2) & (aside_px < width_px / 2 + 1)
    run_px = ahead_px[is_tip].max(initial=0) - 2 * _PAD_PX
    return np.vstack([kept, kept[-1] + max(run_px, 0) * heading])


def _greatest_width_px(branch: Branch, width_px: float) -> float:
    """The greatest width that lasts for a stretch, so that a corner or a ragged pixel does not set it."""
    along = arc_lengths(branch.points)
    first_px, last_px = (
        0 if is_free else width_px * _FORK_WIDTHS for is_free in (branch.starts_free, branch.ends_free)
    )
    widths_px = branch.widths_px[(along >= first_px) & (along <= along[-1] - last_px)]
    if len(widths_px) < _STRETCH_POINTS:
        return 0.0
    lasting_px = np.sort(sliding_window_view(widths_px, _STRETCH_POINTS))[:, _STRETCH_POINTS // 2]
    return max(float(lasting_px.max()) - 2 * _PAD_PX - _RAGGED_PX, 0.0)
