"""One game between two programs, with no table around it."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Protocol

from msgspec import Struct

from duelhall_server.games.registry import load_brain
from duelhall_server.kit import referee
from duelhall_server.kit.brain import Budget
from duelhall_server.kit.chance import KeyedChance
from duelhall_server.kit.game import Game, Setup, Step
from duelhall_server.kit.levels import Level
from duelhall_server.kit.record import Record, make_record, outcome_of
from duelhall_server.kit.referee import Position
from duelhall_server.kit.rulings import Move
from duelhall_server.kit.sides import BySide, other
from duelhall_server.kit.sparring import level_for_move
from duelhall_shared.scene import Side

Mover = Callable[[Any, Side], Move]  # from what a side may see to its action


class Onlooker(Protocol):
    def started(self, position: Position) -> None: ...
    def moved(self, side: Side, move: Move, position: Position, step: Step[Any]) -> None: ...


class Played(Struct, frozen=True):
    record: Record
    position: Position
    winner: int | None  # 0 for the mover who was given X, whatever swaps followed


def bot_mover(game: Game[Any], level: Level, random: Random, budget: Budget) -> Mover:
    brain = load_brain(game.name)
    return lambda seen, side: brain.choose(seen, side, level, random, budget)


def mover_at(game: Game[Any], strength: float, random: Random, budget: Budget) -> Mover:
    brain = load_brain(game.name)
    return lambda seen, side: brain.choose(seen, side, level_for_move(strength, random), random, budget)


def random_mover(game: Game[Any], random: Random) -> Mover:
    return lambda seen, side: random.choice(game.legal(seen, side))


def play_game(
    game: Game[Any],
    setup: Setup,
    movers: tuple[Mover, Mover],
    key: bytes,
    opening: Sequence[str] = (),
    onlooker: Onlooker | None = None,
) -> Played:
    """Plays to the end. All chance comes from `key`, so the same key gives the same deal."""
    chance = KeyedChance(key)
    step = game.start(setup, chance)
    position, deal = Position(step.state), game.deal(step.state)
    first_holds: Side = "X"
    side: Side = "O"
    actions: list[str] = []
    if onlooker:
        onlooker.started(position)
    while position.result is None:
        if len(actions) < len(opening):
            side, move = referee.read_entry(game, position, opening[len(actions)])
        else:
            waiting = game.to_move(position.state)
            side = other(side) if len(waiting) == 2 else waiting[0]
            move = movers[side != first_holds](game.observe(position.state, side), side)
        actions.append(referee.write_entry(referee.named_side(game, position, side, move), move))
        position, step = referee.play(game, position, side, move, chance)
        if onlooker:
            onlooker.moved(side, move, position, step)
        if step.swap:
            first_holds = other(first_holds)
    result = position.result
    record = make_record(
        game,
        setup,
        BySide("", ""),
        actions=actions,
        result=outcome_of(result),
        deal=deal,
        chance=chance.drawn,
    )
    return Played(record, position, None if result.winner is None else int(result.winner != first_holds))
