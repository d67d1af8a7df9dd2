"""A layered CAD drawing at full size, with Y up and the picture linked beneath."""

import struct
from collections.abc import Sequence
from functools import cache
from math import cos, radians, sin
from pathlib import Path
from textwrap import wrap
from typing import TextIO, cast

import ezdxf
import numpy as np
import shapely
from ezdxf import units as insert_units
from ezdxf.entities import DXFGraphic
from ezdxf.enums import TextEntityAlignment
from ezdxf.filemanagement import new as new_document
from PIL import ExifTags, Image
from PIL.JpegImagePlugin import JpegImageFile

from survey.export.captions import legend_keys
from survey.export.fonts import one_line
from survey.export.hatches import HATCH_LINES, SPACING_MM
from survey.export.job import Job
from survey.export.looks import EXCLUDED, ZONE, rgb, scale_bar
from survey.export.map_frame import MOST_MAP_PX
from survey.export.map_plane import drawing_plane
from survey.export.plane import Plane
from survey.export.plot import Plot
from survey.export.rasters import as_jpeg
from survey.export.shapes import paths, rings
from survey.export.subject import Layer, Subject
from survey.findings import Finding
from survey.imagery import Picture
from survey.legend import Hatch, LegendClass
from survey.progress import Progress
from survey.quantities import Row
from survey.spatial import object_array
from survey.store import Area
from survey.words import tr

_APPLICATION = "SOFFIT"
_CHINESE_STYLE = "soffit-chinese"
_UNITS = {"m": insert_units.M, "ft": insert_units.FT, "px": 0}
_TEXT_MM, _ID_MM = 2.5, 1.2
_DECODING_NOTES = ("APP0", "APP14")
_END_OF_JPEG = b"\xff\xd9"


def write_drawing(job: Job, target: Path) -> None:
    subject = job.subject
    picture_target = target.with_name(f"{target.stem}-picture.jpg")
    with subject.picture() as picture:
        plane = drawing_plane(subject, picture)
        size_px = _copy_picture(
            picture, plane, job.delivery.draft(picture_target), job.progress.part(0.0, 0.3)
        )
    drawing = _Drawing(subject, plane, Plot.of(subject, plane, job.options))
    drawing.link_picture(picture_target.name, *size_px)
    for index, layer in enumerate(subject.layers):
        step = 0.3 / len(subject.layers)
        drawing.add_class(layer, job.progress.part(0.3 + index * step, 0.3 + (index + 1) * step))
    drawing.add_areas(subject.exclusions, EXCLUDED, "soffit-exclusions")
    drawing.add_areas(subject.zones, ZONE, "soffit-zones")
    drawing.add_legend()
    with job.delivery.draft(target).open("w", encoding="utf-8") as file:
        stream = _ReportingStream(file, len(drawing.document.entitydb), job.progress.part(0.6, 1.0))
        drawing.document.write(cast(TextIO, stream))
    # The entities and their document hold each other, and the window seldom looks for such garbage.
    drawing.document.modelspace().delete_all_entities()
    drawing.document.entitydb.purge()


def _copy_picture(picture: Picture, plane: Plane, path: Path, progress: Progress) -> tuple[int, int]:
    """Gives its size. One that is turned, oblique, or of a kind that CAD cannot read is drawn anew."""
    if plane.is_upright and picture.box.area <= MOST_MAP_PX and (bare := _bare_jpeg(picture.path)):
        path.write_bytes(bare)
        return picture.width, picture.height
    picture.prepare(progress.part(0.0, 0.3))
    photograph = plane.photograph(plane.extent, MOST_MAP_PX, progress.part(0.3, 1.0))
    path.write_bytes(as_jpeg(photograph))
    return photograph.shape[1], photograph.shape[0]


def _bare_jpeg(path: Path) -> bytes:
    """A plain JPEG's pixels, without the position, names and previews that a camera adds. Else nothing."""
    try:
        with Image.open(path, formats=["JPEG"]) as photo:
            is_turned = photo.getexif().get(ExifTags.Base.Orientation, 1) != 1
            if photo.mode != "RGB" or is_turned or "progressive" in photo.info:
                return b""
            notes = [
                (name, note)
                for name, note in cast(JpegImageFile, photo).applist
                if name not in _DECODING_NOTES
            ]
    except (OSError, SyntaxError, struct.error):  # Another format, or a damaged EXIF block.
        return b""
    content = path.read_bytes()
    for name, note in notes:
        marker = 0xFFFE if name == "COM" else 0xFFE0 + int(name.removeprefix("APP"))
        content = content.replace(struct.pack(">HH", marker, len(note) + 2) + note, b"", 1)
    return b"".join(content.partition(_END_OF_JPEG)[:2])


class _Drawing:
    """Class names hold no hyphen, so layers named with one never clash with a class."""

    def __init__(self, subject: Subject, plane: Plane, plot: Plot) -> None:
        self._subject, self._plane, self._plot = subject, plane, plot
        self._paper_mm = 1 / plot.mm_per_length / plane.unit_size  # In drawing units.
        corners = plane.points_to_drawing(np.reshape(plane.extent, (2, 2)))
        self._lower_left, self._upper_right = corners.min(axis=0), corners.max(axis=0)
        self.document = new_document("R2013", units=_UNITS.get(plane.unit_name, 0))
        self.document.appids.add(_APPLICATION)
        self.document.styles.get("Standard").dxf.font = "arial.ttf"
        self.document.styles.add(_CHINESE_STYLE, font="simsun.ttc")
        self._space = self.document.modelspace()
        self._space.reset_extents((*self._lower_left, 0), (*self._upper_right, 0))
        self.document.set_modelspace_vport(1.3 * max(np.ptp(corners, axis=0)), tuple(corners.mean(axis=0)))
        for name in ("picture", "legend", "notes", "ids"):
            self.document.layers.add(f"soffit-{name}")
        self.document.layers.get("soffit-ids").off()

    def link_picture(self, name: str, width_px: int, height_px: int) -> None:
        definition = self.document.add_image_def(name, (width_px, height_px), name="picture")
        size = tuple(self._upper_right - self._lower_left)
        self._space.add_image(
            definition, tuple(self._lower_left), size, dxfattribs={"layer": "soffit-picture"}
        )

    def add_class(self, layer: Layer, progress: Progress) -> None:
        style = layer.style
        self._add_layer(style.name, style)
        if layer.units:
            # Sound bricks have no regions, so they are what their class's own layer holds.
            name = f"{style.name}-bricks" if layer.is_damage else style.name
            self._add_layer(name, style)
            self._add_findings(layer.units, name, Hatch.NONE, progress.part(0.0, 0.4))
        self._add_findings(layer.regions, style.name, style.hatch, progress.part(0.4, 1.0))
        lines = self._plane.to_drawing(object_array(row.lines for row in layer.regions))
        for row, parts in zip(layer.regions, paths(lines), strict=True):
            for points in parts:
                name = self._add_layer(f"{style.name}-lines", style, 35)
                _tag(self._polyline(points, name, closed=False), row.finding)

    def add_areas(self, areas: Sequence[Area], style: LegendClass, name: str) -> None:
        shapes = self._plane.to_drawing(object_array(area.geometry for area in areas))
        for area, shape, loops in zip(areas, shapes, rings(shapes), strict=True):
            if loops:
                self._shape(loops, self._add_layer(name, style), style.hatch)
                self._text(area.name, _middles(object_array([shape]))[0], _TEXT_MM, name, centred=True)

    def add_legend(self) -> None:
        subject, mm = self._subject, self._paper_mm
        x, y = self._lower_left - (0, 10 * mm)
        self._text(subject.input.name, (x, y), 1.6 * _TEXT_MM)
        facts = [
            tr("{0}. Plot: {1}").format(self._plane.coordinates_text, self._plot.describe(subject.system)),
            tr("Picture: {0}. Model: {1}. Reviewed: {2}").format(
                subject.scale_text, subject.model_text, subject.reviewed_text
            ),
        ]
        for row, line in enumerate(facts, start=1):
            self._text(line, (x, y - (1 + 5 * row) * mm), _TEXT_MM)
        self._add_scale_bar(x, y - 19 * mm)
        for row, key in enumerate(legend_keys(subject)):
            bottom = y - (30 + 8 * row) * mm
            swatch = shapely.get_coordinates(shapely.box(x, bottom, x + 10 * mm, bottom + 5 * mm))
            for entity in self._shape([swatch], "soffit-legend", key.style.hatch):
                entity.rgb = rgb(key.style.colour)
            self._text(
                tr("{0}: {1}").format(key.title, key.detail), (x + 13 * mm, bottom + 1.2 * mm), _TEXT_MM
            )

    def _add_scale_bar(self, x: float, y: float) -> None:
        plane, mm = self._plane, self._paper_mm
        bar = scale_bar(80 / self._plot.mm_per_length, self._subject.system if plane.is_true else None)
        right = x + bar.length / plane.unit_size
        self._polyline(
            np.array([[x, y + 2 * mm], [x, y], [right, y], [right, y + 2 * mm]]), "soffit-legend", False
        )
        self._text(bar.label, (right + 2 * mm, y), _TEXT_MM)

    def _add_layer(self, name: str, style: LegendClass, weight_hundredths_mm: int = 13) -> str:
        if name not in self.document.layers:
            layer = self.document.layers.add(name, lineweight=weight_hundredths_mm)
            layer.description = one_line(style.title)[:250]
            # Black would vanish on a dark screen; colour 7 takes whichever of black and white shows.
            if max(colour := rgb(style.colour)) > 60:
                layer.rgb, layer.color = colour, _nearest_index_colour(colour)
        return name

    def _add_findings(self, rows: Sequence[Row], layer: str, hatch: Hatch, progress: Progress) -> None:
        shapes = self._plane.to_drawing(object_array(row.geometry for row in rows))
        shown = ~shapely.is_empty(shapes)
        rows, shapes = [row for row, is_shown in zip(rows, shown, strict=True) if is_shown], shapes[shown]
        for done, (row, loops, middle) in enumerate(zip(rows, rings(shapes), _middles(shapes), strict=True)):
            if done % 500 == 0:
                progress.report(done / len(rows))
            for entity in self._shape(loops, layer, hatch):
                _tag(entity, row.finding)
            if row.finding.main_class != self._subject.legend.undamaged:
                self._text(str(row.finding.id), middle, _ID_MM, "soffit-ids", centred=True)
            self._text(row.finding.note, middle, 1.5 * _ID_MM, "soffit-notes")

    def _shape(self, loops: Sequence[np.ndarray], layer: str, hatch: Hatch) -> list[DXFGraphic]:
        entities = [self._polyline(points[:-1], layer, closed=True) for points in loops]
        if hatch is Hatch.NONE or not loops:
            return entities
        fill = self._space.add_hatch(ezdxf.const.BYLAYER, {"layer": layer})
        if hatch is not Hatch.SOLID:
            definition = _pattern(hatch, SPACING_MM * self._paper_mm)
            name = f"SOFFIT_{hatch.name}"
            fill.set_pattern_fill(name, ezdxf.const.BYLAYER, style=0, pattern_type=2, definition=definition)
        fill.dxf.hatch_style = ezdxf.const.HATCH_STYLE_NESTED
        for points in loops:
            flags = ezdxf.const.BOUNDARY_PATH_EXTERNAL if shapely.LinearRing(points).is_ccw else 0
            edge = fill.paths.add_polyline_path([], is_closed=True, flags=flags)
            # As an array: a tuple for each of a large wall's points would take half a gigabyte.
            edge.vertices = _padded(points[:-1], 3)  # type: ignore[assignment]
        return [*entities, fill]

    def _polyline(self, points: np.ndarray, layer: str, closed: bool) -> DXFGraphic:
        line = self._space.add_lwpolyline([], close=closed, dxfattribs={"layer": layer})
        # All at once: ezdxf copies the whole line for each point that is appended.
        line.lwpoints.set(_padded(points, 5))
        return line

    def _text(
        self,
        text: str,
        place: Sequence[float],
        height_mm: float,
        layer: str = "soffit-legend",
        centred: bool = False,
    ) -> None:
        height = height_mm * self._paper_mm
        alignment = TextEntityAlignment.MIDDLE_CENTER if centred else TextEntityAlignment.LEFT
        for row, line in enumerate(wrap(one_line(text), 110) if text else []):
            entity = self._space.add_text(_literal(line), height=height, dxfattribs={"layer": layer})
            if max(line) >= "\u2e80":
                entity.dxf.style = _CHINESE_STYLE
            entity.set_placement((place[0], place[1] - 1.6 * row * height), align=alignment)


class _ReportingStream:
    """Lets the long job of writing out be followed and cancelled."""

    def __init__(self, file: TextIO, entity_count: int, progress: Progress) -> None:
        self._file, self._progress = file, progress
        self._entity_count, self._done = entity_count, 0

    def write(self, text: str) -> None:
        self._file.write(text)
        if text.startswith("  0\n"):  # The group code that opens an entity.
            self._done += 1
            if self._done % 1000 == 0:
                self._progress.report(min(1.0, self._done / self._entity_count))


def _padded(points: np.ndarray, columns: int) -> np.ndarray:
    """With zeros for the widths and bulges."""
    return np.hstack([points.round(7), np.zeros((len(points), columns - 2))])


def _middles(shapes: np.ndarray) -> list[list[float]]:
    return shapely.get_coordinates(shapely.point_on_surface(shapes)).tolist()


def _pattern(hatch: Hatch, spacing: float) -> list[list[object]]:
    definition: list[list[object]] = []
    for lines in HATCH_LINES[hatch]:
        angle, gap = radians(lines.angle_degrees), lines.gap * spacing
        dashes = [lines.dash * spacing, (lines.dash - 1) * spacing] if lines.dash < 1 else []
        definition.append([lines.angle_degrees, (0, 0), (-sin(angle) * gap, cos(angle) * gap), dashes])
    return definition


@cache
def _nearest_index_colour(colour: tuple[int, int, int]) -> int:
    palette = np.array([ezdxf.colors.aci2rgb(index) for index in range(1, 256)])
    return int(np.abs(palette - colour).sum(axis=1).argmin()) + 1


def _tag(entity: DXFGraphic, finding: Finding) -> None:
    entity.set_xdata(
        _APPLICATION, [(1071, finding.id), (1000, finding.main_class), (1000, finding.state.value)]
    )


def _literal(text: str) -> str:
    """CAD reads %%c, ^J and \\U+00D8 as codes; a word joiner breaks the last, which has no escape."""
    escaped = text.replace("%", "%%%") if "%%" in text else text
    return escaped.replace("^", "^ ").replace("\\U+", "\\\u2060U+").replace("\\M+", "\\\u2060M+")
