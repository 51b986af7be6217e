"""The work that a brain can be given."""

import sys
from random import Random
from typing import Any

from msgspec import Struct

from duelhall_server.games.registry import load_brain, load_game
from duelhall_server.kit.brain import Budget
from duelhall_server.kit.chance import KeyedChance
from duelhall_server.kit.labels import describe_action
from duelhall_server.kit.levels import Level
from duelhall_server.kit.puzzles import Turn
from duelhall_server.kit.sources import Sources
from duelhall_server.kit.winning_turns import winning_turns
from duelhall_shared.scene import Side

LONGEST_LINE = 5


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
