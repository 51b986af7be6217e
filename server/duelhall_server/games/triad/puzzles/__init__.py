"""Puzzles of `triad`, with both hands open. The compiled search is imported late, in a worker."""

from random import Random

from msgspec.structs import replace

from duelhall_server.games.triad.captures import place
from duelhall_server.games.triad.state import CELLS, Move, State, action_name
from duelhall_server.kit.levels import Level
from duelhall_server.kit.options import Options
from duelhall_server.kit.puzzles import HARDEST, Defence, Solver, Turn
from duelhall_shared.scene import Side

MOST_SOLUTIONS = 3
_SPENT_RULES = ("three_open", "swap", "sudden_death")  # open hands, or the need to win, leave them no part
_RULE_SETS = (
    ["same"], ["plus"], ["same", "plus"], ["reverse"], ["fallen_ace", "reverse"], ["ascension"],
    ["descension"], ["ouroboros"], ["plus", "reverse"], ["same", "ascension"], ["plus", "ouroboros"],
)  # fmt: skip


def _leads(state: State) -> dict[Move, int]:
    """The mover's lead at the end, after each move and best play."""
    from duelhall_server.games.triad.bots import solver

    moves = state.moves()
    return dict(zip(moves, map(int, solver.Solver(Random(0)).leads(state, moves)), strict=True))


def _turns_left(state: State) -> int:
    return (CELLS - state.placed + 1) // 2


class TriadSolver(Solver[State]):
    most_turns = 4
    shipped = {1: 30, 2: 50, 3: 60, 4: 55, 5: 35}  # noqa: RUF012
    needs_engine = True

    def goal(self, state: State, attacker: Side, turns: int) -> tuple[str, ...]:
        return ("Lead when the board is full. A draw is not enough.",)

    def options(self, state: State) -> Options:
        return {"rules": list(state.rules), "deck_rule": state.deck_rule}

    def bots_game(self, random: Random) -> tuple[Options, Level, Level]:
        return {"rules": ["all_open", *random.choice(_RULE_SETS)]}, "pro", random.choice(("amateur", "pro"))

    def pose(self, state: State) -> State | None:
        if "chaos" in state.rules or _turns_left(state) > self.most_turns:
            return None
        rules = dict.fromkeys(rule for rule in ("all_open", *state.rules) if rule not in _SPENT_RULES)
        return replace(state, rules=tuple(rules), face_up=tuple(range(len(state.cards))), pool=())

    def attack(self, state: State, turns: int) -> Turn | None:
        if turns < _turns_left(state):
            return None
        move, lead = max(_leads(state).items(), key=lambda entry: entry[1])
        return (action_name(move),) if lead > 0 else None

    def defend(self, state: State, turns: int) -> Defence:
        move, lead = max(_leads(state).items(), key=lambda entry: entry[1])
        return Defence((action_name(move),), lead >= 0)

    def grade(self, state: State, line: tuple[Turn, ...]) -> int:
        """Harder where one move alone wins, and where none that takes most cards does."""
        leads, turns = _leads(state), _turns_left(state)
        winning = [move for move, lead in leads.items() if lead > 0]
        if turns == 1 or len(winning) > min(MOST_SOLUTIONS, len(leads) // 4):
            return 0
        taken = {move: place(state, move)[0].lead(state.mover) for move in leads}
        greed_fails = max(taken[move] for move in winning) < max(taken.values())
        return min(HARDEST, turns - 1 + greed_fails + (turns > 2 and len(winning) == 1))


SOLVER = TriadSolver()
