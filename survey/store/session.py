"""An open survey file: each edit is one transaction, one undo step and a few events."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from threading import RLock
from typing import NamedTuple, Self
from weakref import WeakSet

import numpy as np

from survey.errors import SurveyError
from survey.legend import LegendError, bundled_legend
from survey.store import codec, database
from survey.store.changes import Change, Draft
from survey.store.records import Contents, Event, Project, Results, Topic
from survey.store.snapshot import Snapshot
from survey.store.table import FindingTable, Ids, distinct
from survey.units import UnitSystem

_MOST_LOADED_FINDINGS = 150_000
_MOST_LOADED_INPUTS = 16


class _Step(NamedTuple):
    label: str
    changes: list[Change]
    input_ids: frozenset[int]  # Those whose findings it changes.


class Session:
    """Memory changes only after the file has. Reading what is loaded takes no lock; editing takes one."""

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self._lock = RLock()
        self._listeners: list[Callable[[Event], None]] = []
        self._snapshots: WeakSet[Snapshot] = WeakSet()
        self._undo: list[_Step] = []
        self._redo: list[_Step] = []
        self._db = database.connect(self.path)
        try:
            with database.transaction(self._db, self.path, writing=False):
                self._read_contents()
        except SurveyError:
            self._db.close()
            raise

    @classmethod
    def open(cls, path: Path) -> Self:
        return cls(path)

    @classmethod
    def create(cls, path: Path, task: str = "wall") -> Self:
        if path.exists():
            raise SurveyError(path, "already exists", "Open it, or choose another name.")
        return cls.open_or_create(path, task)

    @staticmethod
    def _begin(path: Path, task: str) -> None:
        settings = {
            "task": task,
            "legend": bundled_legend(task),
            "project": Project(),
            "units": UnitSystem.METRIC,
        }
        with database.new_file(path, is_first=True) as db:
            database.create_tables(db)
            for name, value in settings.items():
                codec.write_setting(db, name, value)

    @classmethod
    def open_or_create(cls, path: Path, task: str = "wall") -> Self:
        if not path.exists():
            cls._begin(path, task)
        session = cls(path)
        if session.task != task:
            session.close()
            raise SurveyError(
                path, f"is a {session.task} survey", f"Keep the {task} survey in another place."
            )
        return session

    @property
    def task(self) -> str:
        return self._contents.task

    def save_as(self, path: Path) -> None:
        """Copy the survey, and go on in the copy with the same history."""
        path = path.resolve()
        with self._lock:
            self.refresh()
            if path.exists() and self.path.exists() and path.samefile(self.path):
                return
            if self._contents.inputs.at_path(path):
                raise SurveyError(path, "is one of the survey's pictures", "Choose another name.")
            with database.new_file(path) as copy:
                self._db.backup(copy)
                for record in self._contents.inputs.records:
                    codec.write_input(copy, record, path)
            old, self._db, self.path = self._db, database.connect(path), path
            old.close()
            self._data_version = self._current_data_version()
        self._announce([Event(Topic.RELOADED)])

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    def subscribe(self, listener: Callable[[Event], None]) -> Callable[[], None]:
        """Call `listener` after each change, on the thread that made it. Returns the way to stop."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    def refresh(self) -> None:
        """Take in what another window or command has saved to this file."""
        with self._drafting(writing=False):
            pass

    def snapshot(self, input_ids: Iterable[int] | None = None) -> Snapshot:
        with self._lock:
            snapshot = Snapshot(self.path, self._contents, input_ids, self._read_results)
            self._snapshots.add(snapshot)
        return snapshot

    @property
    def undo_label(self) -> str:
        return "".join(step.label for step in self._undo[-1:])

    @property
    def redo_label(self) -> str:
        return "".join(step.label for step in self._redo[-1:])

    def undo(self) -> None:
        self._replay(self._undo, self._redo)

    def redo(self) -> None:
        self._replay(self._redo, self._undo)

    def forget_history(self) -> None:
        """Frees what a long batch would otherwise keep for undo."""
        with self._lock:
            self._undo.clear()
            self._redo.clear()
        self._announce([Event(Topic.HISTORY)])

    def _replay(self, source: list[_Step], target: list[_Step]) -> None:
        def record(draft: Draft) -> None:
            target.append(source.pop()._replace(changes=draft.reversals))

        with self._drafting(record) as draft:
            for change in reversed(source[-1].changes if source else []):
                draft.apply(change)

    @contextmanager
    def _editing(self, label: str | None) -> Iterator[Draft]:
        """One step of the history or, with no label, a change that undo leaves alone."""

        def record(draft: Draft) -> None:
            self._redo.clear()
            if label:
                self._undo.append(_Step(label, draft.reversals, frozenset(draft.earlier)))

        with self._drafting(record) as draft:
            yield draft

    def _history_concerns(self, input_id: int) -> bool:
        return any(input_id in step.input_ids for step in self._undo)

    @contextmanager
    def _drafting(
        self, record: Callable[[Draft], None] | None = None, *, writing: bool = True
    ) -> Iterator[Draft]:
        events: list[Event] = []
        try:
            with self._lock:
                with database.transaction(self._db, self.path, writing=writing):
                    events += self._catch_up()
                    draft = Draft(self._db, self.path, self._contents)
                    yield draft
                events += self._adopt(draft)
                if record and draft.reversals:
                    record(draft)
                    events.append(Event(Topic.HISTORY))
        finally:
            self._announce(events)

    def _catch_up(self) -> list[Event]:
        """After another program's edits, the history would undo what is no longer there."""
        if self._current_data_version() == self._data_version:
            return []
        self._read_contents()
        self._undo.clear()
        self._redo.clear()
        return [Event(Topic.RELOADED), Event(Topic.HISTORY)]

    def _adopt(self, draft: Draft) -> list[Event]:
        events = list(draft.events)
        for input_id, earlier in draft.earlier.items():
            for snapshot in self._snapshots:
                snapshot.hold(input_id, earlier)
            if input_id in draft.contents.loaded:
                events.append(
                    _difference(input_id, earlier.findings, draft.findings(input_id), draft.touched[input_id])
                )
        self._contents = _unburdened(draft.contents)
        return events

    def _announce(self, events: list[Event]) -> None:
        for event in dict.fromkeys(events):
            for listener in tuple(self._listeners):
                listener(event)

    def _current_data_version(self) -> int:
        return self._db.execute("PRAGMA data_version").fetchone()[0]

    def _read_contents(self) -> None:
        try:
            self._contents = codec.read_contents(self._db, self.path)
        except (KeyError, TypeError, ValueError, AttributeError, LegendError) as error:
            raise database.damaged(self.path, "its settings cannot be read") from error
        self._data_version = self._current_data_version()

    def _results(self, input_id: int) -> Results:
        if results := self._contents.loaded.get(input_id):
            return results
        with self._drafting(writing=False) as draft:
            return draft.results(input_id)

    def _read_results(self, input_id: int) -> Results:
        """Without keeping them, so that exporting every input does not push out the one on screen."""
        with self._lock, database.transaction(self._db, self.path, writing=False):
            return codec.read_results(self._db, input_id)


def _difference(input_id: int, before: FindingTable, after: FindingTable, touched: list[Ids]) -> Event:
    ids = distinct(np.concatenate([before.ids[:0], *touched]))
    was, is_now = np.isin(ids, before.ids), np.isin(ids, after.ids)
    groups = is_now & ~was, is_now & was, was & ~is_now
    return Event(Topic.FINDINGS, input_id, *(tuple(ids[group].tolist()) for group in groups))


def _unburdened(contents: Contents) -> Contents:
    """With only the inputs that were loaded or edited last in memory."""
    recent = list(contents.loaded.items())[::-1][:_MOST_LOADED_INPUTS]
    fitting = np.cumsum([len(results.findings) for _, results in recent]) <= _MOST_LOADED_FINDINGS
    return replace(contents, loaded=dict(recent[: max(2, fitting.sum())][::-1]))
