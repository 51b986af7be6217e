"""What single actions are worth: each is valued by the best way to finish its turn."""

from msgspec.structs import replace

from duelhall_server.games.tactics import rules
from duelhall_server.games.tactics.actions import END, Action, read_action
from duelhall_server.games.tactics.bots.planner import Allowance, Plan, Planner
from duelhall_server.games.tactics.bots.styles import STYLES
from duelhall_server.games.tactics.legality import why_illegal
from duelhall_server.games.tactics.state import State
from duelhall_server.kit.brain import NO_ACTION, Analysis, Budget, Line

ALTERNATIVES = 4
_STYLE = STYLES["legend"]._replace(depth=5, plans=10, noise=0.0, beam=4)


def weigh(state: State, played: str, budget: Budget) -> dict[str, float]:
    plans, _ = _best_plans(state, (played,), ALTERNATIVES, budget)
    return {action: round(plan.value, 3) for action, plan in plans.items()}


def analyse(state: State, budget: Budget, count: int) -> Analysis:
    """A line ends with the turn, since cards are drawn then."""
    plans, depth = _best_plans(state, (), count + 1, budget)
    lines = (
        Line(action, round(plan.value, 3), (action, *map(str, plan.actions)))
        for action, plan in plans.items()
    )
    best = sorted(lines, key=lambda line: (-line.value, len(line.line)))[:count]
    return Analysis(tuple(best), depth=(depth + 1) * state.numbers.actions)


def _best_plans(
    state: State, wanted: tuple[str, ...], others: int, budget: Budget
) -> tuple[dict[str, Plan], int]:
    """What follows these actions and the best others, and how many more turns were searched."""
    allowance = Allowance(budget, share=1.0)
    plans = Planner(state, _STYLE._replace(depth=2, plans=24)).think(allowance)
    steps = (action for plan in plans for action in plan.actions or (Action("end"),))
    alternatives = list(dict.fromkeys(str(action) for action in steps if not why_illegal(state, action)))

    planners: dict[str, Planner] = {}
    for action in dict.fromkeys([*wanted, *alternatives[:others]]):
        if action in (NO_ACTION, END):
            after = replace(state, acted=state.numbers.actions)
        else:
            after = rules.perform(state, read_action(action))
        planners[action] = Planner(after, _STYLE)
    # Values are compared, so only a depth that all actions reach is used.
    for depth in range(_STYLE.depth + 1):
        if depth and not all(planner.deepen(depth, allowance) for planner in planners.values()):
            break
        found = {action: planner.plans[0] for action, planner in planners.items()}, depth
    return found
