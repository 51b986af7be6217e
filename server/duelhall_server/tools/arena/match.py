"""Playing a match's games, in this process or in several."""

import hashlib
import math
import multiprocessing
import os
import signal
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack
from functools import cache
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from duelhall_server.games.registry import load_brain, load_game
from duelhall_server.kit.levels import LEVELS
from duelhall_server.kit.record import Record
from duelhall_server.kit.rulings import Move, Ruling
from duelhall_server.table.state import Seat
from duelhall_server.tools.arena.plan import Plan
from duelhall_server.tools.arena.program_views import ProgramViews
from duelhall_server.tools.gomocup.client import EnginePlayer
from duelhall_server.tools.programs.player import ProgramPlayer
from duelhall_server.tools.programs.process import kill_running
from duelhall_server.tools.selfplay import Mover, bot_mover, mover_at, play_game
from duelhall_shared.errors import DuelError, Refusal
from duelhall_shared.programs import ProgramFailure
from duelhall_shared.scene import Side

BATCHES_A_JOB = 100  # enough for an even finish and a lively bar, few enough that quick games stay quick


class Outcome(Struct, frozen=True):
    number: int  # from 0. A is given X in the even games
    winner: int | None  # 0 for A, 1 for B
    first_mover_won: bool
    length: int
    forfeit: str = ""  # what the loser's engine or program did
    record: Record | None = None
    last_words: tuple[str, ...] = ()  # of that program
    match: int = 0


def play_one(plan: Plan, number: int, keep_record: bool = False) -> Outcome:
    """Games 2n and 2n + 1 share their chance and their opening, so each deal is played from both sides."""
    game, pair = load_game(plan.game), number // 2
    order = (number % 2, 1 - number % 2)
    key = hashlib.sha256(f"{plan.seed}:{pair}".encode()).digest()
    opening = plan.openings[pair % len(plan.openings)] if plan.openings else ()
    failures: list[ProgramFailure] = []
    views = None
    if any(entrant.is_program for entrant in plan.entrants):
        x, o = (Seat(plan.entrants[index].name, bot=plan.entrants[index].level) for index in order)
        views = ProgramViews(game, plan.setup, (x, o), number + 1)
    with ExitStack() as engines:
        first, second = (_mover(plan, entrant, number, engines, failures, views) for entrant in order)
        try:
            played = play_game(game, plan.setup, (first, second), key, opening, views)
        except Refusal as refusal:
            raise DuelError(f"Game {number + 1} of seed {plan.seed} stopped: {refusal.reason}") from refusal
    return Outcome(
        number,
        None if played.winner is None else order[played.winner],
        played.position.result is not None and played.position.result.winner == "X",
        len(played.record.actions) - len(failures),
        failures[0].reason if failures else "",
        played.record if keep_record else None,
        failures[0].last_words if failures else (),
        plan.match,
    )


def play_matches(plans: Sequence[Plan], jobs: int, keep_records: bool = False) -> Iterator[Outcome]:
    """Every game's outcome, as it ends. They share one pool of processes."""
    independent = []
    for plan in plans:
        if any(entrant.follows for entrant in plan.entrants):
            yield from _play_in_order(plan, keep_records)
        else:
            independent.append(plan)
    games = sum(plan.games for plan in independent)
    jobs = min(jobs, games)
    if jobs <= 1:
        yield from (
            play_one(plan, number, keep_records) for plan in independent for number in range(plan.games)
        )
        return
    step = max(1, games // (jobs * BATCHES_A_JOB))
    batches = [
        (plan, range(start, min(start + step, plan.games)))
        for plan in independent
        for start in range(0, plan.games, step)
    ]
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _set_up_worker)
    try:
        for done in as_completed([pool.submit(_play_batch, *batch, keep_records) for batch in batches]):
            yield from done.result()
    except BrokenProcessPool:
        raise DuelError("One of the arena's processes was killed.") from None
    except BaseException:
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()  # or Ctrl-C would wait for the games under way
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _set_up_worker() -> None:
    def leave(number: int, frame: object) -> None:
        kill_running()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, leave)
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) is signal.SIG_DFL:
        signal.signal(signal.SIGHUP, leave)


def _play_in_order(plan: Plan, keep_records: bool) -> Iterator[Outcome]:
    """Each result sets the sparring partner's strength for the next game."""
    for number in range(plan.games):
        outcome = play_one(plan, number, keep_records)
        a, b = (
            replace(one, pace=one.pace.after(0.5 if outcome.winner is None else outcome.winner != index))
            if one.pace and one.follows
            else one
            for index, one in enumerate(plan.entrants)
        )
        plan = replace(plan, entrants=(a, b))
        yield outcome


def _play_batch(plan: Plan, numbers: range, keep_records: bool) -> list[Outcome]:
    return [play_one(plan, number, keep_records) for number in numbers]


def _mover(
    plan: Plan,
    entrant: int,
    number: int,
    engines: ExitStack,
    failures: list[ProgramFailure],
    views: ProgramViews | None,
) -> Mover:
    game, level = load_game(plan.game), plan.entrants[entrant].level
    if pace := plan.entrants[entrant].pace:
        if LEVELS[math.ceil(pace.strength) - 1] not in game.light_levels:
            _warm(plan.game)
        return mover_at(game, pace.strength, Random(f"{plan.seed}:{number}:{entrant}"), plan.budget)
    if level is not None:
        if level not in game.light_levels:
            _warm(plan.game)
        return bot_mover(game, level, Random(f"{plan.seed}:{number}:{entrant}"), plan.budget)
    command = plan.entrants[entrant].command
    player: ProgramPlayer | EnginePlayer
    if plan.entrants[entrant].is_program:
        player = ProgramPlayer(command, plan.program_seconds)
    else:
        player = EnginePlayer(command, plan.engine_seconds, plan.engine_patience, plan.engine_info)
    engines.callback(player.close)

    def move(seen: Any, side: Side) -> Move:
        try:
            if isinstance(player, EnginePlayer):
                return player.move(seen)
            assert views is not None
            return player.decide(views.view(side))
        except ProgramFailure as failure:
            failures.append(failure)
            return Ruling.FORFEIT

    return move


@cache
def _warm(game: str) -> None:
    load_brain(game).warm()
