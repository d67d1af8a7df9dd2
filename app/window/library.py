"""The picture library in the window."""

from collections.abc import Callable
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QMessageBox

from app.commands.feedback import describe_failure
from app.window.controller import Context, Controller
from survey.errors import SoffitError
from survey.imagery import open_picture
from survey.library import Entry, Library, Mark
from survey.library.export import FORMATS, export_library
from survey.library.labelled import import_entries, labels_of, read_labelled, renamed
from survey.library.library import describe, own_folder
from survey.library.records import VAL
from survey.library.surveys import add_survey
from survey.progress import Progress
from survey.store import Survey
from survey.words import translated
from widgets.dialogs.files import free_folder
from widgets.dialogs.form import NameDialog
from widgets.library.forms import ExportForm, ImportForm
from widgets.library.sheet import CROP_PX, LibrarySheet

_PAGE = 60
Label = tuple[Entry, Mark]


class LibraryKeeping(Controller):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._sheet: LibrarySheet | None = None
        self._classes: list[str] = []
        self._shown: list[Label] = []
        self._page = 0
        self.session.survey_changed.connect(self._enable)

    def open(self) -> None:
        if not self._sheet:
            self._sheet = sheet = LibrarySheet(self.window, str(own_folder()))
            slots: dict[str, Callable[[], object]] = {
                "add_survey": self.add_survey,
                "import": partial(self._ask_for_import, sheet),
                "export": partial(self._ask_for_export, sheet),
                "train": self.actions["train"].trigger,
                "add_class": partial(self._ask_for_class, sheet),
                "remove_class": partial(self._remove_class, sheet),
                "remove": partial(self._ask_to_remove, sheet),
                "previous": lambda: self._list(self._page - 1),
                "next": lambda: self._list(self._page + 1),
            }
            for name, slot in slots.items():
                sheet.button[name].clicked.connect(lambda _=False, slot=slot: slot())
            sheet.tree.currentItemChanged.connect(lambda: self._list(0))
            sheet.gallery.itemSelectionChanged.connect(self._enable)
            sheet.finished.connect(lambda: setattr(self, "_sheet", None))
        self._sheet.show()
        self._sheet.raise_()
        self._refresh(self.session.survey.task if self.session.survey else "")

    def _work(
        self, work: Callable[[Library, Progress], Any], then: Callable[[Any], object], **job: Any
    ) -> None:
        def refused(error: SoffitError) -> None:
            self._tell(describe_failure(error), is_problem=True)

        self.jobs.start(lambda progress: work(Library(), progress), then, on_refusal=refused, **job)

    def _change(self, title: str, work: Callable[[Library, Progress], str]) -> None:
        self._tell(f"{title}…")
        self._work(work, self._tell, title=title, on_end=self._refresh)

    def _tell(self, text: str, is_problem: bool = False) -> None:
        (self._sheet or self.window).notice.tell(translated(text), problem=is_problem)

    def _enable(self) -> None:
        if sheet := self._sheet:
            sheet.button["add_survey"].setEnabled(self.has_survey())
            sheet.button["remove"].setEnabled(bool(sheet.gallery.selectedItems()))
            sheet.button["export"].setEnabled(bool(self._shown))

    def _refresh(self, branch: str = "") -> None:
        def show(found: tuple[list[str], dict[str, int], dict[str, int]]) -> None:
            if self._sheet:
                self._classes = found[0]
                self._sheet.show_classes(*found, branch or self._sheet.branch)
                self._list(0 if branch else self._page)

        if self._sheet:
            self._work(
                lambda own, _: (own.classes(), own.counts(), own.counts(VAL)), show, key="library-tree"
            )

    def _list(self, page: int) -> None:
        if self._sheet:
            self._work(partial(_page_of, self._sheet.branch, page), self._show_page, key="library-page")

    def _show_page(self, found: tuple[int, int, list[Label], list]) -> None:
        if sheet := self._sheet:
            self._page, total, self._shown, crops = found
            first, last = self._page * _PAGE + 1, self._page * _PAGE + len(crops)
            sheet.show_crops(crops)
            words = self.tr("{0:,} to {1:,} of {2:,}") if total else self.tr("No pictures here yet.")
            sheet.caption.setText(words.format(first, last, total))
            sheet.button["previous"].setEnabled(first > 1)
            sheet.button["next"].setEnabled(last < total)
            self._enable()

    def add_survey(self) -> None:
        if survey := self.session.survey:
            title = self.tr("Adding to the library")
            self.session.when_saved(lambda: self._change(title, partial(_added, survey)))

    def _ask_for_class(self, sheet: LibrarySheet) -> None:
        def add(name: str) -> None:
            self._work(lambda own, _: own.add_class(name), self._refresh)

        parent = sheet.branch.rpartition("/")[0] or sheet.branch
        dialog = NameDialog(sheet, self.tr("Add a class"), f"{parent}/", add)
        dialog.name.end(False)
        dialog.open()

    def _remove_class(self, sheet: LibrarySheet) -> None:
        branch = sheet.branch
        self._work(lambda own, _: own.remove_class(branch), lambda _: self._refresh())

    def _ask_to_remove(self, sheet: LibrarySheet) -> None:
        labels = [self._shown[index.row()] for index in sheet.gallery.selectedIndexes()]

        def remove(own: Library, progress: Progress) -> str:
            for entry, mark in labels:
                own.remove_marks(entry.id, [mark])
            return ""

        asked = self.tr("Remove the selected labels ({0}) from the library? This cannot be undone.")
        if (
            QMessageBox.question(sheet, sheet.windowTitle(), asked.format(len(labels)))
            == QMessageBox.StandardButton.Yes
        ):
            self._change(self.tr("Removing"), remove)

    def _ask_for_import(self, sheet: LibrarySheet) -> None:
        def add(entries: list[Entry], names: dict[str, str]) -> None:
            def work(own: Library, progress: Progress) -> str:
                return describe(import_entries(own, renamed(entries, names), "", progress))

            self._change(self.tr("Importing"), work)

        def ask(entries: list[Entry]) -> None:
            if self._sheet:
                self._tell("")
                root = self._sheet.branch.partition("/")[0]
                ImportForm(self._sheet, labels_of(entries), self._classes, root, partial(add, entries)).open()

        if folder := self.ask("labels", sheet).for_folder(self.tr("A folder of labelled pictures")):
            self._tell(self.tr("Reading the labels…"))
            self._work(lambda *_: read_labelled(folder), ask, key="library-import")

    def _ask_for_export(self, sheet: LibrarySheet) -> None:
        def export(form: str) -> None:
            def work(own: Library, progress: Progress) -> str:
                target = free_folder(Path(str(folder)), f"{branch.replace('/', '-')}-{form}")
                return said.format(export_library(own, branch, form, target, progress), target)

            said = self.tr("Wrote {0:,} pictures to {1}.")
            if folder := self.ask("exports", sheet).for_folder(self.tr("Where to put the new folder")):
                self._change(self.tr("Exporting the library"), work)

        branch = sheet.branch
        ExportForm(sheet, branch, {name: form.title for name, form in FORMATS.items()}, export).open()


def _added(survey: Survey, library: Library, progress: Progress) -> str:
    with survey.snapshot() as snapshot:
        return describe(add_survey(library, snapshot, progress))


def _page_of(
    branch: str, page: int, library: Library, progress: Progress
) -> tuple[int, int, list[Label], list]:
    labels = [(entry, mark) for entry in library.entries(branch) for mark in entry.marks]
    page = max(0, min(page, (len(labels) - 1) // _PAGE))
    shown, crops = labels[page * _PAGE :][:_PAGE], []
    for path, own in groupby(shown, key=lambda label: label[0].path):
        progress.check()
        with open_picture(path) as picture:
            for entry, mark in own:
                box = mark.box_in(picture.box).grown(12 * mark.is_outline)
                crops.append((picture.crop(box, 2 * CROP_PX), mark.name, entry.origin))
    return page, len(labels), shown, crops
