"""Write beside the target, then rename: a failed or cancelled write keeps the old file."""

import json
import os
import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from secrets import token_hex
from typing import Any, TypeVar

from survey.errors import ExportError, FileError, InputError, SoffitError

T = TypeVar("T")
# What reading a parsed file raises where its values are not as they should be.
MALFORMED = (ValueError, TypeError, AttributeError, OverflowError, RecursionError, SoffitError)
_DRAFT = re.compile(r"\..*-draft(\d{1,9})-[0-9a-f]{8}\b")


def natural_order(path: Path) -> str:
    """A key that sorts photo 2 before photo 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), str(path).casefold())


@contextmanager
def replacing(
    target: Path, error: type[FileError] = ExportError, *, is_first: bool = False
) -> Iterator[Path]:
    """A path to write to, with the target's suffix, which becomes the target if the block ends well.

    With `is_first`, a target that another program has made meanwhile stays.
    """
    draft = target.with_name(f".{target.stem[:40]}-draft{os.getpid()}-{token_hex(4)}{target.suffix}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield draft
            with draft.open("r+b") as written:
                os.fsync(written.fileno())
            if is_first:
                with suppress(OSError):  # It is there, or this disk has no links.
                    os.link(draft, target)
            if not (is_first and target.exists()):
                draft.replace(target)
        finally:
            if draft.exists():
                draft.unlink()
    except OSError as failure:
        raise unwritable(target, failure, error) from failure


def unwritable(path: Path, failure: OSError, error: type[FileError] = ExportError) -> FileError:
    return error(
        path,
        f"cannot be written: {failure.strerror or failure}",
        "Check that the disk has room, the folder is writable and no other program has the file open.",
    )


def remove_abandoned_drafts(folder: Path) -> None:
    """Those of a Soffit that was killed while it wrote them."""
    for path in folder.glob(".*-draft*"):
        import psutil  # Slow to load, and seldom needed.

        if (named := _DRAFT.match(path.name)) and not psutil.pid_exists(int(named[1])) and path.is_file():
            path.unlink(missing_ok=True)


@contextmanager
def claiming(lock_file: Path, patience_s: float = 0) -> Iterator[bool]:
    """False while another holds it. SQLite's lock works alike on every system, and ends with its process."""
    with closing(sqlite3.connect(lock_file, timeout=patience_s)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
            is_claimed = True
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise unwritable(lock_file, OSError(error)) from error
            is_claimed = False
        yield is_claimed


def read_json(path: Path, parse: Callable[[Any], T], noun: str) -> T:
    remedy = f"Choose a {noun} saved by Soffit, or correct this one."
    try:
        return parse(json.loads(path.read_bytes()))
    except OSError as error:
        raise InputError(path, f"cannot be read: {error.strerror}", "Check the path.") from error
    except KeyError as error:
        raise InputError(path, f"is not a {noun}: it lacks {error}", remedy) from error
    except MALFORMED as error:
        raise InputError(path, f"is not a usable {noun}: {error}", remedy) from error


def write_json(path: Path, data: Any) -> None:
    with replacing(path) as draft:
        draft.write_text(json.dumps(data, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")
