"""Everyone plays everyone, by the circle method."""

from duelhall_server.features.tournaments.rules.state import BOT, Board, Tournament


def circle_round(size: int, number: int) -> list[tuple[int, int]]:
    """Round `number`, from 0, for an even `size`. Each place is first in half its pairs, give or take one."""
    ring = size - 1
    centre = number * (size // 2) % ring
    pairs = [(ring, centre) if number % 2 else (centre, ring)]
    return pairs + [((centre + step) % ring, (centre - step) % ring) for step in range(1, size // 2)]


def pair_round_robin(tournament: Tournament) -> list[Board]:
    """The next round. Meeting somebody who has left is a win, and sitting out is worth nothing."""
    places: list[int | None] = [entrant.player for entrant in tournament.entrants]
    if len(places) % 2:
        places.append(BOT if tournament.terms.bot else None)
    present, boards = {*tournament.active, BOT}, []
    for first, second in circle_round(len(places), len(tournament.rounds)):
        x, o = places[first], places[second]
        if x is None or o is None:
            continue
        if x in present and o in present:
            boards.append(Board(x, o))
        elif x in present or o in present:
            boards.append(Board(x, o, result="x" if x in present else "o", unplayed=True))
    return boards
