"""What every controller is given."""

from collections.abc import Iterable
from dataclasses import dataclass

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from app.window.actions import Action, Actions
from app.window.asking import Asking
from app.window.jobs import Jobs
from app.window.layout import MainWindow
from app.window.notices import Notices
from app.window.preferences import Preferences
from app.window.session import Session
from survey.units import UnitSystem


@dataclass(frozen=True)
class Context:
    window: MainWindow
    session: Session
    jobs: Jobs
    notices: Notices
    preferences: Preferences
    actions: Actions


class Controller(QObject):
    def __init__(self, context: Context) -> None:
        super().__init__(context.window)
        self.window, self.session, self.jobs = context.window, context.session, context.jobs
        self.notices, self.preferences, self.actions = context.notices, context.preferences, context.actions

    @property
    def units(self) -> UnitSystem:
        """The open survey's or, with none, those last chosen."""
        survey = self.session.survey
        return survey.units if survey else self.preferences.units

    def offered(self) -> Iterable[Action]:
        return ()

    def ask(self, purpose: str, over: QWidget | None = None) -> Asking:
        return Asking(over or self.window, self.preferences, purpose)

    def has_survey(self) -> bool:
        return self.session.survey is not None

    def has_picture(self) -> bool:
        return self.session.picture is not None

    def has_selection(self) -> bool:
        return len(self.session.selection) > 0
