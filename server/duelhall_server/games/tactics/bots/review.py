"""What single actions are worth, for the review: each is valued by the best way to finish its turn."""

from msgspec.structs import replace

from duelhall_server.games.tactics import rules
from duelhall_server.games.tactics.actions import END, Action, read_action
from duelhall_server.games.tactics.bots.planner import Allowance, Planner
from duelhall_server.games.tactics.bots.styles import STYLES
from duelhall_server.games.tactics.legality import why_illegal
from duelhall_server.games.tactics.state import State
from duelhall_server.kit.brain import NO_ACTION, Budget

ALTERNATIVES = 4
_STYLE = STYLES["legend"]._replace(depth=5, plans=10, noise=0.0, beam=4)


def weigh(state: State, played: str, budget: Budget) -> dict[str, float]:
    allowance = Allowance(budget, share=1.0)
    plans = Planner(state, _STYLE._replace(depth=2, plans=24)).think(allowance)
    steps = (action for plan in plans for action in plan.actions or (Action("end"),))
    alternatives = list(dict.fromkeys(str(action) for action in steps if not why_illegal(state, action)))

    weights: dict[str, float] = {}
    planners: dict[str, Planner] = {}
    for action in dict.fromkeys([played, *alternatives[:ALTERNATIVES]]):
        if action in (NO_ACTION, END):
            after = replace(state, acted=state.numbers.actions)
        else:
            after = rules.perform(state, read_action(action))
        planners[action] = Planner(after, _STYLE)
        weights[action] = planners[action].plans[0].value
    # Weights are compared, so only a depth that all actions reach is used.
    for depth in range(1, _STYLE.depth + 1):
        if not all(planner.deepen(depth, allowance) for planner in planners.values()):
            break
        weights = {action: planner.plans[0].value for action, planner in planners.items()}
    return {action: round(weight, 3) for action, weight in weights.items()}
