"""Thumbnails and verdicts for the list of pictures: one at a time, and only for the rows in sight."""

from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QImage

from app.batch import open_for
from app.window.controller import Context, Controller
from app.window.session import Change
from app.window.totals import Totalling
from survey.errors import InputError
from survey.progress import Progress
from survey.quantities import Totals, quantify
from survey.store import Input, Status, Survey, Topic, Whereabouts
from widgets.panels.crops import as_image

_THUMBNAIL_PX = 96
_MOST_KEPT = 500
_LARGEST_UNSEEN_PX = 120e6  # A larger picture is not decoded for a thumbnail's sake alone.


@dataclass(frozen=True)
class Preview:
    thumbnail: QImage | None = None
    is_lost: bool = False
    verdict: str = ""
    totals: Totals | None = None


class Previews(Controller):
    changed = Signal()

    def __init__(self, context: Context, totalling: Totalling) -> None:
        super().__init__(context)
        self._totalling = totalling
        self._known: dict[int, Preview] = {}
        self._looked_at: set[int] = set()
        self._judged: set[int] = set()
        self.session.survey_changed.connect(self._start_afresh)
        self.session.changed.connect(self._follow)
        totalling.counted.connect(self._take_figures)
        self.window.inputs.verticalScrollBar().valueChanged.connect(self.fetch)
        self.window.inputs.verticalScrollBar().rangeChanged.connect(self.fetch)

    def __getitem__(self, input_id: int) -> Preview:
        return self._known.get(input_id, Preview())

    def fetch(self) -> None:
        survey = self.session.survey
        if survey is None or self.jobs.is_running("preview"):
            return
        for entry in survey.inputs[self.window.inputs.rows_in_sight]:
            is_shown = entry.id == self.session.input_id
            if entry.id not in self._looked_at:
                self._looked_at.add(entry.id)
                work = partial(_look, survey, entry, is_shown)
            elif entry.id not in self._judged and entry.status is Status.OK and not is_shown:
                self._judged.add(entry.id)
                work = partial(_judge, survey, entry)
            else:
                continue
            self.jobs.start(work, partial(self._take, entry.id), key="preview", on_end=self.fetch)
            return

    def _start_afresh(self) -> None:
        self.jobs.cancel("preview")
        self._known, self._looked_at, self._judged = {}, set(), set()

    def _follow(self, change: Change) -> None:
        if any(event.topic is Topic.RELOADED for event in change.events):
            self._judged.clear()
        self._judged -= {event.input_id for event in change.events}
        if change.before is None and (shown := self.session.shown) and self[shown.input.id].thumbnail is None:
            # Relinking this picture may have found others too.
            self._looked_at -= {shown.input.id, *(key for key, known in self._known.items() if known.is_lost)}

    def _take_figures(self) -> None:
        if figures := self._totalling.figures:
            self._judged.add(figures.snapshot.input.id)
            self._take(figures.snapshot.input.id, {"verdict": figures.verdict, "totals": figures.totals})

    def _take(self, input_id: int, facts: dict) -> None:
        self._known[input_id] = replace(self._known.pop(input_id, Preview()), **facts)
        if len(self._known) > _MOST_KEPT:
            del self._known[oldest := next(iter(self._known))]
            self._looked_at.discard(oldest)
            self._judged.discard(oldest)
        self.changed.emit()


def _look(survey: Survey, entry: Input, is_shown: bool, progress: Progress) -> dict:
    if survey.locate(entry.id) is not Whereabouts.FOUND:
        return {"is_lost": True, "thumbnail": None}
    if entry.width * entry.height > _LARGEST_UNSEEN_PX and not is_shown:
        return {"is_lost": False}
    try:
        with open_for(survey.task, entry.path) as picture:
            picture.prepare(progress)
            return {"is_lost": False, "thumbnail": as_image(picture.thumbnail(_THUMBNAIL_PX))}
    except InputError as error:
        if entry.status is Status.NEW:
            survey.mark_failed(entry.id, str(error))
        return {"is_lost": False}


def _judge(survey: Survey, entry: Input, progress: Progress) -> dict:
    with survey.snapshot([entry.id]) as snapshot:
        found = quantify(snapshot.load(entry.id), by_type=False)
    return {"verdict": found.verdict, "totals": found.totals}
