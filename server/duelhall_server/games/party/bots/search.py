"""Alpha-beta, with a chance node after every mark (Ballard's Star1 cut-offs)."""

from collections.abc import Iterator
from contextlib import suppress
from math import inf
from time import monotonic

from duelhall_server.games.party.bots import bitboards, evaluation
from duelhall_server.games.party.bots.bitboards import GEOMETRY, Position
from duelhall_server.games.party.grid import LARGEST, SMALLEST

# A cell's bit for a mark, its negative for a bomb.
Move = int
PASS_MOVE: Move = 0
_EVENT_PLIES = 2  # each event is unlikely, so what follows it is searched less deeply


class OutOfBudget(Exception):
    pass


class Search:
    """With `event_rate` 0 it is plain alpha-beta, blind to events."""

    def __init__(self, event_rate: float, fitted: evaluation.Weights = evaluation.WEIGHTS) -> None:
        self.nodes = 0
        self.depth = 1  # the deepest that was finished
        self.decided: dict[Move, int] = {}  # the least depth at which each was found won or lost
        self._rate = event_rate
        self._weights = evaluation.weights_at(event_rate, fitted)
        self._most_nodes, self._deadline = inf, inf
        self._bounds: dict[tuple[Position, int], tuple[float, float]] = {}
        self._leaves: dict[Position, float] = {}
        self._best_moves: dict[Position, Move] = {}

    def deepen(
        self,
        position: Position,
        moves: list[Move],
        most_depth: int,
        nodes: float,
        seconds: float,
        margin: float,
    ) -> dict[Move, float]:
        """Values from the deepest search that the budget lets finish; one ply always does.

        A move more than `margin` below the best gets only an upper bound.
        """
        deadline = monotonic() + seconds
        values = self._rank(position, moves, 1, margin)
        self._most_nodes, self._deadline = nodes, deadline
        with suppress(OutOfBudget):
            for depth in range(2, most_depth + 1):
                values = self._rank(position, sorted(values, key=lambda move: -values[move]), depth, margin)
                self.depth = depth
        return values

    def line(self, position: Position, move: Move) -> list[Move]:
        """The best play after it, as far as that is known and no event can come in."""
        line = [move]
        while len(line) < self.depth and (move < 0 or not self._rate):
            size, mine, theirs, my_bombs, their_bombs = position
            marked = (size, theirs, mine | move, their_bombs, my_bombs)
            position = after_bomb(position, move) if move < 0 else marked
            if position not in self._best_moves:
                break
            line.append(move := self._best_moves[position])
        return line

    def _rank(self, position: Position, moves: list[Move], depth: int, margin: float) -> dict[Move, float]:
        values, best = {}, -inf
        for move in moves:
            values[move] = self._after(position, move, depth, best - margin, inf)
            best = max(best, values[move])
            if abs(values[move]) == 1:
                self.decided.setdefault(move, depth)
        return values

    def _after(self, position: Position, move: Move, depth: int, alpha: float, beta: float) -> float:
        """What a move is worth to the side that makes it."""
        size, mine, theirs, my_bombs, their_bombs = position
        if move == PASS_MOVE:
            return -self._value((size, theirs, mine, their_bombs, my_bombs), depth - 1, -beta, -alpha)
        if move < 0:
            return -self._value(after_bomb(position, move), depth - 1, -beta, -alpha)
        marked = (size, theirs, mine | move, their_bombs, my_bombs)
        if not self._rate or _ends_game(size, mine | move, theirs):
            return -self._value(marked, depth - 1, -beta, -alpha)
        return -self._expected(marked, depth, -beta, -alpha)

    def _expected(self, marked: Position, depth: int, alpha: float, beta: float) -> float:
        total, unseen = 0.0, 1.0
        for number, (odds, position) in enumerate(outcomes(marked, self._rate)):
            unseen -= odds
            # Beyond these, the sum is outside the window even if all other outcomes are won, or lost.
            low, high = (alpha - total - unseen) / odds, (beta - total + unseen) / odds
            value = self._value(position, depth - (_EVENT_PLIES if number else 1), low, high)
            total += odds * value
            if value <= low:
                return min(alpha, total + unseen)
            if value >= high:
                return max(beta, total - unseen)
        return total

    def _value(self, position: Position, depth: int, alpha: float, beta: float) -> float:
        self.nodes += 1
        if depth <= 0:
            if (value := self._leaves.get(position)) is None:
                settled = evaluation.settled_value(position)
                value = evaluation.evaluate(position, self._weights) if settled is None else settled
                self._leaves[position] = value
            return value
        if (value := evaluation.settled_value(position)) is not None:
            return value
        if self.nodes > self._most_nodes or monotonic() > self._deadline:
            raise OutOfBudget
        low, high = self._bounds.get((position, depth), (-1.0, 1.0))
        if low >= beta or low == high:
            return low
        if high <= alpha:
            return high
        moves, best = moves_of(position), -inf
        if position in self._best_moves:
            moves.insert(0, moves.pop(moves.index(self._best_moves[position])))
        for move in moves:
            value = self._after(position, move, depth, max(alpha, best), beta)
            if value > best:
                best, self._best_moves[position] = value, move
                if best >= beta:
                    break
        self._bounds[position, depth] = (best if best > alpha else low, best if best < beta else high)
        return best


def moves_of(position: Position) -> list[Move]:
    """Every mark, and one bomb for each different board that a bomb can leave."""
    size, mine, theirs, my_bombs, _ = position
    geometry, taken = GEOMETRY[size], mine | theirs
    marks = [cell for cell in geometry.cells if not cell & taken]
    if not my_bombs:
        return marks
    return marks + list({taken & geometry.spared[cell]: -cell for cell in marks}.values())


def after_bomb(position: Position, move: Move) -> Position:
    size, mine, theirs, my_bombs, their_bombs = position
    spared = GEOMETRY[size].spared[-move]
    return size, theirs & spared, mine & spared, their_bombs, my_bombs - 1


def outcomes(marked: Position, event_rate: float) -> Iterator[tuple[float, Position]]:
    """What the next mover may face after a mark, with its odds. An unchanged position comes first."""
    size, mine, theirs, my_bombs, their_bombs = marked
    each = event_rate / (2 + (size < LARGEST) + (size > SMALLEST))
    # The minigame is taken as won, tied or lost a third of the time each; a bomb found is the next mover's.
    yield 1 - event_rate + each / 3, marked
    yield each * 4 / 3, (size, mine, theirs, my_bombs + 1, their_bombs)
    for new_size, resize in ((size - 1, bitboards.shrunk), (size + 1, bitboards.grown)):
        if SMALLEST <= new_size <= LARGEST:
            for my_marks, their_marks in zip(resize(size, mine), resize(size, theirs), strict=True):
                yield each / 4, (new_size, my_marks, their_marks, my_bombs, their_bombs)
    yield each / 3, (size, mine, theirs, my_bombs, their_bombs + 1)


def _ends_game(size: int, mine: int, theirs: int) -> bool:
    return mine | theirs == GEOMETRY[size].full or bool(evaluation.profile(size, mine).whole)
