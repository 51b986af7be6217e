"""The line that follows a better move: both sides played on by the top bot."""

from random import Random
from typing import Any

from msgspec import Struct

from duelhall_server.bots.jobs import Job
from duelhall_server.games.registry import load_brain, load_game
from duelhall_server.kit.brain import Budget
from duelhall_server.kit.chance import KeyedChance
from duelhall_server.kit.winning_turns import winning_turns
from duelhall_shared.scene import Side

LONGEST_LINE = 5


class LineMove(Struct, frozen=True):
    side: Side
    action: str
    words: str
    after: Any  # the state, or None where chance would have decided it


class FollowLine(Job, frozen=True):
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
                LineMove(side, action, game.describe(state, action), None if chance.drawn else step.state)
            )
            state = step.state
            if chance.drawn or step.swap or len(line) == LONGEST_LINE or game.result(state):
                return tuple(line)
            side, *others = game.to_move(state)
            if others:
                return tuple(line)
            if turns := winning_turns(game, state, side):
                action = turns[0][0]
            else:
                action = brain.choose(game.observe(state, side), side, "legend", Random(0), share)
