"""The work that a brain can be given."""

import sys
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from duelhall_server.games.registry import load_brain, load_game
from duelhall_server.kit.brain import Analysis, Budget, Line
from duelhall_server.kit.chance import GivenChance, KeyedChance
from duelhall_server.kit.labels import describe_action, name_move
from duelhall_server.kit.levels import Level
from duelhall_server.kit.puzzles import Turn
from duelhall_server.kit.sources import Sources
from duelhall_server.kit.winning_turns import winning_turns
from duelhall_shared.scene import Side

LONGEST_LINE = 5
LONGEST_SHOWN = 12  # of an analysis's line


class Job(Struct, frozen=True):
    """On its own, gets a game's engine ready."""

    game: str

    def run(self, budget: Budget) -> Any:
        load_brain(self.game).warm()

    @property
    def needs_engine(self) -> bool:
        return True

    @property
    def is_instant(self) -> bool:
        """Then it needs no worker."""
        return load_game(self.game).bots_answer_in_place


class UseSources(Job, frozen=True):
    """The version of a game that the server has, whatever has been saved since."""

    sources: Sources

    def run(self, budget: Budget) -> None:
        sys.meta_path.insert(0, self.sources)


class Choose(Job, frozen=True):
    seen: Any
    side: Side
    level: Level
    seed: str
    stands_in: bool = False  # for a higher level

    def run(self, budget: Budget) -> str:
        brain = load_brain(self.game)
        if self.stands_in and (action := brain.stand_in(self.seen, self.side, Random(self.seed))):
            return action
        share = Budget(budget.seconds * brain.share_at_a_table, budget.by_nodes)
        return brain.choose(self.seen, self.side, self.level, Random(self.seed), share)

    @property
    def needs_engine(self) -> bool:
        return self.level not in load_game(self.game).light_levels

    def fallback(self) -> str:
        return Random(self.seed).choice(load_game(self.game).legal(self.seen, self.side))


class Suggest(Job, frozen=True):
    """A hint. It depends on nothing but what the side sees: not on luck, nor on how busy the machine is."""

    seen: Any
    side: Side
    seconds: float

    def run(self, budget: Budget) -> str:
        repeatable = Budget(self.seconds, by_nodes=True)
        return load_brain(self.game).choose(self.seen, self.side, "legend", Random(0), repeatable)


class ConsiderDraw(Job, frozen=True):
    seen: Any
    side: Side

    def run(self, budget: Budget) -> bool:
        return not load_brain(self.game).expects_to_win(self.seen, self.side, budget)


class Weights(Struct, frozen=True):
    by_action: dict[str, float]
    exact: bool
    winning_turns: tuple[Turn, ...] = ()


class Weigh(Job, frozen=True):
    state: Any
    side: Side
    played: str

    def run(self, budget: Budget) -> Weights:
        brain = load_brain(self.game)
        turns = winning_turns(load_game(self.game), self.state, self.side, brain.most_tries(budget))
        weights = brain.weigh(self.state, self.side, self.played, budget) | {turn[0]: 1.0 for turn in turns}
        return Weights(weights, brain.is_exact(self.state), turns)


class LineMove(Struct, frozen=True):
    side: Side
    action: str
    words: str
    after: Any  # the state, or None where chance would have decided it


class FollowLine(Job, frozen=True):
    """The line that follows a better move: both sides played on by the top bot."""

    state: Any
    side: Side
    first: str

    def run(self, budget: Budget) -> tuple[LineMove, ...]:
        """It stops where chance, or a choice made at the same time, would come in."""
        game, brain = load_game(self.game), load_brain(self.game)
        state, side, action, share = self.state, self.side, self.first, Budget(budget.seconds / LONGEST_LINE)
        line: list[LineMove] = []
        while True:
            chance = KeyedChance(b"line")
            step = game.apply(state, side, action, chance)
            line.append(
                LineMove(
                    side,
                    action,
                    describe_action(game, state, side, action),
                    None if chance.drawn else step.state,
                )
            )
            state = step.state
            if chance.drawn or step.swap or len(line) == LONGEST_LINE or game.result(state):
                return tuple(line)
            side, *others = game.to_move(state)
            if others:
                return tuple(line)
            if turns := winning_turns(game, state, side, brain.most_tries(share)):
                action = turns[0][0]
            else:
                action = brain.choose(game.observe(state, side), side, "legend", Random(0), share)


class Advice(Struct, frozen=True):
    analysis: Analysis
    words: tuple[tuple[str, ...], ...]  # each line in the game's notation

    @property
    def is_final(self) -> bool:
        return self.analysis.exact or not self.analysis.best


class Analyse(Job, frozen=True):
    state: Any
    side: Side

    def run(self, budget: Budget) -> Advice:
        analysis = load_brain(self.game).analyse(self.state, self.side, budget)
        checked = [self._played_out(line) for line in analysis.best]
        checked.sort(key=lambda one: one[0].wins_in != 1)
        best = tuple(line for line, _ in checked)
        return Advice(replace(analysis, best=best), tuple(words for _, words in checked))

    def _played_out(self, line: Line) -> tuple[Line, tuple[str, ...]]:
        """As far as the rules bear it out. They also prove a win within the turn, which an engine may not."""
        game, state, words = load_game(self.game), self.state, list[str]()
        side, actions, is_own_turn = self.side, line.line[:LONGEST_SHOWN] or (line.action,), True
        for action in actions:
            if not game.is_legal(state, side, action):
                break
            words.append(name_move(game, state, side, action))
            step = game.apply(state, side, action, chance := GivenChance())
            is_own_turn &= side == self.side and not (chance.drawn or step.swap)
            if result := game.result(state := step.state):
                line = replace(line, value=1.0, wins_in=1) if is_own_turn and result.winner == side else line
                break
            side = game.to_move(state)[0]
            is_own_turn &= game.turn(state) == game.turn(self.state)
        return replace(line, line=actions[: len(words)]), tuple(words)


def value_in_words(line: Line, exact: bool) -> str:
    if line.wins_in:
        return f"{'wins' if line.wins_in > 0 else 'loses'} in {abs(line.wins_in)}"
    if exact and line.value in (-1, 0, 1):
        return ("draw", "wins", "loses")[int(line.value)]
    return f"{round(line.value, 2) + 0:+.2f}"
