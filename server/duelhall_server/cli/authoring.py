"""`duel new-game` and `duel check-game`."""

import shlex
import sys
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from duelhall_server.games.registry import find_game, load_failure, skipped_plug_ins
from duelhall_server.kit.checks import run
from duelhall_server.kit.checks.fault import CHECKS
from duelhall_server.kit.tracebacks import describe_error
from duelhall_server.tools.new_game import write_game
from duelhall_shared.text import counted, fold, printable


def new_game(
    name: Annotated[str, typer.Argument(help="What players type for it, such as nine-holes.")],
    folder: Annotated[Path | None, typer.Argument(help="Where it is written. By default, ./NAME.")] = None,
) -> None:
    folder = (folder or Path(name)).expanduser()
    name = write_game(name, folder)
    place = printable(str(folder.absolute()))
    print(f"Wrote the game {name} to {place}. Next:")
    print(" ", shlex.join([sys.executable, "-m", "pip", "install", "--editable", place]))
    print(f"  duel check-game {name}\n  duel play {name} --reload")


def check_game(
    name: Annotated[str, typer.Argument(help="An installed game.")],
    games: Annotated[int, typer.Option(min=1, help="How many random games to play.")] = 40,
    seed: Annotated[int, typer.Option(help="Of the first game.")] = 0,
) -> None:
    if error := load_failure(fold(name)):
        _fail(f"{fold(name)} cannot be loaded: {describe_error(error)}")
    game = find_game(name)
    for skipped, why in skipped_plug_ins():
        if skipped == game.name:
            _fail(f"a package that declares {skipped} is skipped: {why}")
    try:
        positions = run.check_game(game, games, seed)
    except run.CheckFailed as failure:
        _fail(str(failure))
    print("\n".join(f"ok  {check}" for check in CHECKS))
    print(f"{game.name} passes, on {counted(positions, 'position')} of {counted(games, 'random game')}.")


def _fail(report: str) -> NoReturn:
    print("\n".join(map(printable, f"duel: {report}".splitlines())), file=sys.stderr)
    raise typer.Exit(1)
