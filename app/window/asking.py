"""File dialogs that open where the user last chose a file for the same purpose."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from app.window.preferences import Preferences
from widgets.dialogs.files import ask_file, ask_files, ask_folder, ask_target


class Asking:
    def __init__(self, parent: QWidget, preferences: Preferences, purpose: str) -> None:
        self._parent, self._preferences, self._purpose = parent, preferences, purpose
        self._start = preferences.folder(purpose)

    def for_files(self, title: str, kinds: str) -> list[Path]:
        paths = ask_files(self._parent, title, self._start, kinds)
        self._keep(paths[0].parent if paths else None)
        return paths

    def for_file(self, title: str, kinds: str, name: str = "") -> Path | None:
        path = ask_file(self._parent, title, self._start / name, kinds)
        self._keep(path and path.parent)
        return path

    def for_folder(self, title: str) -> Path | None:
        folder = ask_folder(self._parent, title, self._start)
        self._keep(folder)
        return folder

    def for_target(self, title: str, name: str, kind: str) -> Path | None:
        path = ask_target(self._parent, title, self._start / name, kind)
        self._keep(path and path.parent)
        return path

    def _keep(self, folder: Path | None) -> None:
        if folder:
            self._preferences.keep_folder(self._purpose, folder)
