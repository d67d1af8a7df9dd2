"""Verdicts by key, and the gallery and table that they are given in."""

from collections.abc import Callable
from functools import partial
from itertools import dropwhile, islice

from app.window.actions import Action
from app.window.controller import Context, Controller
from app.window.session import Change
from survey.legend import LegendClass
from survey.store import Survey, Topic
from widgets.panels.parts import plain_title

_CLASS_KEYS = 9


class Reviewing(Controller):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._panel, self._list = self.window.review, self.window.review.findings
        self._moves_on = self.preferences.flag("move_on", True)
        self._list.chosen.connect(self.go_to)
        self.window.classes.filter_changed.connect(self._panel.follow_legend_filter)
        self.session.picture_changed.connect(lambda: self._panel.gallery.set_picture(self.session.picture))
        self.session.changed.connect(self._follow)
        self.session.selection_changed.connect(lambda: self._list.show_selection(self.session.selection))

    def offered(self) -> list[Action]:
        tr, some, panel = self.tr, self.has_selection, self._panel
        return [
            Action(
                "next",
                tr("Next finding"),
                partial(self._step, 1),
                "review/1",
                ("N",),
                enabled=lambda: self._has_rows() or self._next_picture() is not None,
            ),
            Action(
                "previous",
                tr("Previous finding"),
                partial(self._step, -1),
                "review/1",
                ("P",),
                enabled=self._has_rows,
            ),
            Action(
                "accept",
                tr("Accept"),
                partial(self._judge, Survey.accept),
                "review/2",
                ("A",),
                "accept",
                enabled=some,
            ),
            Action(
                "reject",
                tr("Reject"),
                partial(self._judge, Survey.reject),
                "review/2",
                ("X",),
                "reject",
                enabled=some,
            ),
            Action(
                "reset",
                tr("Mark as unreviewed"),
                partial(self._edit, Survey.reset),
                "review/2",
                ("U",),
                enabled=some,
            ),
            *map(self._class_action, range(_CLASS_KEYS)),
            Action(
                "move_on",
                tr("Move on after a verdict"),
                self._toggle_moving,
                "review/4",
                checked=lambda: self._moves_on,
            ),
            Action(
                "table",
                tr("Findings as a table"),
                panel.toggle_table,
                "view/3",
                ("T",),
                "table",
                tr("Table"),
                enabled=self.has_survey,
                checked=lambda: panel.shows_table,
            ),
            Action(
                "select_all",
                tr("Select all listed"),
                lambda: self.session.select(self._list.ids),
                "edit/2",
                ("Ctrl+A",),
                enabled=self._has_rows,
            ),
            Action(
                "select_none",
                tr("Select none"),
                lambda: self.session.select(()),
                "edit/2",
                ("Ctrl+Shift+A",),
                enabled=some,
            ),
            Action(
                "delete", tr("Delete"), partial(self._edit, Survey.delete), "edit/3", ("Del",), enabled=some
            ),
        ]

    def go_to(self, ids: list[int]) -> None:
        self.session.select(ids)
        if len(self.session.selection) == 1 and (shown := self.session.shown) and self.has_picture():
            self.session.sought.emit(shown.findings[ids[0]])
            self.window.canvas.centre_on(shown.findings[ids[0]].geometry)

    @property
    def _classes(self) -> tuple[LegendClass, ...]:
        return self.session.shown.legend.classes if self.session.shown else ()

    def _class_action(self, number: int) -> Action:
        return Action(
            f"class_{number + 1}",
            "",
            lambda: self._judge(Survey.reclass, self._classes[number].name),
            "review/3",
            (str(number + 1),),
            enabled=self.has_selection,
            visible=lambda: number < len(self._classes),
        )

    def _has_rows(self) -> bool:
        return len(self._list) > 0

    def _edit(self, method: Callable[..., None], *values: str) -> None:
        self.session.edit_shown(method, self.session.selection, *values)

    def _judge(self, method: Callable[..., None], *values: str) -> None:
        self._edit(method, *values)
        if self._moves_on and len(self.session.selection) == 1:
            following = self._list.next_to_review(int(self.session.selection[0]))
            if following is not None:
                self.go_to([following])

    def _step(self, positions: int) -> None:
        self._panel.setFocus()
        is_at_end = self._list.current == len(self._list) - 1
        if positions > 0 and is_at_end and (following := self._next_picture()) is not None:
            self.session.show(following)
            self.session.when_saved(
                lambda: self._list.step(1) if self.session.is_showing(following) else None
            )
        else:
            self._list.step(positions)

    def _next_picture(self) -> int | None:
        session = self.session
        if session.survey is None or session.shown is None:
            return None
        ids = (entry.id for entry in session.survey.inputs)
        return next(islice(dropwhile(session.shown.input.id.__ne__, ids), 1, None), None)

    def _toggle_moving(self) -> None:
        self._moves_on = not self._moves_on
        self.preferences.keep("move_on", self._moves_on)

    def _follow(self, change: Change) -> None:
        self._panel.show_findings(self.session.shown, change.touched)
        if change.concerns(Topic.LEGEND):
            for key, entry in enumerate(self._classes[:_CLASS_KEYS], 1):
                self.actions[f"class_{key}"].setText(plain_title(entry.title))
