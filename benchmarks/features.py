"""`python -m benchmarks.features --data FOLDER`: every task, edit and export, by command and by window."""

import os
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from shutil import copyfile
from statistics import median
from tempfile import TemporaryDirectory

import click
from PySide6.QtWidgets import QApplication

from benchmarks.inputs import small_and_large
from benchmarks.teach import give_verdicts
from benchmarks.timing import data_option, time_soffit
from benchmarks.viewer import probe_times
from survey.export import FORMATS
from tests.window.user import User

_OPTIONS = {"wall": ("--metres-per-pixel", "0.6mm"), "road": ("--metres-per-pixel", "1mm", "--spacing", "3")}
_PER_VIDEO = ("pdf", "xlsx", "csv", "html", "kml", "mp4")
_PER_PICTURE = ("pdf", "xlsx", "csv", "dxf", "gpkg", "png")
_EXPORTS = {
    "wall": (*_PER_PICTURE, "geotiff"),
    "road": _PER_PICTURE,
    "buildings": (*_PER_PICTURE, "geotiff", "geojson", "shp"),
    "drone": _PER_VIDEO,
}
_FIX = "[focal_len: 24.00] [latitude: 52.1] [longitude: 5.2] [rel_alt: 89.0] [gb_yaw: 0.0 gb_pitch: -90.0]"
_UNTIMED = " | "


class _TimedUser(User):
    longest_pause_s = 0.0

    def wait_until(self, is_done: Callable[[], bool], patience_s: float = 600) -> None:
        def answers() -> bool:
            now_s = time.perf_counter()
            self.longest_pause_s, self._answered_s = (
                max(self.longest_pause_s, now_s - self._answered_s),
                now_s,
            )
            return is_done()

        super().wait_until(answers, patience_s)

    def start(self) -> None:
        self._answered_s = time.perf_counter()
        super().start()

    def timed(self, act: Callable[[], object]) -> str:
        start_s = self._answered_s = time.perf_counter()
        self.longest_pause_s = 0.0
        act()
        self.wait()
        return f"{time.perf_counter() - start_s:.2f} s | {1000 * self.longest_pause_s:.0f} ms"


def _by_command(*arguments: object) -> str:
    timing = time_soffit(*arguments, home=os.environ["SOFFIT_HOME"])
    return f"{timing.seconds:.2f} s | {timing.peak_megabytes:.0f} MB"


def _steps(task: str, given: Path, out: Path) -> Iterator[tuple[str, str, str]]:
    """The window opens the command's survey, and so works at the same scale."""
    inspected = _by_command(task, given, "--out", out, *_OPTIONS.get(task, ()))
    as_inspected = copyfile(out / "survey.soffit", out / "inspected.soffit")
    user = _TimedUser()
    yield "open", _UNTIMED, user.timed(partial(user.drop, out / "survey.soffit"))
    yield "inspect", inspected, user.timed(lambda: user.bench.inspecting.queue(user.session.survey.inputs))
    targets = {name: out / f"handed-in{FORMATS[name].suffix}" for name in _EXPORTS[task]}
    in_window = {name: user.timed(partial(user.export, name, path)) for name, path in targets.items()}
    assert all(any(out.glob(f"handed-in*{path.suffix}")) for path in targets.values())
    edits = list(_edits(user, task))
    user.quit()
    for name, path in targets.items():
        yield name, _by_command("export", as_inspected, "--out", path), in_window[name]
    yield "folder", _by_command("export", as_inspected, "--out", out / "handed-in"), _UNTIMED
    yield from ((name, _UNTIMED, timing) for name, timing in edits)


def _edits(user: _TimedUser, task: str) -> Iterator[tuple[str, str]]:
    user.session.select(user.listed[:1])
    for action in ("reject", "undo"):
        yield action, user.timed(partial(user.choose, action))
    if task == "wall":
        times_s = probe_times(user.window.canvas, user.bench.wall.sliding)
        yield "probe, median", f"{median(times_s):.3f} s | {1000 * max(times_s):.0f} ms"
        give_verdicts(user.session.survey)
        user.wait()
        yield "teach", user.timed(partial(user.choose, "teach"))


def _write_telemetry(video: Path) -> None:
    """Of a minute's hover, so that the objects have places."""
    cues = (f"{s + 1}\n00:00:{s:02},000 --> 00:00:{s:02},999\n{_FIX}\n\n" for s in range(60))
    video.with_suffix(".srt").write_text("".join(cues), encoding="utf-8")


@click.command()
@data_option
@click.argument("tasks", nargs=-1)
def main(data: Path, tasks: tuple[str, ...]) -> None:
    application = QApplication([])
    print("| Input | Step | Command | Its memory | Window | Its longest pause |\n|---|---|---|---|---|---|")
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ["SOFFIT_HOME"] = folder
        for task in tasks or _EXPORTS:
            for size, given in small_and_large(data, Path(folder), task):
                if task == "drone":
                    _write_telemetry(given)
                for step in _steps(task, given, given.with_name(f"{given.stem}-out")):
                    print(f"| {task}, {size} | {' | '.join(step)} |", flush=True)
    application.quit()


if __name__ == "__main__":
    main()
