"""`duel replay`, `duel review`, `duel analyse` and `duel verify`."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import msgspec
from rich.console import Console
from rich.progress import track
from typer import Option

from duelhall_client.charset import ascii_only, displayable
from duelhall_client.plain.text import board_lines
from duelhall_server.bots import review as reviewing
from duelhall_server.bots.jobs import Advice, Analyse, Job, value_in_words
from duelhall_server.cli.arguments import read_limited, read_pairs, warn, write_new
from duelhall_server.games.record_file import read_record
from duelhall_server.games.registry import find_game, find_variant
from duelhall_server.games.tree_file import read_tree
from duelhall_server.kit import referee
from duelhall_server.kit.brain import Analysis, Budget
from duelhall_server.kit.file_formats import write_record
from duelhall_server.kit.game import Game
from duelhall_server.kit.labels import name_move
from duelhall_server.kit.options import parse_options
from duelhall_server.kit.record import Player, Ply, Record, outcome_of, play_back, sides_credited
from duelhall_server.kit.scenes import draw_scene
from duelhall_server.kit.sides import SIDES, other
from duelhall_server.kit.variants import variant_of
from duelhall_server.tools import verify as verifying
from duelhall_shared.errors import DuelError, Refusal
from duelhall_shared.text import counted

AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
GameNumber = Annotated[int | None, Option("--game", min=1, help="Which game of a file with several.")]
LONGEST_NAME = 80
MOST_SECONDS = 3600


def _read(path: Path, number: int | None = None) -> Record:
    record, count = read_record(read_limited(path), number or 1, path.name)
    _warn_of_others(path, count, number)
    return record


def _warn_of_others(path: Path, count: int, number: int | None) -> None:
    if count > 1 and number is None:
        warn(path, f"this is the first of {count} games: choose another with --game")


def _play_back(path: Path, number: int | None) -> tuple[Game[Any], Record, list[Ply]]:
    with _naming(path):
        record = _read(path, number)
        game = find_game(record.game)
        return game, record, list(play_back(game, record))


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        where = "" if str(path) in refusal.reason else f"{path}: "
        raise DuelError(f"{where}{refusal.code}: {refusal.reason}") from None


def _show(*lines: str) -> None:
    print("\n".join(displayable(line, ascii_only()) for line in lines))


def _board(game: Game[Any], ply: Ply) -> Any:
    return draw_scene(game, ply.position.state, None, game.sides, True).board


def _moves(game: Game[Any], plies: list[Ply]) -> list[str]:
    def written(ply: Ply) -> str:
        before = plies[ply.number - 1].position.state
        return name_move(game, before, ply.side, ply.move) if isinstance(ply.move, str) else ply.action

    credited = list(zip(plies, sides_credited(plies), strict=True))[1:]
    return [f"{ply.number:>3}. {game.sides[side]} {written(ply)}" for ply, side in credited]


def replay(
    file: Path,
    as_json: AsJson = False,
    number: GameNumber = None,
    save: Annotated[
        Path | None, Option(metavar="FILE", help="Also save it, as .json or in a format of its game.")
    ] = None,
) -> None:
    game, record, plies = _play_back(file, number)
    if save:
        with _naming(save):
            write_new(save, write_record(game, record, save.suffix.lower().removeprefix(".")).encode())
    board, position = _board(game, plies[-1]), plies[-1].position
    result = outcome_of(position.result)
    if as_json:
        summary = game.summary(position.state)
        movers = referee.to_move(game, position)
        legal = list(dict.fromkeys(action for side in movers for action in game.legal(position.state, side)))
        print(
            json.dumps({"rows": board.rows, "result": msgspec.to_builtins(result), "legal": legal, **summary})
        )
        return
    ending = (
        f"{f'{game.sides[result.winner]} wins' if result.winner else 'A draw'}: {result.reason}."
        if result
        else "Unfinished."
    )
    swapped = sum(ply.step.swap for ply in plies) % 2  # the result speaks of the sides at the end
    names = {side: record.players.get(other(side) if swapped else side, Player()).name for side in SIDES}
    _show(
        *(f"{game.sides[side]}: {name[:LONGEST_NAME]}" for side, name in names.items() if name),
        *_moves(game, plies),
        *board_lines(board),
        ending,
    )


def review(file: Path, as_json: AsJson = False, number: GameNumber = None) -> None:
    game, _, plies = _play_back(file, number)
    asked = reviewing.questions(game.name, plies)
    progress = track(
        asked.items(),
        "Reviewing",
        console=Console(stderr=True),
        transient=True,
        disable=not sys.stderr.isatty(),
    )
    budget = Budget(reviewing.SECONDS_AN_ACTION, by_nodes=True)
    found = reviewing.conclude(plies, {action: question.run(budget) for action, question in progress})
    losing = found.losing
    if as_json:
        missed = [
            {"action": f.number, "winning": f.winning, "turn": f.winning_turn}
            for f in found.findings.values()
            if f.missed_win
        ]
        verdict = {"losing_action": losing and losing.number, "better": losing.better if losing else []}
        print(json.dumps(verdict | {"missed_wins": missed, "exact": found.exact}))
        return
    for ply, move in zip(plies[1:], _moves(game, plies), strict=True):
        finding = found.findings.get(ply.number)
        remark = reviewing.describe(game, plies, found, finding) if finding else ""
        _show(f"{move}  {remark}".rstrip())
        if finding or ply is plies[-1]:
            _show(*board_lines(_board(game, ply)))
    _show(
        *(
            f"{game.sides[plies[one.number].side]} missed a win at action {one.number}."
            for one in found.missed_wins[:3]
        ),
        f"The losing move is action {losing.number}." if losing else "No move lost this game.",
        reviewing.method(found),
    )


def analyse(
    file: Path,
    as_game: Annotated[
        str | None,
        Option("--as", metavar="GAME", help="The game of a line of moves, or a variant like renju."),
    ] = None,
    settings: Annotated[
        list[str] | None, Option("--set", metavar="KEY=VALUE", help="An option of that game.")
    ] = None,
    seconds: Annotated[float, Option(help="How long to think.")] = 2,
    as_json: AsJson = False,
    number: GameNumber = None,
) -> None:
    if not 0 < seconds <= MOST_SECONDS:
        raise DuelError(f"--seconds must be above 0, and at most {MOST_SECONDS}")
    if settings and not as_game:
        raise DuelError("--set is for a line of moves: name its game with --as")
    variant = find_variant(as_game) if as_game else None
    named = variant.game if variant else None
    declared = named.options + named.offline_options if named else ()
    options = parse_options(
        declared, {**(variant.settings if variant else {}), **read_pairs(settings or (), "--set")}
    )
    with _naming(file):
        tree, count = read_tree(read_limited(file), file.name, named, options, number or 1)
    _warn_of_others(file, count, number)
    game, ply = tree.game, tree.nodes[tree.open_position(tree.end())].ply
    if named and named is not game:
        raise DuelError(f"{file} holds a game of {game.name}, not of {named.name}")
    asked, held = variant_of(game, options), variant_of(game, tree.start.options)
    if asked.options and asked != held:
        raise DuelError(f"{file} holds a game of {held.title}, not of {asked.title}")
    advice, movers = Advice(Analysis((), exact=True), ()), referee.to_move(game, ply.position)
    if movers:
        Job(game.name).run(Budget())  # loading the engine is no part of the time
        advice = Analyse(game.name, ply.position.state, movers[0]).run(Budget(seconds))
    found = advice.analysis
    if as_json:
        print(
            json.dumps({"best": msgspec.to_builtins(found.best), "exact": found.exact, "depth": found.depth})
        )
        return
    lines = [
        f"{value_in_words(line, found.exact):>11}  {'  '.join(words)}"
        for line, words in zip(found.best, advice.words, strict=True)
    ]
    if not movers:
        lines = ["The game is over."]
    elif not lines:
        lines = ["This choice is a matter of luck."]
    else:
        lines = [f"{game.sides[movers[0]]} to move. {'Exact' if found.exact else 'An estimate'}:", *lines]
    _show(*board_lines(_board(game, ply)), *lines)


def verify(file: Path) -> None:
    with _naming(file):
        record = _read(file)
        verifying.verify(record)
    assert record.proof is not None
    _show(f"Verified: {counted(len(record.chance), 'draw')}, under commitment {record.proof.commitment}.")
