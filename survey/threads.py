"""Work on several threads whose results are wanted in order."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")


def on_threads(
    work: Callable[[Job], Result], jobs: Iterable[Job], *, workers: int, in_hand: int
) -> Generator[Result]:
    """Jobs are taken only as they are needed, so that memory does not grow with their number."""
    pool = ThreadPoolExecutor(workers)
    pending: deque[Future[Result]] = deque()
    try:
        for job in jobs:
            pending.append(pool.submit(work, job))
            if len(pending) == in_hand:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
