"""The `duel` command. Only the module of the subcommand asked for is imported, so that start-up is quick."""

import atexit
import contextlib
import gc
import os
import sys
from importlib import import_module
from typing import TYPE_CHECKING

from duelhall_server.cli.loading import never_collected
from duelhall_shared.errors import DuelError
from duelhall_shared.text import printable

if TYPE_CHECKING:
    import typer

# Their help is here, so that listing them imports none.
COMMANDS = {
    "play": "Play. The menu asks whatever the flags leave open.",
    "join": "Take the free seat at a friend's table.",
    "watch": "Watch a table.",
    "status": "What waits for you on each server that you use. It prints nothing when nothing does.",
    "serve": "Host a server. Every flag is also an environment variable: --public-url is DUEL_PUBLIC_URL.",
    "replay": "Play a record (JSON, SGF or .psq) through the rules, and show how it ends.",
    "review": "Find the move that lost a game, what would have held, and the wins that were missed.",
    "analyse": "Give the best moves at the end of a record, or of a line of moves.",
    "verify": "Check that all chance in a record came from the seed that the server committed to.",
    "arena": "Play bots against each other, sides alternating, and say which is stronger.",
    "bot": "Put your own program on a server, where it accepts challenges until Ctrl-C.",
    "cards": "Check a card list for triad, and print it.",
    "new-game": "Write a small, whole game package, to change into your own.",
    "check-game": "Run the checks that every game must pass.",
    "engine": "Be a gomoku engine: the Gomocup protocol on standard input and output.",
    "warm": "Compile the bots' engines now, so that no game waits for it.",
    "bench": "Put a server under load, and time each move to the opponent's screen.",
    "puzzles": "Find puzzles in the bots' games, or prove them again.",
    "admin": "Keep order on a server, running or not.",
    "db": "Back up or move a server's database.",
}
# Each is a function (or a group) of its name, in a module of its name, but for these.
SHARED_MODULES = {
    "play": ("join", "watch"),
    "records": ("replay", "review", "analyse", "verify"),
    "authoring": ("new-game", "check-game"),
}
INTERRUPTED = 130


def build_app(first_word: str) -> "typer.Typer":
    import typer

    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(help="Turn-based duels against bots and friends. `duel` alone opens the menu.")(lambda: None)
    if first_word not in COMMANDS:  # they are only to be listed
        for name, summary in COMMANDS.items():
            app.command(name, help=summary)(lambda: None)
        return app
    module = next((module for module, names in SHARED_MODULES.items() if first_word in names), first_word)
    command = getattr(import_module(f"duelhall_server.cli.{module}"), first_word.replace("-", "_"))
    if isinstance(command, typer.Typer):
        app.add_typer(command, name=first_word, help=COMMANDS[first_word])
    else:
        app.command(first_word, help=COMMANDS[first_word])(command)
    return app


def main() -> None:
    gc.set_threshold(20_000)  # imports and moves both make many objects and no garbage cycles
    atexit.register(gc.freeze)  # the system frees the memory sooner than a last collection would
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


def _dispatch(words: list[str]) -> int | None:
    """Gives the exit status. The commonest commands do without typer, whose import would be felt."""
    if words in (["status"], ["status", "--count"]):
        from duelhall_server.cli.status_lines import print_status

        with contextlib.suppress(KeyboardInterrupt):
            print_status(count="--count" in words)
        return None
    if words in (["play"], ["play", "--plain"]):
        from duelhall_server.cli.launch import SERVER_VARIABLE, run_client

        run_client({}, os.environ.get(SERVER_VARIABLE), name=None, password=None, plain="--plain" in words)
        return None
    with never_collected():
        import typer

        app = build_app(words[0])
    try:
        status: int | None = app(words, prog_name="duel", standalone_mode=False)
    except typer.Abort:
        return INTERRUPTED
    return status


def pbrain() -> None:
    """`duel engine` as `pbrain-duel`: Piskvork speaks the pipe protocol only to programs named so."""
    sys.argv.insert(1, "engine")
    main()


def _fail(reason: str, status: int) -> None:
    with contextlib.suppress(OSError):
        print(f"duel: {printable(' '.join(reason.splitlines()))}", file=sys.stderr)
    sys.exit(status)
