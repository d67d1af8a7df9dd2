"""What the window remembers between runs."""

import json
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from PySide6.QtCore import QByteArray, QCoreApplication, QSettings, QStandardPaths

from survey.folders import data_folder
from survey.units import UnitSystem

_MOST_RECENT = 30


class Preferences:
    def __init__(self) -> None:
        path = str(data_folder() / "window.ini")
        # With no parent, it would be deleted by whichever thread next collects garbage.
        self._settings = QSettings(path, QSettings.Format.IniFormat, QCoreApplication.instance())

    def text(self, key: str, default: str = "") -> str:
        return str(self._settings.value(key, default))

    def flag(self, key: str, default: bool) -> bool:
        return bool(self._settings.value(key, default, bool))

    def layout(self, key: str) -> QByteArray:
        stored = self._settings.value(key)
        return stored if isinstance(stored, QByteArray) else QByteArray()

    def keep(self, key: str, value: str | bool | QByteArray) -> None:
        self._settings.setValue(key, value)
        self._settings.sync()  # At once: the process may be killed.

    @property
    def units(self) -> UnitSystem:
        """Of a new survey."""
        return UnitSystem(self.text("units", UnitSystem.METRIC))

    def folder(self, purpose: str) -> Path:
        """Where the user last chose a file for this purpose."""
        documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        known = (Path(name) for name in (self.text(f"folders/{purpose}"), documents) if name)
        return next((folder for folder in known if folder.is_dir()), Path.home())

    def keep_folder(self, purpose: str, folder: Path) -> None:
        self.keep(f"folders/{purpose}", str(folder))

    @property
    def recent(self) -> list[Path]:
        return [survey for survey in self._origins() if survey.is_file()]

    def survey_begun_with(self, files: Sequence[Path], task: str) -> Path | None:
        origins, wanted = self._origins(), task + _origin(files)
        return next((survey for survey in self.recent if origins[survey] == wanted), None)

    def remember(
        self, survey: Path, begun_with: Sequence[Path] = (), copy_of: Path | None = None, task: str = ""
    ) -> None:
        origins = self._origins()
        origin = task + _origin(begun_with) if begun_with else origins.get(copy_of or survey, "")
        origins.pop(survey, None)
        listed = [(survey, origin), *origins.items()][:_MOST_RECENT]
        self.keep("recent", json.dumps({str(path): origin for path, origin in listed}))

    def _origins(self) -> dict[Path, str]:
        """The surveys, newest first, each with a digest of the files that it was begun with."""
        return {Path(name): origin for name, origin in json.loads(self.text("recent", "{}")).items()}


def _origin(files: Sequence[Path]) -> str:
    return sha256(b"\0".join(sorted(bytes(path.resolve()) for path in files))).hexdigest()[:16]
