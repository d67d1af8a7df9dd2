"""What a model finds, through the shipped pipeline, set against the labels."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np
import shapely

from inference.models.description import Role
from inference.models.foreign import Foreign, open_foreign
from inference.runtime import load_model
from inference.scoring import match_boxes
from inference.task import Request
from inference.tasks import TASKS
from survey.box import Box
from survey.export.masks import masked_shape
from survey.findings import Finding, Kind
from survey.imagery import open_picture
from survey.legend import bundled_legend
from survey.library import Entry, Mark
from survey.library.labelled import labels_of
from survey.library.records import UNKNOWN, Bytes, frame_of, painted
from survey.quantities import Quantities, Row, quantify
from survey.scale import Scale
from survey.store import FindingTable, Input, InputSnapshot, Status
from survey.units import UnitSystem
from training.classes import class_name
from training.scoring.tally import NOTHING, Confusion, Mistake

THUMBNAIL_PX = 240
_LABELLED, _FOUND = (0, 200, 255), (255, 0, 160)


def task_of(model: Path | None) -> str:
    is_own = model and not open_foreign(model)
    return load_model("", model).metadata.get("task", "wall") if is_own else "wall"


class Judge:
    """Whole pictures, bricks and boxes are cases. Outlines are judged pixel by pixel."""

    def __init__(self, task: str, model: Path | None, entries: Sequence[Entry]) -> None:
        self._task, self._model, self._legend = task, model, bundled_legend(task)
        self._names = sorted({self._name(label) for label in labels_of(entries)})
        self._covers_by_pixel = any(mark.is_outline for each in entries if each.covers for mark in each.marks)
        self.cases, self.pixels = Confusion("cases"), Confusion("pixels")
        foreign = open_foreign(model) if model else None
        self._classifier = foreign if foreign and foreign.description.kind is Role.CLASSIFIER else None

    def judge(self, entry: Entry) -> None:
        shown = _Shown(self._task, self._model, entry)
        marks = [replace(mark, label=self._name(mark.label)) for mark in entry.cases()]
        if self._classifier:
            for mark in marks:
                self._classified(shown, mark, self._classifier)
            return
        covers = [self._name(label) for label in entry.covers]
        for mark in marks:
            if mark.geometry is None:
                self._case(shown, mark.label, *shown.verdict(), shown.frame)
        if units := [mark for mark in marks if mark.is_unit and mark.geometry]:
            self._matched(shown, units, shown.quantities.unit_rows, ())
        boxes = [mark for mark in marks if mark.is_box]
        if boxes or (covers and not self._covers_by_pixel):
            # Boxes round bricks are told by a class for sound ones.
            are_units = self._legend.has_units and self._legend.undamaged in covers
            rows = shown.quantities.unit_rows if are_units else shown.quantities.region_rows
            self._matched(shown, boxes, [row for row in rows if self._is_asked(row.finding, covers)], covers)
        outlines = [mark for mark in marks if mark.is_outline]
        if outlines or (covers and self._covers_by_pixel):
            self._by_pixel(shown, outlines, boxes, covers)

    def _name(self, label: str) -> str:
        return class_name(label, self._legend, self._task)

    def _found_name(self, label: str) -> str:
        """The labels may call every kind of crack a crack."""
        name = self._name(label)
        shared = self._legend[name].mask_name if name in self._legend else name
        return shared if name not in self._names and shared in self._names else name

    def _is_asked(self, finding: Finding, covers: Sequence[str]) -> bool:
        """A set labels only its own classes, so it cannot say whether a finding of another is right."""
        return not covers or finding.kind is Kind.UNIT or self._found_name(finding.main_class) in covers

    def _classified(self, shown: "_Shown", mark: Mark, classifier: Foreign) -> None:
        box, described = mark.box_in(shown.frame), classifier.description
        crop = described.crop_box(box).clipped(shown.frame)
        (scores,) = classifier.classify([shown.rgb[crop.slices_in(shown.frame)]])
        self._case(shown, mark.label, described.classes[scores.argmax()], float(scores.max()), box)

    def _case(self, shown: "_Shown", labelled: str, found: str, confidence: float, box: Box) -> None:
        found = found if found == NOTHING else self._found_name(found)
        self.cases.counts[labelled, found] += 1
        if labelled != found and self.cases.is_among_worst(confidence):
            outline = painted(np.zeros(shown.rgb.shape[:2], np.uint8), [(shapely.box(*box), 1)]) > 0
            sides = outline & (labelled != NOTHING), outline & (labelled == NOTHING)
            self.cases.keep(
                Mistake(confidence, shown.entry.origin, labelled, found, shown.outlined(box, *sides))
            )

    def _matched(self, shown: "_Shown", marks: list[Mark], rows: list[Row], covers: Sequence[str]) -> None:
        boxes = [mark.box_in(shown.frame) for mark in marks]
        pairs = dict(match_boxes(boxes, [row.box for row in rows]))
        for index, (mark, box) in enumerate(zip(marks, boxes, strict=True)):
            finding = rows[pairs[index]].finding if index in pairs else None
            found = (finding.main_class, finding.confidence) if finding else (NOTHING, 0.5)
            self._case(shown, mark.label, *found, box)
        for index in sorted(set(range(len(rows))) - set(pairs.values())) if covers else ():
            false = rows[index]
            self._case(shown, NOTHING, false.finding.main_class, false.finding.confidence, false.box)

    def _by_pixel(self, shown: "_Shown", marks: list[Mark], boxes: list[Mark], covers: Sequence[str]) -> None:
        names = [NOTHING, *(name for name in self._names if name != self._legend.undamaged)][:UNKNOWN]
        numbers = {name: number for number, name in enumerate(names)}

        def mask(start: int, shapes: list[tuple[shapely.Geometry, int]]) -> Bytes:
            ordered = sorted((pair for pair in shapes if pair[0]), key=lambda pair: -pair[0].area)
            return painted(np.full(shown.rgb.shape[:2], start, np.uint8), ordered)

        def shape_of(row: Row) -> shapely.Geometry:
            is_renamed = self._found_name(row.finding.main_class) != self._name(row.finding.main_class)
            return masked_shape(row, self._legend) if is_renamed else row.geometry

        unjudged = [(shape, UNKNOWN) for shape in (shown.entry.ignored, *(box.geometry for box in boxes))]
        true = mask(
            0 if covers else UNKNOWN, unjudged + [(m.geometry, numbers.get(m.label, 0)) for m in marks]
        )
        rows = [row for row in shown.quantities.region_rows if self._is_asked(row.finding, covers)]
        named = [(row, numbers.get(self._found_name(row.finding.main_class))) for row in rows]
        found = mask(0, [(shape_of(row), number) for row, number in named if number])
        is_known = true != UNKNOWN
        counts = np.bincount(true[is_known].astype(np.int32) * len(names) + found[is_known])
        pairs = {divmod(code, len(names)): int(counts[code]) for code in np.flatnonzero(counts).tolist()}
        self.pixels.counts.update({(names[a], names[b]): count for (a, b), count in pairs.items()})
        if wrong := {pair: count for pair, count in pairs.items() if pair[0] != pair[1]}:
            labelled, taken = max(wrong, key=wrong.__getitem__)
            if self.pixels.is_among_worst(badness := sum(wrong.values())):
                sides = true == (labelled or taken), (found == (labelled or taken)) & is_known
                x, y, width, height = cv2.boundingRect(((true == labelled) & (found == taken)).view(np.uint8))
                picture = shown.outlined(Box(x, y, x + width, y + height), *sides)
                self.pixels.keep(Mistake(badness, shown.entry.origin, names[labelled], names[taken], picture))


class _Shown:
    """One picture, inspected when its findings are first wanted."""

    def __init__(self, task: str, model: Path | None, entry: Entry) -> None:
        self._task, self._model, self.entry = task, model, entry
        self.rgb = entry.rgb()
        self.frame = frame_of(self.rgb)

    @cached_property
    def quantities(self) -> Quantities:
        entry, legend = self.entry, bundled_legend(self._task)
        with open_picture(entry.path) as picture:
            scale = Scale.typed(entry.metres_per_pixel) if entry.metres_per_pixel else picture.scale
            found = TASKS[self._task].inspect(Request(picture, model_path=self._model, scale=scale))
        for name in {name for each in found.findings for name in each.classes if name not in legend}:
            legend = legend.with_class(replace(legend.new_class(name), name=name))
        record = Input(1, entry.path, "", *self.frame[2:], Status.OK)
        table = FindingTable.of(found.findings)
        return quantify(InputSnapshot(record, table, found.assessed, (), (), legend, UnitSystem.METRIC))

    def verdict(self) -> tuple[str, float]:
        name = self.quantities.verdict
        rows = (*self.quantities.unit_rows, *self.quantities.region_rows)
        return name, max((row.finding.confidence for row in rows if name in row.finding.classes), default=0.5)

    def outlined(self, box: Box, labelled: np.ndarray, found: np.ndarray) -> Bytes:
        seen = box.grown(max(8, min(box.width, box.height) // 3)).clipped(self.frame)
        zoom = THUMBNAIL_PX / max(seen.width, seen.height)
        size = max(1, round(seen.width * zoom)), max(1, round(seen.height * zoom))
        part, method = seen.slices_in(self.frame), cv2.INTER_AREA if zoom < 1 else cv2.INTER_CUBIC
        picture = cv2.resize(self.rgb[part], size, interpolation=method)
        for mask, colour in ((labelled, _LABELLED), (found, _FOUND)):
            small = cv2.resize(mask[part].view(np.uint8) * 255, size, interpolation=cv2.INTER_AREA) > 32
            contours = cv2.findContours(small.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
            cv2.drawContours(picture, contours, -1, colour)
        return np.asarray(picture, np.uint8)
