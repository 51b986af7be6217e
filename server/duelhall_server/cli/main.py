"""The `duel` command. Only the module of the subcommand asked for is imported, so that start-up is quick."""

import contextlib
import gc
import os
import sys
from importlib import import_module
from typing import TYPE_CHECKING

from duelhall_shared.errors import DuelError
from duelhall_shared.text import printable

if TYPE_CHECKING:
    import typer

# Each subcommand, and the module that has a function (or a group) of its name.
COMMANDS = {
    "play": "play",
    "join": "play",
    "watch": "play",
    "status": "status",
    "serve": "serve",
    "replay": "records",
    "review": "records",
    "verify": "records",
    "arena": "arena",
    "bot": "bot",
    "cards": "cards",
    "puzzles": "puzzles",
    "new-game": "authoring",
    "check-game": "authoring",
    "engine": "engine",
    "warm": "warm",
    "bench": "bench",
    "admin": "admin",
    "db": "db",
}
INTERRUPTED = 130


def build_app(first_word: str) -> "typer.Typer":
    import typer

    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(help="Turn-based duels against bots and friends. `duel` alone opens the menu.")(lambda: None)
    for name in [first_word] if first_word in COMMANDS else COMMANDS:
        command = getattr(import_module(f"duelhall_server.cli.{COMMANDS[name]}"), name.replace("-", "_"))
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def main() -> None:
    gc.set_threshold(20_000)  # imports and moves both make many objects and no garbage cycles
    words = ["--help" if word == "-h" else word for word in sys.argv[1:]]
    if words == ["--version"]:
        from importlib.metadata import version

        print("duel", version("duelhall"))
        return
    if not words or (words[0].startswith("-") and words[0] != "--help"):
        words.insert(0, "play")
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")
    if words in (["status"], ["status", "--count"]):  # in a shell prompt, loading typer would be felt
        from duelhall_server.cli.status_lines import print_status

        with contextlib.suppress(KeyboardInterrupt):
            print_status(count="--count" in words)
        return
    _run(words)


def _dispatch(words: list[str]) -> int | None:
    """Gives the exit status."""
    if words in (["play"], ["play", "--plain"]):
        from duelhall_server.cli.launch import open_menu

        open_menu(plain="--plain" in words)
        return None
    import typer

    try:
        status: int | None = build_app(words[0])(words, prog_name="duel", standalone_mode=False)
    except typer.Abort:
        return INTERRUPTED
    return status


def _run(words: list[str]) -> None:
    try:
        sys.exit(_dispatch(words))
    except DuelError as error:
        _fail(str(error), 1)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exiting would flush it again
        sys.exit(1)
    except Exception as error:
        if not hasattr(error, "format_message"):  # typer's usage errors, whose class is private
            raise
        _fail(error.format_message(), 2)


def pbrain() -> None:
    """`duel engine` as `pbrain-duel`: Piskvork speaks the pipe protocol only to programs named so."""
    sys.argv.insert(1, "engine")
    main()


def _fail(reason: str, status: int) -> None:
    with contextlib.suppress(OSError):
        print(f"duel: {printable(' '.join(reason.splitlines()))}", file=sys.stderr)
    sys.exit(status)
