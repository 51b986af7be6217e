"""The five levels of `triad`."""

from random import Random

from duelhall_server.games.brain import Brain, Budget
from duelhall_server.games.levels import Level
from duelhall_server.games.triad.captures import place
from duelhall_server.games.triad.state import State, action_name
from duelhall_shared.scene import Side


class TriadBrain(Brain[State]):
    def choose(self, seen: State, side: Side, level: Level, random: Random, budget: Budget) -> str:
        moves = seen.moves()
        random.shuffle(moves)
        if level == "beginner":
            return action_name(moves[0])
        return action_name(max(moves, key=lambda move: place(seen, move)[0].lead(side)))

    def expects_to_win(self, seen: State, side: Side, budget: Budget) -> bool:
        return seen.lead(side) > 0

    def weigh(self, state: State, side: Side, played: str, budget: Budget) -> dict[str, float]:
        return {action_name(move): place(state, move)[0].lead(side) / 20 for move in state.moves()}


BRAIN = TriadBrain()
