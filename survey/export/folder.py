"""The run folder: an index, a summary, and a folder of tables, maps and masks for each picture."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from survey.export import tables
from survey.export.csv_files import write_csv
from survey.export.delivery import Delivery, sources_of
from survey.export.extras import extras_of
from survey.export.job import Job
from survey.export.map_frame import MapFrame
from survey.export.maps import draw_maps, map_suffix
from survey.export.masks import draw_mask, masked_shape
from survey.export.names import picture_names
from survey.export.options import Options
from survey.export.subject import Subject
from survey.export.survey_tables import finding_tables
from survey.progress import Progress
from survey.quantities import Totals, combine
from survey.store import Input, Survey

SURVEY_NAME = "survey.soffit"
_TOP_FILES = ("index.csv", "summary.csv", SURVEY_NAME)
_TABLES = ("findings", "damage", "summary", "zones", "details")
_MOST_PAIRED_PX = 13_000_000  # A photo has a map for each class, and all are held at once.
_INDEX_COLUMNS = ("input", "status", "folder", "verdict", "message")


def is_result(path: Path) -> bool:
    """Whether it is a map, mask, still or video in some run folder. Tables come first, so they mark it."""
    if path.parent.name in ("masks", "stills"):
        return _holds_results(path.parent.parent)
    return path.stem.partition("-")[0] in ("map", "annotated") and _holds_results(path.parent)


def _holds_results(folder: Path) -> bool:
    """By the one table that is the first to appear and the last to go, so that a kill leaves no doubt."""
    details = folder / "details.csv"
    if not details.is_file():
        return False
    with details.open("rb") as file:
        return b"verdict_rule" in file.readline(4096)


def _tables_of(subject: Subject) -> dict[str, tables.Table]:
    summary = tables.summary_table(subject.legend, [subject.quantities.totals])
    return finding_tables(subject) | {
        "summary": tables.with_constant(summary, scale_source=tables.scale_source(subject)),
        "zones": tables.zone_table(subject),
        "details": tables.details_table(subject),
    }


class RunFolder:
    def __init__(
        self, root: Path, survey: Survey, options: Options, given: Mapping[int, Path] | None = None
    ) -> None:
        """`given` holds, by input id, the paths that the index lists in place of the survey's own."""
        self.root = root
        self._given = given or {}
        self.sources = sources_of(survey)
        self._legend = survey.legend
        self._options = options
        self._extras = extras_of(survey.task)
        self._top_files = (*_TOP_FILES, *self._extras.files)
        self.names = picture_names(survey, self._is_free)
        self._index: dict[Path, tuple[str, ...]] = {}
        self._summed: list[Totals] = []
        self._latest: dict[int, Totals] = {}  # By input id: the one that may yet fail.
        self._tables_by_subject = WeakKeyDictionary[Subject, dict[str, tables.Table]]()

    def write_tables(self, subject: Subject, delivery: Delivery) -> None:
        """Whatever else the picture's folder holds from an earlier run goes when they are delivered."""
        name = self.names[subject.input.id]
        delivery.retire(self._result_paths(name))
        subject.extras.write_own_tables(subject, self.root / name, delivery)
        for table_name, table in self._tables(subject).items():  # The last draft is the first to appear.
            if table:
                write_csv(delivery.draft(self.root / name / f"{table_name}.csv"), table)
        self.record_success(subject)

    def record_success(self, subject: Subject) -> None:
        entry = subject.input
        path = self._given.get(entry.id, entry.path)
        self._index[path] = (str(path), "ok", self.names[entry.id], subject.quantities.verdict, "")
        self._summed = combine([*self._summed, *self._latest.values()])
        self._latest = {entry.id: subject.quantities.totals}

    def state_of(self, subject: Subject) -> object:
        """What the picture's folder is made from and holds. While that stays, it is up to date."""
        name = self.names[subject.input.id]
        cells = [list(column) for table in self._tables(subject).values() for column in table.values()]
        areas = [area.geometry.wkb for area in (*subject.zones, *subject.exclusions)]
        present = sorted(path.name for path in self._result_paths(name) if path.exists())
        return name, cells, areas, subject.legend.classes, self._options, present

    def write_maps(self, subject: Subject, delivery: Delivery, progress: Progress) -> None:
        folder = self.root / self.names[subject.input.id]
        subject.extras.write_own_files(
            subject,
            folder,
            delivery,
            self._options,
            progress.part(0.0, 1.0 if subject.input.is_video else 0.0),
        )
        if subject.input.is_video:
            return
        with subject.picture(progress.part(0.0, 0.1)) as picture:
            suffix = map_suffix(picture)
            path = delivery.draft(folder / f"map{suffix}")
            names = [layer.style.name for layer in subject.layers if layer.regions or self._legend.has_units]
            class_paths = {name: delivery.draft(folder / f"map-{name}{suffix}") for name in names}
            frame = MapFrame.of_picture(picture, subject.scale, self._options.full_size)
            draw_maps(subject, frame, path, class_paths, progress.part(0.1, 1.0))

    def write_masks(self, subject: Subject, delivery: Delivery, progress: Progress) -> None:
        masks: dict[str, list] = defaultdict(list)
        for layer in subject.layers:
            if layer.is_damage and self._options.masks and not subject.input.is_video:
                masks[layer.style.mask_name] += [masked_shape(row, subject.legend) for row in layer.regions]
        for index, (name, shapes) in enumerate(masks.items()):
            path = self.root / self.names[subject.input.id] / "masks" / f"{name}.tif"
            part = progress.part(index / len(masks), (index + 1) / len(masks))
            with subject.picture() as picture:
                draw_mask(shapes, picture, delivery.draft(path), part)

    def record_failure(self, entry: Input, message: str, delivery: Delivery) -> None:
        self.record_unusable(self._given.get(entry.id, entry.path), message)
        self._latest.pop(entry.id, None)
        delivery.retire(self._result_paths(self.names[entry.id]))

    def record_unusable(self, path: Path, message: str) -> None:
        self._index[path] = (str(path), "failed", "", "", message)

    def write_index(self, delivery: Delivery) -> None:
        rows = list(self._index.values())
        if not rows:
            return
        index = {name: [row[column] for row in rows] for column, name in enumerate(_INDEX_COLUMNS)}
        summary = self._extras.noted(
            tables.summary_table(self._legend, [*self._summed, *self._latest.values()])
        )
        write_csv(delivery.draft(self.root / "index.csv"), index)
        write_csv(delivery.draft(self.root / "summary.csv"), summary)

    def _tables(self, subject: Subject) -> dict[str, tables.Table]:
        if subject not in self._tables_by_subject:
            self._tables_by_subject[subject] = _tables_of(subject)
        return self._tables_by_subject[subject]

    def _result_paths(self, name: str) -> list[Path]:
        folder, classes = self.root / name, self._legend.names
        maps = ["map", *(f"map-{class_name}" for class_name in classes)]
        return [
            *(folder / f"{stem}{suffix}" for stem in maps for suffix in (".png", ".tif")),
            *(folder / "masks" / f"{style.mask_name}.tif" for style in self._legend.classes),
            *self._extras.own_files(folder),
            *(folder / f"{table}.csv" for table in _TABLES),  # Removed last, as they mark the folder.
        ]

    def _is_free(self, name: str) -> bool:
        """Whether results can go there without replacing a source, or anything that Soffit did not write."""
        folder = self.root / name
        if not folder.is_dir():
            return name.casefold() not in self._top_files and not folder.exists()
        present = [path for path in self._result_paths(name) if path.exists()]
        return not present or (_holds_results(folder) and not any(path in self.sources for path in present))


def write_folder(job: Job, target: Path) -> None:
    run = RunFolder(target, job.survey, job.options)

    def draw(subject: Subject, progress: Progress) -> None:
        run.write_maps(subject, job.delivery, progress.part(0.1, 0.7))
        run.write_masks(subject, job.delivery, progress.part(0.7, 1.0))

    def after_its_tables(entry: Input) -> Callable[[Progress], None]:
        run.write_tables(subject := job.load(entry), job.delivery)
        return partial(draw, subject)

    job.carry_out(map(after_its_tables, job.inputs), _MOST_PAIRED_PX)
    exported = {entry.path for entry in job.inputs}
    for entry in job.left_out:
        if entry.path not in exported:
            run.record_failure(entry, tables.why_left_out(entry), job.delivery)
    run.write_index(job.delivery)
    extras_of(job.snapshot.task).write_files(job.part(1.0, 1.0), target)
