"""A match or a league for people: the bar while it runs, and the text when it is over."""

import math
import statistics
from collections import Counter
from collections.abc import Iterable, Iterator

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from duelhall_server.tools.arena.league import League
from duelhall_server.tools.arena.match import Outcome
from duelhall_server.tools.arena.summary import Forfeit, Summary
from duelhall_shared.text import counted, printable

MOST_BARS = 12
BAR_WIDTH = 40
MOST_FAILURES = 3  # different ones that are shown of one player


def with_progress(outcomes: Iterable[Outcome], games: int, with_score: bool = True) -> Iterator[Outcome]:
    """Passes the outcomes on, under a bar on standard error where that is a terminal."""
    console = Console(stderr=True)
    columns = (BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(), TextColumn("{task.description}"))
    wins: Counter[int | None] = Counter()
    with Progress(
        *columns, console=console, transient=True, refresh_per_second=4, disable=not console.is_terminal
    ) as progress:
        task = progress.add_task("warming up", total=games)
        for outcome in outcomes:
            wins[outcome.winner] += 1
            score = f"+{wins[0]} ={wins[None]} -{wins[1]}" if with_score else ""
            progress.update(task, advance=1, description=score)
            yield outcome


def describe(summary: Summary) -> list[str]:
    (low, high), (elo_low, elo_high) = summary.score_interval, summary.elo_interval
    a, b = printable(summary.a), printable(summary.b)
    elo = _elo(summary.elo, "+inf" if summary.score > 0.5 else "-inf")
    return [
        f"{summary.game}: {a} (A) against {b} (B), {counted(summary.games, 'game')}, seed {summary.seed}",
        f"A won {summary.a_wins}, B won {summary.b_wins}, {summary.draws} drawn",
        f"A's score      {summary.score:.1%}  (95% interval {low:.1%} to {high:.1%})",
        f"Elo, A - B     {elo}  ({_elo(elo_low, '-inf')} to {_elo(elo_high, '+inf')})",
        f"First mover    won {summary.first_mover_wins / summary.games:.1%}",
        *_forfeits(summary.forfeits),
        f"Actions a game (median {statistics.median(summary.lengths):g})",
        *histogram(summary.lengths),
    ]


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
                yield from _last_words(lost)


def _forfeits(forfeits: list[Forfeit]) -> Iterator[str]:
    """The same last words are shown once."""
    shown = set()
    for lost in forfeits:
        yield f"Game {lost.game}: {lost.player.upper()} lost, as it {lost.reason}"
        if (lost.player, lost.last_words) not in shown:
            shown.add((lost.player, lost.last_words))
            yield from _last_words(lost)


def _last_words(lost: Forfeit) -> list[str]:
    return [f"    | {line}" for line in lost.last_words]


def histogram(lengths: list[int]) -> list[str]:
    shortest, longest = min(lengths), max(lengths)
    width = math.ceil((longest - shortest + 1) / MOST_BARS)
    counts = Counter((length - shortest) // width for length in lengths)
    lines = []
    for bar in range(max(counts) + 1):
        start = shortest + bar * width
        label = str(start) if width == 1 else f"{start}-{start + width - 1}"
        filled = math.ceil(BAR_WIDTH * counts[bar] / max(counts.values()))
        lines.append(f"{label:>9} {'#' * filled:<{BAR_WIDTH}} {counts[bar]}")
    return lines


def _elo(value: float | None, unbounded: str) -> str:
    return unbounded if value is None else f"{value:+.0f}"
