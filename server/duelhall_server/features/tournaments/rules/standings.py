"""Points, tie-breaks and places."""

from collections import Counter, defaultdict
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from duelhall_server.features.tournaments.rules.state import BOT, POINTS, Exit, Tournament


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


def _games(tournament: Tournament) -> dict[int, list[tuple[int | None, float]]]:
    """Each player's opponents, with the points scored against them. A bye has None."""
    games: dict[int, list[tuple[int | None, float]]] = defaultdict(list)
    for board in chain.from_iterable(tournament.rounds):
        if board.result is not None:
            x_points, o_points = POINTS[board.result]
            games[board.x].append((board.o, x_points))
            if board.o is not None:
                games[board.o].append((board.x, o_points))
    return games


def _rounds_gone(tournament: Tournament) -> Counter[int | None]:
    """Since each left a Swiss. As in FIDE's rules, these count as draws in their opponents' tie-breaks."""
    if tournament.tie_breaks < 2 or tournament.terms.system != "swiss":
        return Counter()
    gone: dict[int | None, int] = {}
    for number, boards in enumerate(tournament.rounds, 1):
        paired = (player for board in boards for player in (board.x, board.o) if player != BOT)
        gone |= dict.fromkeys(paired, len(tournament.rounds) - number)
    return Counter(gone)


def standings(tournament: Tournament) -> list[Standing]:
    """By points, then in a Swiss by Buchholz, then by Sonneborn-Berger, then by wins."""
    games, is_swiss = _games(tournament), tournament.terms.system == "swiss"
    exits = {entrant.player: entrant.out for entrant in tournament.entrants}
    if any(BOT in (board.x, board.o) for board in chain.from_iterable(tournament.rounds)):
        exits[BOT] = None
    points = {player: sum(scored for _, scored in games[player]) for player in exits}
    gone = _rounds_gone(tournament)
    worth = {player: points[player] + gone[player] / 2 for player in exits}

    def unranked(player: int) -> Standing:
        """A bye is a win over somebody with one's own points."""
        met = [(points[player] if other is None else worth[other], scored) for other, scored in games[player]]
        buchholz, berger = sum(theirs for theirs, _ in met), sum(theirs * scored for theirs, scored in met)
        count = Counter(scored for _, scored in met)
        return Standing(
            player, 0, points[player], buchholz, berger, count[1], count[0.5], count[0], exits[player]
        )

    def merit(row: Standing) -> tuple[float, ...]:
        return row.points, row.buchholz * is_swiss, row.sonneborn_berger, row.wins

    ranks: dict[tuple[float, ...], int] = {}
    rows = sorted(map(unranked, exits), key=merit, reverse=True)
    return [replace(row, rank=ranks.setdefault(merit(row), place)) for place, row in enumerate(rows, 1)]
