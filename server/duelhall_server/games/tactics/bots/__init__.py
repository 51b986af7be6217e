"""The five levels of `tactics`."""

from random import Random

from duelhall_server.games.brain import Brain, Budget
from duelhall_server.games.levels import Level
from duelhall_server.games.tactics.bots.beginner import beginner_action
from duelhall_server.games.tactics.state import State
from duelhall_shared.scene import Side


class TacticsBrain(Brain[State]):
    def choose(self, seen: State, side: Side, level: Level, random: Random, budget: Budget) -> str:
        return str(beginner_action(seen, random))

    def expects_to_win(self, seen: State, side: Side, budget: Budget) -> bool:
        return False

    def weigh(self, state: State, side: Side, played: str, budget: Budget) -> dict[str, float]:
        return {}


BRAIN = TacticsBrain()
