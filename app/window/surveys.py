"""Opening pictures and surveys, naming a survey, and the recent list."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu

from app.window.actions import Action
from app.window.adding import SUFFIX, Gathered, add_all, gather, sample_of, unnamed_folder, unnamed_survey
from app.window.controller import Context, Controller
from app.window.task_controls import TaskChoice
from survey.errors import SurveyError
from survey.imagery import PICTURE_SUFFIXES
from survey.imagery.video import VIDEO_SUFFIXES
from survey.progress import Progress
from survey.store import Survey, Whereabouts
from survey.store.following import reviews_left_behind
from widgets.dialogs.project import ProjectDialog
from widgets.panels.parts import plain_title


class Surveys(Controller):
    def __init__(self, context: Context, tasks: TaskChoice) -> None:
        super().__init__(context)
        self._tasks = tasks
        page = self.window.start_page
        page.pictures_wanted.connect(self._ask_for_pictures)
        page.survey_wanted.connect(self._ask_for_survey)
        page.sample_wanted.connect(self.open_sample)
        page.recent_chosen.connect(self.open_survey)
        self.window.dropped.connect(self.open_files)
        self.window.activated.connect(lambda: self.session.edit(Survey.refresh))
        self.session.survey_changed.connect(self._show_survey)

    def offered(self) -> list[Action]:
        tr, is_open = self.tr, self.has_survey
        return [
            Action(
                "open",
                tr("Open pictures…"),
                self._ask_for_pictures,
                "file/1",
                ("Ctrl+O",),
                "open",
                tr("Open"),
            ),
            Action("open_folder", tr("Open a folder…"), self._ask_for_folder, "file/1"),
            Action("open_survey", tr("Open a survey…"), self._ask_for_survey, "file/1", ("Ctrl+Shift+O",)),
            Action("sample", tr("Open the generated sample"), self.open_sample, "file/1"),
            Action(
                "save_as",
                tr("Save as…"),
                self._ask_where_to_save,
                "file/2",
                ("Ctrl+Shift+S",),
                enabled=is_open,
            ),
            Action("save", tr("Save"), self._save, "", ("Ctrl+S",), enabled=is_open),
            Action("project", tr("Project details…"), self._ask_for_project, "file/2", enabled=is_open),
            Action(
                "close", tr("Close the survey"), self._close, "file/9", ("Ctrl+W", "Ctrl+N"), enabled=is_open
            ),
            Action("quit", tr("Quit"), self.window.close, "file/9", ("Ctrl+Q",)),
        ]

    def list_recent_in(self, file_menu: QMenu) -> None:
        recent = QMenu(self.tr("Recent surveys"), file_menu)
        file_menu.insertMenu(self.actions["sample"], recent)

        def fill() -> None:
            recent.clear()
            for path in self.preferences.recent[:12]:
                recent.addAction(plain_title(path.stem), partial(self.open_survey, path))
            recent.setEnabled(not recent.isEmpty())

        file_menu.aboutToShow.connect(fill)

    def open_files(self, files: Sequence[Path]) -> None:
        """Pictures and folders join the open survey, or the one given with them."""
        surveys = [path for path in files if path.suffix.lower() == SUFFIX]
        pictures = [path for path in files if path not in surveys]
        if len(surveys) > 1:
            self.notices.report(self.tr("Open one survey at a time. To compare two, use the Review menu."))
        elif surveys:
            self.open_survey(surveys[0], lambda: self.open_files(pictures))
        elif pictures:
            self._tasks.suit(pictures)
            then = self._join if self.session.survey else partial(self._begin, pictures)
            self._tasks.current.open_files(
                pictures, lambda chosen, problems: self._gather(chosen, then, problems)
            )

    def open_sample(self) -> None:
        """In a survey of its own, so that it never counts in the user's totals."""
        files = [sample_of(self._tasks.current.task)]
        self._gather(files, partial(self._begin, files))

    def open_survey(self, path: Path, then: Callable[[], object] = lambda: None) -> None:
        def adopt(survey: Survey) -> None:
            self.preferences.remember(survey.path)
            self.session.adopt(survey)
            then()

        if self.session.survey and self.session.survey.path == path.resolve():
            then()
        else:
            self._start(lambda progress: Survey.open(path), adopt, path.name)

    def _gather(
        self, files: Sequence[Path], then: Callable[[Gathered], object], problems: Sequence[str] = ()
    ) -> None:
        def take(gathered: Gathered) -> None:
            gathered.problems[:0] = problems
            if gathered.has_pictures:
                then(gathered)
            else:
                self._report(gathered.problems)

        if not files:
            take(Gathered())
            return
        self.notices.clear()
        self.jobs.start(
            partial(gather, files, self._tasks.current.task),
            take,
            title=self.tr("Opening {0}").format(files[0].name),
        )

    def _begin(self, files: Sequence[Path], gathered: Gathered, afresh: bool = False) -> None:
        """The same files as last time lead back to the same survey, so that no review seems lost."""
        task = self._tasks.current.task
        earlier = None if afresh else self.preferences.survey_begun_with(files, task)
        units = self.preferences.units

        def begin(progress: Progress) -> Survey:
            if earlier:
                try:
                    return Survey.open(earlier)
                except SurveyError as error:
                    gathered.problems.insert(0, f"{error} {self.tr('A new survey was begun.')}")
            return unnamed_survey(files[0], task, units)

        def adopt(survey: Survey) -> None:
            self.preferences.remember(survey.path, begun_with=files, task=task)
            self.session.adopt(survey)
            if survey.path == earlier:
                again = self.tr("Begin a new survey"), partial(self._begin, files, gathered, afresh=True)
                self.notices.tell(
                    self.tr("Going on with “{0}”, where you left off.").format(earlier.stem), again
                )
            self._join(gathered)

        self._start(begin, adopt, files[0].name)

    def _start(self, work: Callable[[Progress], Survey], adopt: Callable[[Survey], None], name: str) -> None:
        self.jobs.start(work, adopt, title=self.tr("Opening {0}").format(name), key="open")

    def _join(self, gathered: Gathered) -> None:
        def join(survey: Survey, progress: Progress) -> int | None:
            first = add_all(survey, gathered.headers, progress)
            paths = (header.path for header in gathered.headers)
            gathered.problems[:0] = map(str, reviews_left_behind(survey, paths))
            return first

        def show(input_id: int | None) -> None:
            if input_id != self.session.input_id or self.session.whereabouts is not Whereabouts.FOUND:
                self.session.show(input_id)
            self._report(gathered.problems)

        if survey := self.session.survey:
            self.jobs.start(partial(join, survey), show, title=self.tr("Adding pictures"))

    def _report(self, problems: list[str]) -> None:
        if problems:
            others = self.tr(" Other files that could not be read: {0}.").format(len(problems) - 1)
            self.notices.report(problems[0] + (others if problems[1:] else ""))

    def _close(self) -> None:
        self.session.adopt(None)

    def _show_survey(self) -> None:
        self.notices.clear()
        self.window.show_workspace(self.has_survey())
        if not self.has_survey():
            self.window.start_page.show_recent(self.preferences.recent)
        self._show_title()

    def _show_title(self) -> None:
        survey = self.session.survey
        self.window.setWindowTitle(f"{survey.path.stem} – Soffit" if survey else "Soffit")

    def _ask_for_pictures(self) -> None:
        patterns = " ".join(
            f"*{suffix} *{suffix.upper()}" for suffix in sorted({*PICTURE_SUFFIXES, *VIDEO_SUFFIXES, SUFFIX})
        )
        kinds = self.tr("Pictures and surveys ({0});;All files (*)").format(patterns)
        if files := self.ask("pictures").for_files(self.tr("Open pictures"), kinds):
            self.open_files(files)

    def _ask_for_folder(self) -> None:
        if folder := self.ask("pictures").for_folder(self.tr("Open a folder")):
            self.open_files([folder])

    def _ask_for_survey(self) -> None:
        kinds = self.tr("Surveys (*.soffit);;All files (*)")
        if path := self.ask("surveys").for_file(self.tr("Open a survey"), kinds):
            self.open_survey(path)

    def _save(self) -> None:
        if (survey := self.session.survey) and survey.path.parent != unnamed_folder():
            self.session.when_saved(lambda: self._say_saved(survey.path))
        else:
            self._ask_where_to_save()

    def _ask_where_to_save(self) -> None:
        if (survey := self.session.survey) is None:
            return
        earlier = survey.path

        def saved(_: None) -> None:
            self.preferences.remember(survey.path, copy_of=earlier)
            self._show_title()
            self._say_saved(survey.path)
            if earlier.parent == unnamed_folder() and not earlier.samefile(survey.path):
                earlier.unlink()  # It has been named; a stale twin in the recent list would mislead.

        title, name = self.tr("Save the survey as"), earlier.stem + SUFFIX
        if target := self.ask("surveys").for_target(title, name, self.tr("Surveys")):
            self.session.edit(lambda survey: survey.save_as(target), saved)

    def _say_saved(self, path: Path) -> None:
        self.notices.tell(self.tr("Every edit is saved as you make it, in {0}.").format(path))

    def _ask_for_project(self) -> None:
        if survey := self.session.survey:
            ProjectDialog(
                self.window,
                survey.project,
                lambda project: self.session.edit(lambda own: own.set_project(project)),
            ).open()
