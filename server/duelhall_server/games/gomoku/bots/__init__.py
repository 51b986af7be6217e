"""The five levels of `gomoku`."""

from random import Random

from msgspec.structs import replace

from duelhall_server.games.gomoku.bots import glance, opening
from duelhall_server.games.gomoku.bots.analysis import (
    LONGEST_COMPILED,
    best_thought,
    score_of,
    score_of_move,
    weight_of,
)
from duelhall_server.games.gomoku.bots.best_lines import best_lines, evenest_lines
from duelhall_server.games.gomoku.bots.ladder import SKILLS, limits_for, searched_move
from duelhall_server.games.gomoku.rules import State, has_room_to_win
from duelhall_server.games.gomoku.swap2 import ADD_TWO, CHOICES, TAKE_O, TAKE_X
from duelhall_server.games.gomoku.thought import LOGIT, Limits
from duelhall_server.kit.brain import NO_ACTION, Analysis, Brain, Budget
from duelhall_server.kit.cells import cell_index, cell_names
from duelhall_server.kit.levels import Level
from duelhall_server.kit.sides import other
from duelhall_shared.scene import Side

HOPELESS = -LOGIT  # one chance in four
ROOM_TO_OUTPLAY = 40  # empty cells: with fewer, an even position is a draw
OFFER_SECONDS = 0.2


class GomokuBrain(Brain[State]):
    share_at_a_table = 0.3

    def warm(self) -> None:
        for k in range(3, LONGEST_COMPILED + 1):
            for exact in (False, True):
                best_thought(State("." * 225, 15, k, exact), Limits(nodes=100))
        best_thought(State("." * 225, renju=True), Limits(nodes=100))

    def choose(self, seen: State, side: Side, level: Level, random: Random, budget: Budget) -> str:
        limits = limits_for(level, budget) if level in SKILLS else None
        if seen.stage in CHOICES:
            return opening.side_to_take(seen, limits)
        if seen.stage != "play":
            cell = opening.opening_stone(seen, random, limits)
        elif limits is not None:
            cell = searched_move(seen, level, random, budget)
        else:
            cell = (glance.beginner_move if level == "beginner" else glance.amateur_move)(seen, random)
        return cell_names(seen.size)[cell]

    def expects_to_win(self, seen: State, side: Side, budget: Budget) -> bool:
        if not has_room_to_win(seen, side):
            return False
        if seen.stage != "play":
            return True
        limits = limits_for("legend", replace(budget, seconds=min(budget.seconds, OFFER_SECONDS)))
        score = score_of(seen, limits) * (1 if seen.mover == side else -1)
        return score > (HOPELESS if seen.cells.count(".") >= ROOM_TO_OUTPLAY else 3 * LOGIT)

    def weigh(self, state: State, side: Side, played: str, budget: Budget) -> dict[str, float]:
        limits = limits_for("legend", budget)
        if state.stage in CHOICES:
            for_o = weight_of(score_of(opening.as_played(state), limits))
            weights = {TAKE_X: -for_o, TAKE_O: for_o, ADD_TWO: 0.0}
            return {choice: weights[choice] for choice in CHOICES[state.stage]}
        if state.stage != "play":
            return {played: 0.0}  # the stones are not yet anybody's
        half = limits.part(0.5)
        if played == NO_ACTION:
            actual = -score_of(replace(state, mover=other(side)), half)
        else:
            actual = score_of_move(state, cell_index(played, state.size), half)
        best = best_thought(state, half)
        name = cell_names(state.size)[best.move]
        if name == played:
            return {played: weight_of(max(actual, best.score, key=abs))}
        score = score_of_move(state, best.move, half) if best.forced else best.score
        return {name: weight_of(score), played: weight_of(actual)}

    def analyse(self, state: State, side: Side, budget: Budget, count: int = 3) -> Analysis:
        if state.stage == "play":
            return best_lines(state, limits_for("legend", budget), count)
        if opening.is_last_stone(state):
            return evenest_lines(state, limits_for("legend", budget), count)
        return super().analyse(state, side, budget, count)


BRAIN = GomokuBrain()
