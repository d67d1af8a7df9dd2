"""Puts the window and its controllers together, and takes them apart."""

from PySide6.QtCore import QObject

from app.window.actions import Actions
from app.window.appearance import Appearance
from app.window.areas import Areas
from app.window.buildings import BuildingsControls
from app.window.comparing import Comparing
from app.window.controller import Context, Controller
from app.window.details import Details
from app.window.drone import DroneControls
from app.window.exporting import Exporting
from app.window.help import Help
from app.window.history import History
from app.window.inspecting import Inspecting
from app.window.jobs import Jobs
from app.window.languages import Languages, choose_language
from app.window.layout import MainWindow
from app.window.menus import Menus
from app.window.notices import Notices
from app.window.other_work import OtherWork
from app.window.pictures import Pictures
from app.window.preferences import Preferences
from app.window.relinking import Relinking
from app.window.reviewing import Reviewing
from app.window.road import RoadControls
from app.window.scaling import Scaling
from app.window.session import Session
from app.window.status import Status
from app.window.surveys import Surveys
from app.window.task_controls import TaskChoice
from app.window.teaching import Teaching
from app.window.tools import Tools
from app.window.totals import Totalling
from app.window.viewing import Viewing
from app.window.wall import WallWindows

# Groups of the menus. The other actions and their keys must not reach a survey that is out of sight.
_ON_EVERY_PAGE = {"file/9", "view/8", "view/9", "tools/8", "tools/9", "help/1"}


class Workbench(QObject):
    def __init__(self) -> None:
        super().__init__()
        preferences = Preferences()
        choose_language(preferences)
        self.window = window = MainWindow()
        self.jobs, self.notices, self.actions = Jobs(window), Notices(window.notice), Actions(window)
        self.session = Session(self.jobs)
        context = Context(window, self.session, self.jobs, self.notices, preferences, self.actions)
        self._make_controllers(context)
        for controller in window.findChildren(Controller):
            self.actions.add(controller.offered())
        self.actions.forbid(self.actions.outside(_ON_EVERY_PAGE), lambda: window.is_away)
        self.menus = Menus(window, self.actions)
        self.surveys.list_recent_in(self.menus.menus["file"])
        self.jobs.failed.connect(self.notices.report)
        window.canvas.failed.connect(self._report_unreadable)
        window.closing.connect(self._shut_down)
        session = self.session
        for signal in (
            session.survey_changed,
            session.changed,
            session.selection_changed,
            self.jobs.changed,
            self.jobs.all_saved,
            window.canvas.tool_changed,
            window.page_changed,
        ):
            signal.connect(self.actions.refresh)
        session.adopt(None)

    def _report_unreadable(self, message: str) -> None:
        """A picture that is known to have failed says so in its own banner."""
        if not (self.session.shown and self.session.shown.input.message == message):
            self.notices.report(message)

    def _make_controllers(self, context: Context) -> None:
        Viewing(context)  # Before those that read the canvas.
        self.tools = Tools(context)
        self.wall = WallWindows(context, self.tools)
        self.buildings = BuildingsControls(context, self.tools)
        self.drone = DroneControls(context, self.tools)
        self.tasks = TaskChoice(
            context, [self.wall, RoadControls(context, self.tools), self.buildings, self.drone]
        )
        self.surveys = Surveys(context, self.tasks)
        self.inspecting = Inspecting(context, self.tasks)
        self.totalling = Totalling(context)
        self.pictures = Pictures(context, self.inspecting, self.totalling)
        reviewing = Reviewing(context)
        History(context, reviewing)
        Teaching(context, reviewing)
        Areas(context, self.tools, self.totalling)
        Scaling(context, self.tools)
        self.languages = Languages(context)
        self.other_work = OtherWork(context, self.surveys, self.inspecting)
        for make in (Relinking, Details, Exporting, Comparing, Status, Appearance, Help):
            make(context)

    @property
    def is_busy(self) -> bool:
        """Whether anything is still to be saved, worked out or drawn."""
        drawing = (
            self.window.canvas.is_busy or self.window.review.gallery.is_busy or self.tasks.current.is_busy
        )
        return self.jobs.is_saving or bool(self.jobs.running) or self.totalling.is_due or drawing

    def _shut_down(self) -> None:
        self.window.closing.disconnect(self._shut_down)
        self.window.selected.finish_note()
        self.window.hide()
        self.jobs.cancel_all()
        self.session.show(None)  # Closing the picture frees the threads that wait on it.
        for controls in self.tasks.controls.values():
            controls.shutdown()
        self.window.canvas.shutdown()
        self.window.review.gallery.shutdown()
        self.jobs.shut_down()
        if self.session.survey:
            self.session.survey.close()
