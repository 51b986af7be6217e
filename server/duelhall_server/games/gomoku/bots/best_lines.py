"""For the analysis board: the best few moves, each searched in turn with those before it left out."""

from random import Random

from msgspec.structs import replace

from duelhall_server.games.gomoku.bots import glance, opening
from duelhall_server.games.gomoku.bots.analysis import best_thought, think, weight_of
from duelhall_server.games.gomoku.rules import State, is_stuck, open_cells, placed, winning_line
from duelhall_server.games.gomoku.thought import PROVEN, WIN, Limits, Thought
from duelhall_server.kit.brain import Analysis, Line
from duelhall_server.kit.cells import cell_names
from duelhall_server.kit.sides import SIDES

SEARCH_SHARE = 0.9  # the rest is for following the lines


def best_lines(state: State, limits: Limits, count: int) -> Analysis:
    each, found = replace(limits.part(SEARCH_SHARE / count), explains=True), list[Thought]()
    while len(found) < min(count, len(open_cells(state))):
        banned = [thought.move for thought in found]
        thought = think(state, each, banned) if banned else _best(state, each)
        if thought is None or thought.forced:
            thought = _after(state, thought.move if thought else _likeliest(state, banned), each)
        found.append(thought)
    found.sort(key=lambda thought: -thought.score)
    lines = tuple(_line(state, thought) for thought in found)
    return Analysis(lines, all(line.wins_in for line in lines), max(thought.depth for thought in found))


def evenest_lines(state: State, limits: Limits, count: int) -> Analysis:
    """For the last stone that swap2 sets up, after which the opponent takes the better side."""
    names, tried = cell_names(state.size), opening.evenest(state, Random(0), limits)[:count]
    return Analysis(tuple(Line(names[cell], -weight_of(edge), (names[cell],)) for edge, cell in tried))


def _best(state: State, limits: Limits) -> Thought:
    """A proof by threats does not tell how long the win takes, so the plain search gets its turn too."""
    thought = best_thought(state, limits)
    if thought.is_counted:
        return thought
    counted = best_thought(state, replace(limits, threats=0))
    return counted if counted.score >= PROVEN else thought


def _after(state: State, cell: int, limits: Limits) -> Thought:
    """What one move comes to."""
    if winning_line(state, cell, state.mover):
        return Thought(cell, WIN - 1, 1)
    if is_stuck(after := placed(state, cell)):
        return Thought(cell, 0, 1)
    reply = _best(after, limits)
    if reply.forced:
        reply = _after(after, reply.move, limits)
    score = -reply.score + (reply.score >= PROVEN) - (reply.score <= -PROVEN)  # a ply further off
    sequel = (reply.move, *reply.sequel)
    return Thought(cell, score, reply.depth + 1, sequel=sequel, is_counted=reply.is_counted)


def _likeliest(state: State, banned: list[int]) -> int:
    """Among the moves that the engine would not even try, since another is so plainly better."""
    near = [cell for cell in glance.candidates(state) if cell not in banned]
    return max(
        near or [cell for cell in open_cells(state) if cell not in banned],
        key=lambda cell: sum(glance.promise(state, cell, stone) for stone in SIDES),
    )


def _line(state: State, thought: Thought) -> Line:
    names, wins_in = cell_names(state.size), None
    if abs(thought.score) >= PROVEN and thought.is_counted:
        wins_in = (WIN - abs(thought.score) + 1) // 2 * (1 if thought.score > 0 else -1)
    line = tuple(names[cell] for cell in (thought.move, *thought.sequel))
    return Line(line[0], weight_of(thought.score), line, wins_in)
