"""The five levels of `triad`.

`searching` is imported where it is needed: it brings in numba, which the three lower levels do without.
"""

from random import Random

from msgspec.structs import replace

from duelhall_server.games.triad.bots.network import estimates
from duelhall_server.games.triad.captures import place
from duelhall_server.games.triad.dealing import deal_game
from duelhall_server.games.triad.state import CELLS, MOST_ROUNDS, Move, State, action_name
from duelhall_server.kit.brain import Analysis, Brain, Budget
from duelhall_server.kit.chance import KeyedChance
from duelhall_server.kit.game import Setup
from duelhall_server.kit.levels import Level
from duelhall_shared.scene import Side


def _move(seen: State, level: Level, random: Random, budget: Budget) -> Move:
    moves = seen.moves()
    if level == "beginner":
        return random.choice(moves)
    if level == "amateur":
        leads = {move: place(seen, move)[0].lead(seen.mover) for move in moves}
        most = max(leads.values())
        return random.choice([move for move, lead in leads.items() if lead == most])
    if level == "pro":
        return moves[int(estimates(seen, moves).argmax())]
    from duelhall_server.games.triad.bots.searching import hacker_move, legend_move

    return hacker_move(seen, random) if level == "hacker" else legend_move(seen, random, budget)


class TriadBrain(Brain[State]):
    def warm(self) -> None:
        from duelhall_server.games.triad.bots.solver import Solver

        state = deal_game(Setup({"rules": ["all_open"], "deck_rule": "standard"}, 1), KeyedChance(b"")).state
        self.choose(state, "X", "hacker", Random(0), Budget())
        Solver(Random(0)).against_plain(state, state.moves()[:1], 1)

    def choose(self, seen: State, side: Side, level: Level, random: Random, budget: Budget) -> str:
        return action_name(_move(seen, level, random, budget))

    def expects_to_win(self, seen: State, side: Side, budget: Budget) -> bool:
        from duelhall_server.games.triad.bots.searching import outlook

        return outlook(seen, side, Random(0), budget) > 0

    def weigh(self, state: State, side: Side, played: str, budget: Budget) -> dict[str, float]:
        from duelhall_server.games.triad.bots.searching import outcomes

        return {action_name(move): value for move, value in outcomes(state, Random(0)).items()}

    def analyse(self, state: State, side: Side, budget: Budget, count: int = 3) -> Analysis:
        from duelhall_server.games.triad.bots.searching import best_lines

        return replace(best_lines(state, count), exact=self.is_exact(state))

    def is_exact(self, state: State) -> bool:
        last_round = "sudden_death" not in state.rules or state.round == MOST_ROUNDS
        # From the eighth placement on, Chaos has no choice left to make.
        return last_round and ("chaos" not in state.rules or state.placed >= CELLS - 2)


BRAIN = TriadBrain()
