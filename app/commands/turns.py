"""Where each input of a batch is inspected when its turn comes: here, or on a cluster."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Any

from app.batch import inspected, open_for, request_for
from app.commands.feedback import show_error
from inference.task import Request
from survey.errors import InputError, SchedulerError
from survey.findings import Inspection
from survey.progress import Progress
from survey.store import Input, Survey

if TYPE_CHECKING:
    from app.cluster import Cluster

Runner = Callable[[str, Request], Inspection]
_PHOTO_PX = 25e6  # A larger picture keeps every core busy by itself.
_HUGE_PX = 200e6  # Beyond any camera's photo.
_PX_A_VIDEO_BYTE = 4  # What takes about as long.


@dataclass(frozen=True)
class Turn:
    entry: Input
    settings: Mapping[str, Any]
    is_inspected: bool  # By an earlier run.

    @property
    def weight(self) -> int:
        """Roughly as the time that it will take."""
        entry = self.entry
        if self.is_inspected or not entry.width:
            return 1
        if entry.is_video:
            return _PX_A_VIDEO_BYTE * int(entry.fingerprint.partition(":")[0])
        return entry.width * entry.height


class Dispatcher(ABC):
    """Starts pictures ahead of their turn, so that one is inspected while another is written out."""

    def __init__(self, model_path: Path | None) -> None:
        self._model_path = model_path
        self._begun: dict[int, Runner] = {}

    def expect(self, survey: Survey, turns: Sequence[Turn]) -> None:
        """Before the first turn."""
        self._survey, self._place_of = survey, {turn.entry.id: place for place, turn in enumerate(turns)}
        due = [turn for turn in turns if not turn.is_inspected and turn.entry.width]
        self._waiting = deque(self._taken_ahead(due))

    def runner(self, entry: Input) -> Runner:
        def is_passed(input_id: int) -> bool:  # It failed to open in its turn.
            return self._place_of[input_id] < self._place_of[entry.id]

        survey = self._survey
        self._begun = {input_id: run for input_id, run in self._begun.items() if not is_passed(input_id)}
        while self._waiting and len(self._begun) < self._in_hand():
            turn = self._waiting.popleft()
            if not is_passed(turn.entry.id):
                # One that no longer opens is reported in its turn.
                with suppress(InputError), open_for(survey.task, turn.entry.path) as picture:
                    request = request_for(survey, turn.entry.id, picture, turn.settings, self._model_path)
                    self._begun[turn.entry.id] = self._start(survey.task, request)
        return self._begun.pop(entry.id, self._in_its_turn)

    @abstractmethod
    def _taken_ahead(self, due: Sequence[Turn]) -> Iterable[Turn]: ...

    @abstractmethod
    def _in_hand(self) -> int: ...

    @abstractmethod
    def _start(self, task: str, request: Request) -> Runner:
        """The request's picture is closed when this returns."""

    def _in_its_turn(self, task: str, request: Request) -> Inspection:
        return inspected(task, request)


class _LocalDispatcher(Dispatcher):
    """One photo at a time, since each takes a few hundred megabytes."""

    def __init__(self, model_path: Path | None) -> None:
        super().__init__(model_path)
        self._pool, self._stopped = ThreadPoolExecutor(1, "ahead"), Event()

    def close(self) -> None:
        self._stopped.set()
        self._pool.shutdown(cancel_futures=True)

    def _taken_ahead(self, due: Sequence[Turn]) -> Iterable[Turn]:
        photos = [turn for turn in due if not turn.entry.is_video and turn.weight <= _PHOTO_PX]
        return photos if len(photos) > 1 else ()

    def _in_hand(self) -> int:
        return 2

    def _start(self, task: str, request: Request) -> Runner:
        picture = open_for(task, request.picture.path)
        picture.read_ahead()
        ahead = replace(request, picture=picture, progress=Progress(cancelled=self._stopped))
        future = self._pool.submit(inspected, task, ahead)

        def collect(_: str, in_turn: Request) -> Inspection:
            with picture:
                inspection = future.result()
                in_turn.picture.prepare(in_turn.progress)  # It takes over the decoded pixels, for the maps.
            return inspection

        return collect


class _ClusterDispatcher(Dispatcher):
    """A huge picture, or each of a few, is shared out in its turn."""

    def __init__(self, cluster: "Cluster", model_path: Path | None) -> None:
        super().__init__(model_path)
        self._cluster = cluster

    def _taken_ahead(self, due: Sequence[Turn]) -> Iterable[Turn]:
        if due:
            self._cluster.wait_for_workers()
        largest_px = _HUGE_PX if len(due) >= self._cluster.threads else 0
        return (turn for turn in due if turn.entry.is_video or turn.weight <= largest_px)

    def _in_hand(self) -> int:
        return self._cluster.in_hand

    def _start(self, task: str, request: Request) -> Runner:
        return self._cluster.start(task, request)

    def _in_its_turn(self, task: str, request: Request) -> Inspection:
        return self._cluster.in_parts(task, request)


@contextmanager
def dispatcher_for(scheduler: str | None, model_path: Path | None) -> Iterator[Dispatcher]:
    if scheduler is None:
        with closing(_LocalDispatcher(model_path)) as dispatcher:
            yield dispatcher
        return
    if not find_spec("distributed"):
        raise SchedulerError(
            '--scheduler needs Dask. In Soffit\'s source folder, run pip install ".[cluster]".'
        )
    from app.cluster import Cluster

    with Cluster(scheduler, show_error) as cluster:
        yield _ClusterDispatcher(cluster, model_path)
