"""A league for people: its table, and what went wrong for whom."""

from collections.abc import Iterator

from rich.cells import cell_len, set_cell_size

from duelhall_server.tools.arena.league import League
from duelhall_server.tools.arena.report import last_words
from duelhall_shared.text import counted, printable

MOST_FAILURES = 3  # different ones that are shown of one player


def describe_league(league: League) -> list[str]:
    names = [printable(standing.name) for standing in league.standings]
    width = max(map(cell_len, ["Player", *names]))
    size = f"{len(names)} players, {counted(league.matches[0].games, 'game')} a pair"
    return [
        f"{league.game}: a league of {size}, seed {league.seed}",
        f"     {'Player':<{width}}  Points    Won  Drawn   Lost  Failed   Score",
        *(
            f"{one.rank:>3}. {set_cell_size(name, width)} {one.points:>7.1f} {one.wins:>6} {one.draws:>6}"
            f" {one.losses:>6} {one.forfeits:>7} {one.score:>7.1%}"
            for one, name in zip(league.standings, names, strict=True)
        ),
        *(line for standing in league.standings for line in _failures(league, standing.name)),
    ]


def _failures(league: League, name: str) -> Iterator[str]:
    told: set[str] = set()
    for match in league.matches:
        for lost in match.forfeits:
            loser, winner = (match.a, match.b) if lost.player == "a" else (match.b, match.a)
            if loser == name and lost.reason not in told and len(told) < MOST_FAILURES:
                told.add(lost.reason)
                yield printable(f"{name} lost game {lost.game} against {winner}, as it {lost.reason}")
                yield from last_words(lost)
