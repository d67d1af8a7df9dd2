"""The `soffit` command. Each subcommand is loaded only when it is called."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence
from difflib import get_close_matches
from io import TextIOWrapper
from pathlib import Path
from pkgutil import resolve_name
from typing import NoReturn

import click

from app.commands.feedback import describe_failure, show_error
from resources import VERSION
from survey.errors import SoffitError

_COMMANDS = {
    "collect": "app.commands.collect:collect",
    "changes": "app.commands.changes:changes",
    "doctor": "app.commands.doctor:doctor",
    "evaluate": "app.commands.evaluate:evaluate",
    "export": "app.commands.export:export",
    "info": "app.commands.info:info",
    "library": "app.commands.library:library",
    "live": "app.commands.drone:live",
    "plan": "app.commands.plan:plan",
    "train": "training.command:train",
}
_DISPLAY_SETTINGS = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
_INTERRUPTED = 130
_OBJECTS_PER_COLLECTION = 20_000  # Modules and findings come by the thousand, and none are garbage.


class _Soffit(click.Group):
    """Arguments that name no command are files for the window."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        from inference.tasks import TASKS

        return [*TASKS, *_COMMANDS]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in _COMMANDS:
            return resolve_name(_COMMANDS[cmd_name])
        if cmd_name not in self.list_commands(ctx):
            return None
        from app.commands.inspect import task_command

        return task_command(cmd_name)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if command := self.get_command(ctx, args[0]):
            return args[0], command, args[1:]
        if not Path(args[0]).exists():
            commands = self.list_commands(ctx)
            near = get_close_matches(args[0].lower(), commands, n=1)
            remedy = f"Did you mean {near[0]}?" if near else f"The commands are {', '.join(commands)}."
            raise click.UsageError(f"{args[0]}: there is no such file or command. {remedy}", ctx)
        return "", _open_files, args


@click.group(
    "soffit",
    cls=_Soffit,
    invoke_without_command=True,
    subcommand_metavar="[FILE... | COMMAND [ARGS]...]",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.option("--sample", is_flag=True, help="Open the window with a generated sample wall.")
@click.version_option(VERSION, prog_name="Soffit")
@click.pass_context
def soffit(context: click.Context, sample: bool) -> int | None:
    """Inspect brick walls, roads, buildings and drone video.

    Without a command, the window opens with any pictures, folders or survey given.
    The commands need no display.
    """
    return _open_window([], sample) if context.invoked_subcommand is None else None


@click.command()
@click.argument("files", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.pass_context
def _open_files(context: click.Context, files: Sequence[Path]) -> int:
    return _open_window(files, context.find_root().params["sample"])


def _open_window(files: Sequence[Path], sample: bool) -> int:
    if sys.platform == "linux" and not any(map(os.environ.get, _DISPLAY_SETTINGS)):
        raise SoffitError(
            "There is no display for the window. `soffit --help` lists commands that need none."
        )
    from app.window import run

    return run(list(files), sample=sample)


def exit_status(arguments: Sequence[str] | None = None) -> int:
    """Runs the command: 0 if all was done, 1 if something failed, 2 for a wrong call."""
    try:
        return soffit.main(arguments, "soffit", standalone_mode=False) or 0
    except click.UsageError as error:
        command = (error.ctx.command_path if error.ctx else "soffit").strip()
        show_error(f"{error.format_message()} See `{command} --help`.")
        return error.exit_code
    except click.Abort:
        show_error("Stopped. What was finished has been kept.")
        return _INTERRUPTED
    except Exception as error:  # noqa: BLE001 - users get one line; the traceback goes to a file.
        show_error(describe_failure(error))
        return 1


def main() -> NoReturn:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A Windows pipe cannot encode every file name.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")  # Or its idle threads spin while Soffit loads.
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    status = 1
    atexit.register(lambda: _leave(status))  # The first to be registered is the last to run.
    status = exit_status()
    sys.exit(status)


def _leave(status: int) -> None:
    """Python would now take apart all that is loaded, which is a twentieth of a small job."""
    gc.freeze()
    if "PySide6" not in sys.modules:  # Qt saves its settings on the way out.
        for stream in filter(None, (sys.stdout, sys.stderr)):
            stream.flush()
        os._exit(status)
