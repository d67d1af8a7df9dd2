"""The SQLite file: its schema, the checks on opening, and transactions.

It uses a rollback journal, not a write-ahead log, so that between edits the one file is the whole survey.
"""

import sqlite3
import struct
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any
from zlib import crc32

from survey.errors import SurveyError
from survey.files import replacing

VERSION = 1
_APPLICATION_ID = int.from_bytes(b"Soff")
_HEADER = struct.Struct(">16s44xI4xI")  # SQLite's own mark, user_version and application_id.
_WAIT_FOR_LOCK_S = 15

# Each table's key, then its values. SQLite has no checksums, so every row ends with one of its values.
_TABLES = {
    "settings": ("name TEXT", "value TEXT"),
    "inputs": ("id INTEGER", "record TEXT"),
    "assessed": ("input_id INTEGER", "geometry BLOB"),
    "areas": ("id INTEGER", "input_id INTEGER, is_zone INTEGER, name TEXT, geometry BLOB"),
    "findings": ("input_id INTEGER, id INTEGER", "opinion TEXT, geometry BLOB, centre_line BLOB"),
    "reviews": ("input_id INTEGER, id INTEGER", "review TEXT, replaces BLOB"),
}
_NARROW_TABLES = ("settings", "reviews")

_RESTORE = "Restore it from a copy; it has not been changed."
_SAVE_ELSEWHERE = "Make it writable, or go on in another place; in the window, use Save As."
_FAILURES = {
    sqlite3.SQLITE_FULL: (
        "the disk is full, so the last change was not made",
        "Free some space and try again.",
    ),
    sqlite3.SQLITE_IOERR: (
        "the disk failed, so the last step was not done",
        "Check that it is connected and has room.",
    ),
    sqlite3.SQLITE_BUSY: ("another program is holding it", "Try again when that has finished."),
    sqlite3.SQLITE_READONLY: ("it is read-only, or has been moved or deleted", _SAVE_ELSEWHERE),
    sqlite3.SQLITE_CANTOPEN: ("its folder cannot be written to", _SAVE_ELSEWHERE),
}


def damaged(path: Path, detail: object) -> SurveyError:
    return SurveyError(path, f"is damaged ({detail})", _RESTORE)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn SQLite's errors into ones that say what to do."""
    try:
        yield
    except sqlite3.ProgrammingError as error:
        raise SurveyError(path, str(error), "Open it again.") from error
    except sqlite3.Error as error:
        known = _FAILURES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        raise (SurveyError(path, *known) if known else damaged(path, error)) from error


def checksum(*values: Any) -> int:
    total = 0
    for value in values:
        total = crc32(value if type(value) is bytes else str(value).encode(), total)
    return total


def put(db: sqlite3.Connection, table: str, rows: Iterable[tuple[Any, ...]]) -> None:
    keys, values = (len(_names(columns)) for columns in _TABLES[table])
    db.executemany(
        f"INSERT OR REPLACE INTO {table} VALUES ({'?, ' * (keys + values)}?)",
        ((*row, checksum(*row[keys:])) for row in rows),
    )


@contextmanager
def transaction(db: sqlite3.Connection, path: Path, *, writing: bool) -> Iterator[None]:
    with explained(path):
        db.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
        try:
            yield
            db.commit()
        finally:
            db.rollback()


@contextmanager
def new_file(path: Path, *, is_first: bool = False) -> Iterator[sqlite3.Connection]:
    """An empty database that takes the place of `path` once it is complete."""
    with replacing(path, SurveyError, is_first=is_first) as draft:
        with explained(path), closing(sqlite3.connect(draft)) as db:
            db.execute("PRAGMA journal_mode = MEMORY")
            yield db
            db.commit()
        if not (is_first and path.exists()):
            # A journal left by an earlier file of this name would be played into this one.
            path.with_name(f"{path.name}-journal").unlink(missing_ok=True)


def create_tables(db: sqlite3.Connection) -> None:
    db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {VERSION}")
    for table, (key, values) in _TABLES.items():
        columns = f"{key}, {values}, checksum INTEGER, PRIMARY KEY ({', '.join(_names(key))})"
        db.execute(f"CREATE TABLE {table} ({columns}){' WITHOUT ROWID' if table in _NARROW_TABLES else ''}")


def connect(path: Path) -> sqlite3.Connection:
    """Open a survey of this version that is whole. Any other file is refused untouched."""
    _check_header(path)
    with explained(path):
        db = sqlite3.connect(path, _WAIT_FOR_LOCK_S, isolation_level=None, check_same_thread=False)
        try:
            for setting in ("trusted_schema = OFF", "synchronous = EXTRA", "secure_delete = ON"):
                db.execute(f"PRAGMA {setting}")
            _check_contents(db, path)
            db.execute("PRAGMA cache_size = -32000")
        except BaseException:
            db.close()
            raise
    return db


def _check_header(path: Path) -> None:
    try:
        with path.open("rb") as file:
            header = file.read(_HEADER.size)
    except OSError as error:
        raise SurveyError(path, f"cannot be read: {error.strerror}", "Check the path.") from error
    mark, version, application_id = _HEADER.unpack(header.ljust(_HEADER.size, b"\0"))
    if mark != b"SQLite format 3\0" or application_id != _APPLICATION_ID or version == 0:
        raise SurveyError(path, "is not a Soffit survey, or is damaged", "Choose another file, or a copy.")
    if version > VERSION:
        cause = f"was saved by a newer Soffit (file version {version}; this one reads {VERSION})"
        raise SurveyError(path, cause, "Update Soffit to open it.")


def _check_contents(db: sqlite3.Connection, path: Path) -> None:
    if db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise damaged(path, "its pages do not fit together")
    listed = db.execute(
        "SELECT type, name FROM sqlite_master WHERE type != 'index' AND name NOT LIKE 'sqlite%'"
    )
    if set(listed) != {("table", table) for table in _TABLES}:
        raise damaged(path, "its tables are not those of a survey")
    db.create_function("checksum", -1, checksum, deterministic=True)
    for table, (_, values) in _TABLES.items():
        altered = f"SELECT 1 FROM {table} WHERE checksum IS NOT checksum({', '.join(_names(values))})"
        if db.execute(altered).fetchone():
            raise damaged(path, f"a row of its {table} has been altered")


def _names(columns: str) -> list[str]:
    return [column.split()[0] for column in columns.split(",")]
