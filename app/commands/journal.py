"""What a run folder has finished, so that the same command goes on where it stopped."""

from collections.abc import Callable, Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any

from inference.twins import bundled_models
from resources import VERSION
from survey.errors import SurveyError
from survey.files import unwritable
from survey.imagery.sidecars import all_sidecars
from survey.store import Input, Status
from survey.store.sources import fingerprint

_NAME = ".finished"
_WHOLLY_HASHED_BYTES = 4 * 2**20


class Journal:
    """A line for each step done: its name, and a digest of all that it depended on. The last line counts."""

    def __init__(self, folder: Path, model_path: Path | None, again: bool) -> None:
        self._path = folder / _NAME
        lines = self._path.read_text("ascii", "replace").splitlines() if self._path.exists() else []
        self._done = {} if again else dict(line.partition(" ")[::2] for line in lines)
        bundled = [(path.stat().st_size, path.stat().st_mtime_ns) for path in bundled_models()]
        self._program = VERSION, bundled, model_path and fingerprint(model_path)

    def is_inspected(self, entry: Input, settings: Mapping[str, Any]) -> bool:
        step = f"{entry.id}:inspected"
        return (
            entry.status is Status.OK
            and step in self._done
            and self._done[step] == self._of_inspection(entry, settings)
        )

    def note_inspected(self, entry: Input, settings: Mapping[str, Any]) -> None:
        self._note(f"{entry.id}:written", "")
        self._note(f"{entry.id}:inspected", self._of_inspection(entry, settings))

    def is_written(self, entry: Input, results: Callable[[], object]) -> bool:
        noted = self._done.get(f"{entry.id}:written")
        return bool(noted) and noted == _digest(results())

    def note_written(self, entry: Input, results: object) -> None:
        self._note(f"{entry.id}:written", _digest(results))

    def _of_inspection(self, entry: Input, settings: Mapping[str, Any]) -> str:
        files = [_stamp(path) for path in (entry.path, *all_sidecars(entry.path))]
        scale = entry.scale and entry.scale.to_json()
        stored = sorted(entry.model.items()), sorted(entry.settings.items())
        return _digest((self._program, entry.fingerprint, files, scale, stored, sorted(settings.items())))

    def _note(self, step: str, digest: str) -> None:
        self._done[step] = digest
        try:
            with self._path.open("a", encoding="ascii") as file:
                file.write(f"\n{step} {digest}")  # The break comes first, to end a line that was cut short.
        except OSError as error:
            raise unwritable(self._path, error, SurveyError) from error


def _stamp(path: Path) -> tuple[str, int]:
    """The fingerprint only samples a large file, so there the time of its last change counts too."""
    known = fingerprint(path)
    return known, path.stat().st_mtime_ns if known and path.stat().st_size > _WHOLLY_HASHED_BYTES else 0


def _digest(value: object) -> str:
    return sha256(ascii(value).encode()).hexdigest()[:32]
