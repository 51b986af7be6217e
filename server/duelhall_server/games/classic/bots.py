"""The five levels of `classic`. Each gives its equally good cells, so tests can work out exact odds."""

from collections.abc import Callable
from functools import cache
from random import Random

from duelhall_server.games.classic.game import NAMES, State, winning_line
from duelhall_server.kit.brain import NO_ACTION, Analysis, Brain, Budget, Line
from duelhall_server.kit.cells import empty_cells, with_cell
from duelhall_server.kit.levels import Level
from duelhall_server.kit.sides import other
from duelhall_shared.scene import Side

Cells = tuple[int, ...]
HACKER_SLIPS = 0.1


def beginner_cells(state: State) -> Cells:
    empty, last = empty_cells(state.cells), state.last
    if last is None:
        return empty
    return tuple(i for i in empty if abs(i // 3 - last // 3) <= 1 and abs(i % 3 - last % 3) <= 1) or empty


def amateur_cells(state: State) -> Cells:
    return empty_cells(state.cells)


def pro_cells(state: State) -> Cells:
    cells, me, empty = state.cells, state.mover, empty_cells(state.cells)
    return (
        _completing(cells, me)
        or _completing(cells, other(me))
        or tuple(i for i in empty if len(_completing(with_cell(cells, i, me), me)) >= 2)
        or tuple(i for i in empty if i == 4)
        or tuple(i for i in empty if i in (0, 2, 6, 8))
        or empty
    )


def legend_cells(state: State) -> Cells:
    return _best(state.cells, state.mover)[1]


def _completing(cells: str, side: Side) -> Cells:
    return tuple(i for i in empty_cells(cells) if winning_line(with_cell(cells, i, side)))


@cache
def value(cells: str, mover: Side) -> int:
    """1, 0 or -1 for the mover, with best play. A pass never helps: one more mark cannot hurt."""
    if winning_line(cells):
        return -1
    best = -1 if "." in cells else 0
    for index in empty_cells(cells):
        best = max(best, -value(with_cell(cells, index, mover), other(mover)))
        if best == 1:
            break
    return best


@cache
def _best(cells: str, me: Side) -> tuple[float, Cells]:
    """The cells that lose least, and of those the ones that beat a random opponent most often."""
    if wins := _completing(cells, me):
        return 1.0, wins
    after = {index: with_cell(cells, index, me) for index in empty_cells(cells)}
    values = {index: -value(board, other(me)) for index, board in after.items()}
    best_value = max(values.values())
    odds = {i: round(_win_odds(after[i], me), 9) for i in after if values[i] == best_value}
    best_odds = max(odds.values())
    return best_odds, tuple(index for index in odds if odds[index] == best_odds)


@cache
def _ranked(cells: str, mover: Side) -> list[tuple[int, Cells]]:
    """Each move's score and line: quick wins first, and slow losses before quick ones."""
    lines: list[tuple[int, Cells]] = []
    for index in sorted(empty_cells(cells), key=lambda index: (index != 4, index % 2)):  # centre, corners
        after = with_cell(cells, index, mover)
        if winning_line(after):
            lines.append((1 + after.count("."), (index,)))
        else:
            score, line = _ranked(after, other(mover))[0] if "." in after else (0, ())
            lines.append((-score, (index, *line)))
    return sorted(lines, key=lambda line: -line[0])


def _win_odds(cells: str, me: Side) -> float:
    replies = [with_cell(cells, index, other(me)) for index in empty_cells(cells)]
    open_games = [reply for reply in replies if "." in reply and not winning_line(reply)]
    return sum(_best(reply, me)[0] for reply in open_games) / len(replies) if replies else 0.0


STRATEGIES: dict[Level, Callable[[State], Cells]] = {
    "beginner": beginner_cells,
    "amateur": amateur_cells,
    "pro": pro_cells,
    "legend": legend_cells,
}


class ClassicBrain(Brain[State]):
    exact = True

    def warm(self) -> None:
        for index in range(9):
            legend_cells(State(with_cell(State().cells, index, "X"), "O"))
        legend_cells(State())

    def choose(self, seen: State, side: Side, level: Level, random: Random, budget: Budget) -> str:
        if level == "hacker":
            level = "pro" if random.random() < HACKER_SLIPS else "legend"
        return NAMES[random.choice(STRATEGIES[level](seen))]

    def expects_to_win(self, seen: State, side: Side, budget: Budget) -> bool:
        return value(seen.cells, seen.mover) == (1 if seen.mover == side else -1)

    def weigh(self, state: State, side: Side, played: str, budget: Budget) -> dict[str, float]:
        boards = {NAMES[i]: with_cell(state.cells, i, side) for i in empty_cells(state.cells)}
        if played == NO_ACTION:
            boards[NO_ACTION] = state.cells
        return {action: -value(board, other(side)) for action, board in boards.items()}

    def analyse(self, state: State, side: Side, budget: Budget, count: int = 3) -> Analysis:
        best = []
        for score, line in _ranked(state.cells, side)[:count]:
            turns = (len(line) + 1) // 2
            outcome = (score > 0) - (score < 0)
            best.append(
                Line(NAMES[line[0]], outcome, tuple(NAMES[at] for at in line), outcome * turns or None)
            )
        return Analysis(tuple(best), exact=True, depth=state.cells.count("."))


BRAIN = ClassicBrain()
