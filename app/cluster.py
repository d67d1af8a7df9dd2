"""Inspecting on a Dask cluster over shared storage: whole pictures, or the tiles of one.

Workers only read and compute. Results are taken in the order of a local run, so they are the same, and
whatever a lost worker held is simply computed again.
"""

import logging
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from pickle import loads
from typing import Any, Self

import cloudpickle
from distributed import Client, Future, KilledWorker
from distributed.client import FutureCancelledError

from app.batch import inspected, open_for
from inference.task import Request
from inference.tiling import in_parallel, spreading
from inference.twins import bundled_models
from resources import VERSION
from survey.errors import InputError, SchedulerError
from survey.findings import Inspection
from survey.imagery import Picture
from survey.progress import Progress
from survey.store.sources import fingerprint
from survey.video.sightings import keep_log, log_bytes

_CONNECT_S, _POLL_S = 10, 0.25
_TILES_A_PART = 8
_IN_HAND_A_THREAD = 3
_RETRIES = 1


class Cluster:
    def __init__(self, address: str, say: Callable[[str], None]) -> None:
        self._address = address
        logging.getLogger("distributed").setLevel(logging.CRITICAL)  # Its tracebacks would bury our one line.
        try:
            self._client = Client(address, timeout=_CONNECT_S, set_as_default=False)
        except (OSError, ValueError, RuntimeError, TypeError) as error:
            cause = " ".join(str(error).split()).rstrip(".")
            raise SchedulerError(
                f"{address}: no Dask scheduler answers ({cause}). Give the address that it printed."
            ) from error
        self._say = say
        self.threads = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def wait_for_workers(self) -> None:
        if not self._client.nthreads():
            self._say(f"Waiting for a worker to join {self._address}. Ctrl+C stops.")
            self._client.wait_for_workers(1)
        self.threads = sum(self._client.nthreads().values())

    @property
    def in_hand(self) -> int:
        """Enough work to keep every worker busy, and little enough to hold its results."""
        return _IN_HAND_A_THREAD * self.threads

    def start(self, task: str, request: Request) -> Callable[[str, Request], Inspection]:
        """Sends a whole picture off. What it gives waits for the result, in the place of `inspected`."""
        future = self._submit(_whole, task, _packed(task, request))

        def collect(task: str, request: Request) -> Inspection:
            inspection, log = self._result(future, request.picture.path, request.progress)
            keep_log(inspection.model, log)
            return inspection

        return collect

    def in_parts(self, task: str, request: Request) -> Inspection:
        """The pipeline runs here, and its tiles on the workers."""

        def spread(work: Callable[[Any], Any], jobs: Sequence[Any], progress: Progress) -> Iterator[Any]:
            size = max(1, min(_TILES_A_PART, len(jobs) // self.in_hand))
            parts = [jobs[start : start + size] for start in range(0, len(jobs), size)]
            shared = self._client.submit(bytes, _packed(task, work), pure=False)  # Sent once a worker.
            pending: deque[Future] = deque()
            for done in range(len(parts)):
                upcoming = parts[done + len(pending) : done + self.in_hand]
                pending.extend(self._submit(_part, shared, _packed(task, part)) for part in upcoming)
                yield from self._result(pending.popleft(), request.picture.path, progress)
                progress.report((done + 1) / len(parts))

        with spreading(spread):
            return inspected(task, request)

    def _submit(self, call: Callable[..., Any], *arguments: Any) -> Future:
        return self._client.submit(_checked, _edition(), call, *arguments, pure=False, retries=_RETRIES)

    def _result(self, future: Future, path: Path, progress: Progress) -> Any:
        try:
            while self._client.status == "running":
                progress.check()
                with suppress(TimeoutError):
                    return future.result(_POLL_S)
        except KilledWorker as error:
            raise InputError(
                path, "every worker that took it died", "Give the workers more memory."
            ) from error
        except FutureCancelledError as error:
            raise self._lost() from error
        raise self._lost()

    def _lost(self) -> SchedulerError:
        return SchedulerError(
            f"{self._address}: the scheduler was lost. Run the same command again to go on."
        )


def _packed(task: str, value: object) -> bytes:
    class Packer(cloudpickle.Pickler):
        def reducer_override(self, value: object) -> Any:
            if isinstance(value, Picture):
                return _opened, (task, value.path, fingerprint(value.path))
            return (Progress, ()) if isinstance(value, Progress) else super().reducer_override(value)

    Packer(packed := BytesIO()).dump(value)
    return packed.getvalue()


@lru_cache
def _edition() -> tuple[str, ...]:
    return VERSION, *map(fingerprint, bundled_models())


# The rest runs on the workers.


def _checked(edition: tuple[str, ...], call: Callable[..., Any], *arguments: Any) -> Any:
    if edition != _edition():
        raise SchedulerError("A worker has another version of Soffit or its models. Install the same on all.")
    return call(*arguments)


def _opened(task: str, path: Path, known_fingerprint: str) -> Picture:
    if fingerprint(path) != known_fingerprint:
        cause = "a worker has no such file, or another"
        raise InputError(path, cause, "Mount the shared storage at the same path on every machine.")
    return open_for(task, path)


def _whole(task: str, packed_request: bytes) -> tuple[Inspection, bytes]:
    request = loads(packed_request)
    with request.picture:
        inspection = inspected(task, request)
    return inspection, log_bytes(inspection.model)


_unpacked = lru_cache(maxsize=1)(loads)  # Keeps the picture open from one part to the next.


def _part(packed_work: bytes, packed_jobs: bytes) -> list[Any]:
    return list(in_parallel(_unpacked(packed_work), loads(packed_jobs), Progress()))
