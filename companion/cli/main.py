"""Finds the command that was asked for, and turns bad input into one line on standard error."""

import atexit
import gc
import io
import logging
import sys
from importlib import import_module

import click

from companion.camera.address import hide_in_addresses, hide_passwords
from companion.cli.status import Status
from companion.errors import BadInputError

# Each is `command` in the module of that name, imported only when it runs.
COMMANDS = (
    "bench",
    "check",
    "demo",
    "doctor",
    "games",
    "play",
    "profiles",
    "replay",
    "scan",
    "stats",
    "teach",
    "watch",
)
_PLAY_OPTIONS = ("--camera", "--deck", "--table", "--fullscreen", "--share")


class LazyCommands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"companion.cli.{cmd_name}").command
        return command


@click.group(cls=LazyCommands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="level8-companion")
def level8() -> None:
    """An unofficial camera referee for Level 8. With no command, opens the touchscreen."""


def main() -> None:
    atexit.register(gc.freeze)  # Saves searching every loaded module for garbage at the very end.
    # Each command words its own messages. Without a handler, Python would print the log's as well.
    logging.getLogger("companion").addHandler(logging.NullHandler())
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A name may have letters that the terminal lacks.
    try:
        sys.exit(level8.main(_with_command(sys.argv[1:]), "level8", standalone_mode=False))
    except click.ClickException as error:
        _refuse(hide_passwords(error.format_message()))  # It may repeat a camera's address.
    except BadInputError as error:
        _refuse(hide_in_addresses(str(error)))
    except click.Abort:
        sys.exit(Status.INTERRUPTED)


def _with_command(arguments: list[str]) -> list[str]:
    """`level8` and `level8 --camera usb` mean `play`."""
    if not arguments or arguments[0].partition("=")[0] in _PLAY_OPTIONS:
        return ["play", *arguments]
    return arguments


def _refuse(cause: str) -> None:
    click.echo(f"level8: {' '.join(cause.splitlines())}", err=True)
    sys.exit(Status.BAD_INPUT)
