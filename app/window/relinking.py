"""Following a picture that has been moved, saved again or changed."""

from functools import partial
from pathlib import Path

from app.batch import open_for
from app.window.actions import Action
from app.window.controller import Context, Controller
from survey.errors import InputError
from survey.progress import Progress
from survey.store import Survey, Whereabouts
from survey.store.following import follow_files, follow_resaving


class Relinking(Controller):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.session.survey_changed.connect(self._follow_survey)
        self.session.picture_changed.connect(self._follow_shown)

    def offered(self) -> list[Action]:
        return [Action("locate", self.tr("Locate this picture…"), self._ask, "file/3", enabled=self._is_lost)]

    def _is_lost(self) -> bool:
        return self.session.whereabouts is not Whereabouts.FOUND

    def _follow_survey(self) -> None:
        self.jobs.cancel("follow")
        if survey := self.session.survey:
            self.jobs.start(partial(follow_files, survey, None), key="follow")

    def _follow_shown(self) -> None:
        self.jobs.cancel("follow shown")
        survey, shown = self.session.survey, self.session.shown
        if not (survey and shown and self.session.whereabouts is Whereabouts.CHANGED):
            return

        def follow(progress: Progress) -> bool:
            follow_resaving(survey, shown.input.path, progress)
            return survey.locate(shown.input.id) is Whereabouts.FOUND

        def show(is_found: bool) -> None:
            if is_found and self.session.input_id == shown.input.id:
                self.session.show(shown.input.id)

        self.jobs.start(follow, show, key="follow shown")

    def _ask(self) -> None:
        if shown := self.session.shown:
            title = self.tr("Where is {0}?").format(shown.input.name)
            if path := self.ask("pictures").for_file(title, self.tr("All files (*)"), shown.input.name):
                self._relink(shown.input.id, path)

    def _relink(self, input_id: int, path: Path, allow_changed: bool = False) -> None:
        def finish(is_relinked: bool) -> None:
            if is_relinked:
                self.notices.clear()
                self.session.show(input_id)
            else:
                text = self.tr("{0} has the size of the picture that was surveyed, but is not the same file.")
                anyway = self.tr("Use it anyway"), partial(self._relink, input_id, path, allow_changed=True)
                self.notices.report(text.format(path), anyway)

        self.session.edit(partial(_relinked, input_id, path, allow_changed), finish)


def _relinked(input_id: int, path: Path, allow_changed: bool, survey: Survey) -> bool:
    """False for another file of the same size, such as a retouched copy, which the findings may still fit."""
    try:
        survey.relink(input_id, path, allow_changed)
    except InputError:
        entry = survey.input(input_id)
        with open_for(survey.task, path) as picture:
            if (picture.width, picture.height) != (entry.width, entry.height):
                raise
        return False
    return True
