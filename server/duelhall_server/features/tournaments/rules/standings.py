"""Points, tie-breaks and places."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

from duelhall_server.features.tournaments.rules.state import BOT, POINTS, Board, Exit, Tournament


class Standing(Struct, frozen=True, gc=False):
    player: int
    rank: int  # shared by those whom no tie-break parts
    points: float
    buchholz: float  # the sum of the opponents' points
    sonneborn_berger: float  # the same, each weighted by the result against them
    wins: int
    draws: int
    losses: int
    out: Exit | None


def _results(rounds: Iterable[Iterable[Board]]) -> dict[int, list[tuple[int, float]]]:
    """Each player's opponents, with the points scored against them. A bye is a win over oneself."""
    results = defaultdict(list)
    for boards in rounds:
        for board in boards:
            if board.result is not None:
                x_points, o_points = POINTS[board.result]
                results[board.x].append((board.x if board.o is None else board.o, x_points))
                if board.o is not None:
                    results[board.o].append((board.x, o_points))
    return results


def _rounds_gone(tournament: Tournament, player: int, out: Exit | None) -> int:
    """Since they left a Swiss. As in FIDE's rules, these count as draws in their opponents' tie-breaks."""
    if out is None or tournament.tie_breaks < 2 or tournament.terms.system != "swiss":
        return 0
    played = (any(player in (board.x, board.o) for board in boards) for boards in reversed(tournament.rounds))
    return next((gone for gone, was_there in enumerate(played) if was_there), 0)


def standings(tournament: Tournament) -> list[Standing]:
    """By points, then in a Swiss by Buchholz, then by Sonneborn-Berger, then by wins."""
    results = _results(tournament.rounds)
    exits = {entrant.player: entrant.out for entrant in tournament.entrants}
    if any(BOT in (board.x, board.o) for boards in tournament.rounds for board in boards):
        exits[BOT] = None
    points = {player: sum(scored for _, scored in results[player]) for player in exits}
    worth = {
        player: points[player] + _rounds_gone(tournament, player, out) / 2 for player, out in exits.items()
    }
    rows = []
    for player in exits:
        scores = [scored for _, scored in results[player]]
        buchholz = sum(worth[opponent] for opponent, _ in results[player])
        berger = sum(worth[opponent] * scored for opponent, scored in results[player])
        merit = (points[player], buchholz * (tournament.terms.system == "swiss"), berger, scores.count(1))
        rows.append((merit, player, buchholz, scores))
    rows.sort(key=lambda row: row[0], reverse=True)
    ranks: dict[tuple[float, ...], int] = {}
    return [
        Standing(
            player,
            ranks.setdefault(merit, place),
            merit[0],
            buchholz,
            merit[2],
            scores.count(1),
            scores.count(0.5),
            scores.count(0),
            exits[player],
        )
        for place, (merit, player, buchholz, scores) in enumerate(rows, 1)
    ]
