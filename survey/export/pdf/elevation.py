"""A part of the wall drawn on a page: the picture, and the findings over it as vectors."""

from collections.abc import Container, Iterable, Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from survey.export.looks import EXCLUDED, EXCLUSION_WASH, INK, UNIT_TINT, printable, region_tint
from survey.export.pdf.pen import Pen, Type
from survey.export.plane import Extent, Plane
from survey.export.shapes import label_point, paths, rings
from survey.export.subject import Layer, Subject
from survey.legend import Hatch
from survey.progress import Progress
from survey.quantities import Row
from survey.spatial import object_array

_PIXELS_PER_MM = 8
_MOST_PX = 20_000_000
_FINEST_MM = 0.04
_LEAST_NUMBERED_MM, _LEAST_NUMBERED_REGION_MM = 3.2, 7.0
_WHITE = "#ffffff"


class View:
    """Where a part of the plane lies on the page."""

    def __init__(self, pen: Pen, plane: Plane, part: Extent, room: Extent, mm_per_length: float) -> None:
        self.pen, self.plane, self.part, self.mm_per_length = pen, plane, part, mm_per_length
        size = np.array([part.width, part.height]) * mm_per_length
        self._corner = np.reshape(room, (2, 2)).mean(axis=0) - size / 2
        self.box = Extent(*self._corner, *(self._corner + size))

    @classmethod
    def fitting(cls, pen: Pen, plane: Plane, part: Extent, room: Extent) -> "View":
        return cls(pen, plane, part, room, min(room.width / part.width, room.height / part.height))

    def points(self, points: np.ndarray) -> np.ndarray:
        return (points - self.part[:2]) * self.mm_per_length + self._corner

    def draw_picture(self, progress: Progress) -> None:
        most_px = min(_MOST_PX, self.box.width * self.box.height * _PIXELS_PER_MM**2)
        self.pen.picture(self.plane.photograph(self.part, most_px, progress), self.box)

    def outlines(self, shapes: np.ndarray) -> str:
        return self.pen.path(loop for loops in rings(self._on_page(shapes)) for loop in loops)

    def lines(self, shapes: np.ndarray) -> str:
        return self.pen.path((line for lines in paths(self._on_page(shapes)) for line in lines), closed=False)

    def _on_page(self, shapes: np.ndarray) -> np.ndarray:
        return shapely.simplify(shapely.transform(shapes, self.points), _FINEST_MM)


class _Shapes:
    def __init__(self, plane: Plane, geometries: Iterable[BaseGeometry | None]) -> None:
        self._tree = shapely.STRtree(plane.scale.to_plane(object_array(geometries)))

    def positions_in(self, view: View) -> np.ndarray:
        return np.sort(self._tree.query(shapely.box(*view.part)))

    def within(self, view: View) -> np.ndarray:
        return self._tree.geometries[self.positions_in(view)]


class _LayerShapes:
    def __init__(self, plane: Plane, layer: Layer) -> None:
        self.layer = layer
        self.units = _Shapes(plane, (row.geometry for row in layer.units))
        self.regions = _Shapes(plane, (row.geometry for row in layer.regions))
        self.lines = _Shapes(plane, (row.lines for row in layer.regions if row.lines))


class Elevation:
    def __init__(self, subject: Subject, plane: Plane) -> None:
        self._subject, self._plane = subject, plane
        self._layers = [_LayerShapes(plane, layer) for layer in subject.layers_from_below]
        self._exclusions = _Shapes(plane, (area.geometry for area in subject.exclusions))
        self._zones = _Shapes(plane, (area.geometry for area in subject.zones))

    def draw(self, view: View, marked: Sequence[Row], progress: Progress) -> None:
        pen = view.pen
        view.draw_picture(progress)
        # A veil lets the marks stand out from any brick, also in black and white.
        pen.block(view.box, _WHITE, 0.22)
        unit_mm = self._subject.unit_height_px * self._plane.pixel_size * view.mm_per_length
        with pen.clipped(pen.box_path(view.box)):
            for shapes in self._layers:
                self._draw_units(view, shapes, float(np.clip(unit_mm / 22, 0.1, 0.4)))
            for shapes in self._layers:
                self._draw_regions(view, shapes)
            self._draw_areas(view)
            for shapes in self._layers:
                if shapes.layer.is_damage and unit_mm >= _LEAST_NUMBERED_MM:
                    self._number_units(view, shapes, min(7.0, 3.2 + unit_mm / 4))
                if not self._subject.legend.has_units:
                    self._number_regions(view, shapes, {row.finding.id for row in marked})
        for row in marked:
            shape = self._plane.scale.to_plane(row.geometry)
            self._tag(view, shape, f"#{row.finding.id}", Type(6.5, _WHITE, True), beside=True)
        pen.frame(view.box, INK, 0.15)

    def _draw_units(self, view: View, shapes: _LayerShapes, line_mm: float) -> None:
        path, layer = view.outlines(shapes.units.within(view)), shapes.layer
        if layer.is_damage:
            view.pen.fill(path, layer.style.colour, UNIT_TINT)
        view.pen.stroke(path, layer.style.colour, line_mm if layer.is_damage else line_mm / 2)

    def _draw_regions(self, view: View, shapes: _LayerShapes) -> None:
        regions, style = shapes.regions.within(view), shapes.layer.style
        path = view.outlines(regions)
        view.pen.fill(path, style.colour, region_tint(style))
        view.pen.hatch(path, style, view.box)
        if style.hatch is Hatch.NONE:  # Its outline is all that shows it, on light roofs and on dark.
            view.pen.stroke(path, INK, 2 * (line_mm := _line_mm(view, regions)))
            view.pen.stroke(path, style.colour, line_mm)
        else:
            view.pen.stroke(path, printable(style.colour), 0.13)
        view.pen.stroke(view.lines(shapes.lines.within(view)), style.colour, 0.35)

    def _draw_areas(self, view: View) -> None:
        pen, excluded = view.pen, view.outlines(self._exclusions.within(view))
        pen.fill(excluded, _WHITE, EXCLUSION_WASH)
        pen.hatch(excluded, EXCLUDED, view.box)
        pen.stroke(excluded, EXCLUDED.colour, 0.3)
        zones = self._zones.within(view)
        pen.stroke(view.outlines(zones), _WHITE, 0.9)
        pen.stroke(view.outlines(zones), INK, 0.45)
        for position, zone in zip(self._zones.positions_in(view), zones, strict=True):
            shown = zone.intersection(shapely.box(*view.part))
            self._tag(view, shown, self._subject.zones[position].name, Type(9, _WHITE, True))

    def _number_units(self, view: View, shapes: _LayerShapes, size_pt: float) -> None:
        for position, unit in zip(shapes.units.positions_in(view), shapes.units.within(view), strict=True):
            corner = view.points(shapely.get_coordinates(unit).min(axis=0)) + 0.4
            _number(view.pen, corner, shapes.layer.units[position].finding.id, Type(size_pt))

    def _number_regions(self, view: View, shapes: _LayerShapes, tagged_ids: Container[int]) -> None:
        regions, positions = shapes.regions.within(view), shapes.regions.positions_in(view)
        has_room = _sizes_mm(view, regions) >= _LEAST_NUMBERED_REGION_MM
        for position, region in zip(positions[has_room], regions[has_room], strict=True):
            if (number := shapes.layer.regions[position].finding.id) not in tagged_ids:
                _number(view.pen, view.points(np.array(label_point(region))) - 1, number, Type(5))

    def _tag(self, view: View, shape: BaseGeometry, text: str, face: Type, beside: bool = False) -> None:
        if shape.is_empty or not shapely.box(*view.part).intersects(
            shapely.Point(point := label_point(shape))
        ):
            return
        text = face.fitted(text, 70)
        x, y = view.points(np.array(point))
        half = np.array([face.width_mm(text) / 2 + 1, face.leading_mm / 2])
        wanted = np.array([x, y]) + ((half + 2.5) * (1, -1) if beside else 0)
        middle = np.clip(wanted, view.box[:2] + half, view.box[2:] - half)
        if beside:
            view.pen.rule(x, y, middle[0], middle[1], INK, 0.2)
        view.pen.block(Extent(*(middle - half), *(middle + half)), INK)
        view.pen.lines(middle[0], middle[1] - half[1], [text], face, align=0.5)


def _sizes_mm(view: View, shapes: np.ndarray) -> np.ndarray:
    """The longer side of each one's box."""
    return np.ptp(shapely.bounds(shapes).reshape(-1, 2, 2), axis=1).max(axis=1) * view.mm_per_length


def _line_mm(view: View, shapes: np.ndarray) -> float:
    """Thin enough to leave the middle of a typical one in view."""
    return float(np.clip(np.median(_sizes_mm(view, shapes)) / 25, 0.05, 0.25)) if len(shapes) else 0.0


def _number(pen: Pen, corner: np.ndarray, number: int, face: Type) -> None:
    (x, y), text = corner, str(number)
    pen.block(Extent(x, y, x + face.width_mm(text) + 0.6, y + 0.8 * face.leading_mm), _WHITE, 0.8)
    pen.lines(x + 0.3, y - 0.1 * face.leading_mm, [text], face)
