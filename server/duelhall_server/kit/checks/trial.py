"""One game, played with every check made in every position."""

from collections.abc import Sequence
from random import Random
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from duelhall_server.kit import referee
from duelhall_server.kit.chance import KeyedChance
from duelhall_server.kit.checks import fit, judgement, rules, secrets, words
from duelhall_server.kit.checks.fault import ENDS, NAMES, PURE, RECORDS, RUNS, Fault, require
from duelhall_server.kit.game import Game, Setup
from duelhall_server.kit.parts import TimedDecisions
from duelhall_server.kit.record import Record, make_record, outcome_of, play_back
from duelhall_server.kit.referee import Position
from duelhall_server.kit.rulings import Ending, Move, Ruling
from duelhall_server.kit.sides import other
from duelhall_server.kit.tracebacks import describe_error
from duelhall_shared.errors import Refusal
from duelhall_shared.scene import Side

Script = Sequence[tuple[Side, Move]]
_PASS_SHARE, _TIME_UP_SHARE = 0.03, 0.1


class Trial(Struct):
    """All of a game comes from `seed`, but for the moves of a script."""

    game: Game[Any]
    setup: Setup
    seed: int
    moves: list[tuple[Side, Move]] = []
    states: list[Any] = []  # before each move, and the last
    fault: Fault | None = None
    record: Record | None = None  # once the game is over

    def run(self, script: Script | None = None, longest: int | None = None) -> "Trial":
        """Stops with no fault where the script ends or does not fit, or after `longest` moves."""
        try:
            self._play(script, longest)
        except Exception as error:
            self.fault = as_fault(error)
        return self

    def _play(self, script: Script | None, longest: int | None) -> None:
        game, chance, random = self.game, KeyedChance(str(self.seed).encode()), Random(self.seed)
        step = game.start(self.setup, chance)
        rules.check_step(step, "start")
        rules.check_storage(game, step.state)
        again = game.start(self.setup, KeyedChance(str(self.seed).encode()))
        require(again == step, PURE, "start gives two outcomes for the same dice: draw from `chance` alone")
        require(game.result(step.state) is None, ENDS, "the game is over before it has begun")
        position, entries, once_legal = Position(step.state), [], set[str]()
        since_chance: set[bytes] = set()
        while position.result is None:
            legal = self._check(position, once_legal)
            key, draws = msgspec.json.encode(position.state), len(chance.drawn)
            require(key not in since_chance, ENDS, "this position came before, so a game can go on for ever")
            since_chance.add(key)
            if len(self.moves) == (longest if script is None else len(script)):
                return
            side, move = (
                _at_random(game, position.state, legal, random) if script is None else script[len(self.moves)]
            )
            side = side if side in legal else other(side)  # a script that has lost a move
            if isinstance(move, str) and move not in legal[side]:
                return
            if isinstance(move, str):
                rules.check_taken(game, position, side, move)
            entry = referee.write_entry(referee.named_side(game, position, side, move), move)
            try:
                position, _ = referee.play(game, position, side, move, chance)
            except Refusal:
                if move is not Ruling.PASS or script is not None:
                    return
                since_chance.discard(key)  # a pass need not be allowed in every position
                continue
            self.moves.append((side, move))
            entries.append(entry)
            if len(chance.drawn) > draws or (move is Ruling.PASS and game.two_passes_draw):
                since_chance.clear()
            rules.check_storage(game, position.state)
            too_long = sum(isinstance(move, str) for _, move in self.moves) >= game.most_actions
            if position.result:
                too_long = position.result.ending is Ending.TOO_LONG
            if too_long:
                raise Fault(ENDS, f"there is no result after {game.most_actions} actions (`most_actions`)")
        fit.check_scenes(game, position.state, {})
        self._check_record(entries, chance, position)

    def _check(self, position: Position, once_legal: set[str]) -> dict[Side, tuple[str, ...]]:
        game, state, dice = self.game, position.state, Random(len(self.moves))
        self.states.append(state)
        legal = rules.legal_actions(game, state)
        for side, actions in legal.items():
            rules.check_actions(game, position, side, actions, once_legal, dice)
            words.check_notation(game, state, side, Random(len(self.moves)))
            once_legal.update(actions)
        judgement.check_position(game, state, legal)
        secrets.check_observations(game, state, legal, dice)
        fit.check_scenes(game, state, legal)
        return legal

    def _check_record(self, entries: list[str], chance: KeyedChance, end: Position) -> None:
        record = make_record(self.game, self.setup, NAMES, actions=entries, chance=chance.drawn)
        self.record = replace(record, result=outcome_of(end.result))
        try:
            *_, last = play_back(self.game, msgspec.json.decode(msgspec.json.encode(record), type=Record))
        except Refusal as refusal:
            raise Fault(RECORDS, f"its record is refused: {refusal.reason}") from None
        if last.position != end:
            raise Fault(RECORDS, "its record leads to another end: the rules depend on more than the state")


def _at_random(
    game: Game[Any], state: Any, legal: dict[Side, tuple[str, ...]], random: Random
) -> tuple[Side, Move]:
    side = random.choice(list(legal))
    if isinstance(game, TimedDecisions) and game.time_limit(state) and random.random() < _TIME_UP_SHARE:
        return side, Ruling.TIME_UP
    if game.can_pass and random.random() < _PASS_SHARE:
        return side, Ruling.PASS
    return side, random.choice(legal[side])


def as_fault(error: Exception) -> Fault:
    return error if isinstance(error, Fault) else Fault(RUNS, describe_error(error))
