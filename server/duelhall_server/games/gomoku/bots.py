"""The five levels of `gomoku`."""

from random import Random

from duelhall_server.games.brain import Brain, Budget
from duelhall_server.games.gomoku import glance, swap2
from duelhall_server.games.gomoku.rules import State, cell_names
from duelhall_server.games.levels import Level
from duelhall_shared.scene import Side


class GomokuBrain(Brain[State]):
    def choose(self, seen: State, side: Side, level: Level, random: Random, budget: Budget) -> str:
        if seen.stage in swap2.CHOICES:
            return random.choice(swap2.CHOICES[seen.stage])
        move = glance.beginner_move if level == "beginner" else glance.amateur_move
        return cell_names(seen.size)[move(seen, random)]

    def expects_to_win(self, seen: State, side: Side, budget: Budget) -> bool:
        return seen.mover == side and bool(glance.winning_cells(seen, side))

    def weigh(self, state: State, side: Side, played: str, budget: Budget) -> dict[str, float]:
        return {played: 0.0} | {cell_names(state.size)[i]: 1.0 for i in glance.winning_cells(state, side)}


BRAIN = GomokuBrain()
