"""`duel puzzles`: find a game's puzzles, and prove them again."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from duelhall_server.cli.arguments import write_new
from duelhall_server.games.registry import find_variant
from duelhall_server.kit.puzzles import has_puzzles, pack, shipped_puzzles, solver_of
from duelhall_server.kit.variants import Variant
from duelhall_server.tools.puzzle_check import is_proved
from duelhall_server.tools.puzzle_finder import find_puzzles
from duelhall_shared.errors import DuelError
from duelhall_shared.text import counted

puzzles = typer.Typer(rich_markup_mode=None)
GameName = Annotated[str, typer.Argument(metavar="GAME", show_default=False)]


def _variant(name: str) -> Variant:
    variant = find_variant(name)
    if not has_puzzles(variant.game):
        raise DuelError(f"{variant.game.name} has no solver for puzzles")
    return variant


@puzzles.command()
def find(
    game: GameName,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A new file.", show_default=False)],
    seed: Annotated[int, typer.Option(help="The same seed gives the same puzzles.")] = 1,
    games: Annotated[int, typer.Option(min=1, help="The most games to play.")] = 3000,
) -> None:
    """Have the bots play, and keep the positions that the exact solver proves won."""
    variant = _variant(game)
    solver = solver_of(variant.game)
    assert solver is not None
    if file.expanduser().exists() or not file.expanduser().parent.is_dir():  # before the long search
        raise DuelError(f"{file} must be a new file, in a folder that exists")
    found = sorted(find_puzzles(variant, solver, seed, games), key=lambda puzzle: puzzle.grade)
    write_new(file, pack(found))
    grades = ", ".join(f"{n} of grade {grade}" for grade, n in Counter(p.grade for p in found).items())
    typer.echo(f"{counted(len(found), 'puzzle')}: {grades or 'try more games'}.")


@puzzles.command()
def check(
    game: GameName,
    every: Annotated[int, typer.Option(min=1, metavar="N", help="Only every Nth puzzle.")] = 1,
) -> None:
    """Prove a game's shipped puzzles through its plain rules, without the solver."""
    rules = _variant(game).game
    chosen = list(shipped_puzzles(rules).values())[::every]
    if failed := [puzzle.name for puzzle in chosen if not is_proved(rules, puzzle)]:
        raise DuelError(f"{len(failed)} of {len(chosen)} could not be proved: {', '.join(failed)}")
    typer.echo(f"{counted(len(chosen), 'puzzle')} proved.")
