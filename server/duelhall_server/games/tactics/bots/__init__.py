"""The five levels of `tactics`. The engine is imported late, so that Beginner plays without numba."""

from random import Random

from duelhall_server.games.tactics import rules
from duelhall_server.games.tactics.actions import END
from duelhall_server.games.tactics.bots.light import beginner_action, stand_in_action
from duelhall_server.games.tactics.bots.styles import STYLES
from duelhall_server.games.tactics.legality import plays
from duelhall_server.games.tactics.numbers import VERSIONS
from duelhall_server.games.tactics.state import State
from duelhall_server.kit.brain import Analysis, Brain, Budget
from duelhall_server.kit.chance import KeyedChance
from duelhall_server.kit.levels import Level
from duelhall_server.kit.sides import other
from duelhall_shared.scene import Side

# While the board has room, anything but a clear deficit can still be won. Later it takes a clear lead.
CLEAR_MARGIN = 0.45
CROWDED = 66  # stones


class TacticsBrain(Brain[State]):
    def warm(self) -> None:
        numbers = VERSIONS[1][2]
        state = rules.start(numbers, rules.starting_kits(numbers), KeyedChance(b"")).state
        self.choose(state, state.mover, "hacker", Random(0), Budget(0.01, by_nodes=True))

    def choose(self, seen: State, side: Side, level: Level, random: Random, budget: Budget) -> str:
        if not any(plays(seen)):
            return END
        if level == "beginner":
            return str(beginner_action(seen, random))
        from duelhall_server.games.tactics.bots.planner import Allowance, Planner

        # The rest of the turn is planned anew for each action, with an equal share of the time.
        style = STYLES[level]
        plans = Planner(seen, style).think(Allowance(budget, 1 / seen.numbers.actions, style.effort))
        plan = plans[0]
        if not plan.decided:
            noise = style.noise * plan.sensitivity
            plan = max(plans, key=lambda plan: random.gauss(plan.value, noise))
        return str(plan.actions[0]) if plan.actions else END

    def stand_in(self, seen: State, side: Side, random: Random) -> str:
        return str(stand_in_action(seen, random)) if any(plays(seen)) else END

    def expects_to_win(self, seen: State, side: Side, budget: Budget) -> bool:
        from duelhall_server.games.tactics.bots.planner import Allowance, Planner

        value = Planner(seen, STYLES["hacker"]).think(Allowance(budget, share=1.0))[0].value
        crowded = sum(map(seen.cells.count, (side, other(side)))) >= CROWDED
        return (value if side == seen.mover else -value) > (CLEAR_MARGIN if crowded else -CLEAR_MARGIN)

    def weigh(self, state: State, side: Side, played: str, budget: Budget) -> dict[str, float]:
        from duelhall_server.games.tactics.bots.review import weigh

        return weigh(state, played, budget)

    def analyse(self, state: State, side: Side, budget: Budget, count: int = 3) -> Analysis:
        from duelhall_server.games.tactics.bots.review import analyse

        return analyse(state, budget, count)


BRAIN = TacticsBrain()
