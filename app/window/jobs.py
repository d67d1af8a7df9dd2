"""Work off the GUI thread, with progress, cancellation and a clean end."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from threading import Event
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from survey.errors import CancelledError, SoffitError
from survey.progress import Countdown, Progress

T = TypeVar("T")
_MOST_AT_ONCE = 12  # Most jobs wait on a disk or on a picture's cache; none may queue behind a long one.


@dataclass(eq=False)
class Job:
    title: str  # Shown with the progress bar; a job without one is quiet and cannot be cancelled by hand.
    key: str  # A newer job with the same key cancels this one.
    share_done: float = 0.0
    cancelled: Event = field(default_factory=Event)
    place: tuple[int, int] = 0, 1  # In its batch: how many are done, of how many.
    countdown: Countdown = field(default_factory=Countdown)  # The batch's.

    @property
    def share_of_batch(self) -> float:
        return (self.place[0] + self.share_done) / self.place[1]


class Jobs(QObject):
    """Results and errors arrive on the GUI thread. A cancelled job delivers neither."""

    changed = Signal()
    all_saved = Signal()
    failed = Signal(Exception)
    _posted = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.running: list[Job] = []
        self._pool = ThreadPoolExecutor(_MOST_AT_ONCE, "job")
        self._lane = ThreadPoolExecutor(1, "job-in-turn")
        self._in_turn = 0
        self._closed = False
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def start(
        self,
        work: Callable[[Progress], T],
        on_done: Callable[[T], object] = lambda result: None,
        *,
        title: str = "",
        key: str = "",
        on_refusal: Callable[[SoffitError], object] | None = None,
        on_end: Callable[[], object] = lambda: None,
    ) -> Job:
        """`on_refusal` shows a foreseen error in place of the window. `on_end` comes last, in any case."""

        def deliver(future: Future[T]) -> None:
            if (error := future.exception()) is None:
                on_done(future.result())
            elif on_refusal and isinstance(error, SoffitError):
                on_refusal(error)
            else:
                self.failed.emit(error)

        if key:
            self.cancel(key)
        job = Job(title, key)
        if self._closed:
            return job
        self.running.append(job)
        future = self._pool.submit(work, Progress(partial(self._report, job), job.cancelled))
        future.add_done_callback(lambda _: self.post(partial(self._finish, job, future, deliver, on_end)))
        if title:
            self.changed.emit()
        return job

    def in_turn(self, work: Callable[[], T], on_done: Callable[[T], object] = lambda result: None) -> None:
        """For edits: done in the order given, never cancelled, and finished before shutting down."""

        def finish(future: Future[T]) -> None:
            self._in_turn -= 1
            if error := future.exception():
                self.failed.emit(error)
            else:
                on_done(future.result())
            if not self.is_saving:
                self.all_saved.emit()

        if not self._closed:
            self._in_turn += 1
            self._lane.submit(work).add_done_callback(lambda future: self.post(partial(finish, future)))

    @property
    def is_saving(self) -> bool:
        return self._in_turn > 0

    def post(self, call: Callable[[], object]) -> None:
        """Have the GUI thread make this call. For use from any thread."""
        self._posted.emit(call)

    @property
    def shown(self) -> list[Job]:
        return [job for job in self.running if job.title]

    def is_running(self, key: str) -> bool:
        return any(job.key == key for job in self.running)

    def cancel(self, key: str) -> None:
        for job in self.running:
            if job.key == key:
                job.cancelled.set()

    def cancel_shown(self) -> None:
        for job in self.shown:
            job.cancelled.set()
        self.changed.emit()

    def cancel_all(self) -> None:
        for job in self.running:
            job.cancelled.set()
        self.changed.emit()

    def shut_down(self) -> None:
        self._closed = True
        self.cancel_all()
        self._pool.shutdown(cancel_futures=True)
        self._lane.shutdown()
        self.running.clear()

    def _call(self, call: Callable[[], object]) -> None:
        if not self._closed:
            call()

    def _report(self, job: Job, share_done: float) -> None:
        if abs(share_done - job.share_done) >= 0.005:
            job.share_done = share_done
            self.post(self.changed.emit)

    def _finish(
        self, job: Job, future: Future[T], deliver: Callable[[Future[T]], None], on_end: Callable[[], object]
    ) -> None:
        self.running.remove(job)
        try:
            if not (job.cancelled.is_set() or isinstance(future.exception(), CancelledError)):
                deliver(future)
        finally:
            on_end()
            if job.title:
                self.changed.emit()
