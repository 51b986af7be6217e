"""A league: every player meets every other in a match, and a table ranks them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations

from msgspec import Struct
from msgspec.structs import replace

from duelhall_server.tools.arena.match import Outcome
from duelhall_server.tools.arena.plan import Entrant, Plan
from duelhall_server.tools.arena.summary import Summary, score_interval, summarise
from duelhall_server.tools.programs.command import script_of
from duelhall_shared.text import fold


class Standing(Struct, frozen=True):
    rank: int  # shared by those with equal points
    name: str
    player: str  # as it was given
    points: float
    games: int
    wins: int
    draws: int
    losses: int
    forfeits: int
    score: float
    score_interval: tuple[float, float]


class League(Struct, frozen=True):
    """What `--json` prints."""

    game: str
    seed: str
    games: int
    standings: list[Standing]
    matches: list[Summary]


def with_short_names(entrants: Sequence[Entrant]) -> list[Entrant]:
    """Each gets the shortest of its names that no other has, or else a number."""
    choices = [_names(entrant) for entrant in entrants]
    uses = Counter(name for names in choices for name in set(map(fold, names)))
    names = [next((name for name in own if uses[fold(name)] == 1), own[0]) for own in choices]
    shared = Counter(map(fold, names))
    return [
        replace(entrant, name=name if shared[fold(name)] == 1 else f"{name} #{number}")
        for number, (entrant, name) in enumerate(zip(entrants, names, strict=True), 1)
    ]


def _names(entrant: Entrant) -> list[str]:
    """In a class, everyone's file may be called bot.py: their folders then tell them apart."""
    if not entrant.command or entrant.name != entrant.given:
        return [entrant.name]
    script = script_of(entrant.command)
    paths = ["/".join(script.parts[-depth:]) for depth in range(1, len(script.parts) + 1)]
    words = entrant.command
    arguments = words[words.index(str(script)) + 1 :] if str(script) in words else words[2:]
    return [script.stem, *paths[:4], " ".join((script.stem, *arguments))[:40]]


def fixtures(plan: Plan, entrants: Sequence[Entrant]) -> list[Plan]:
    """All matches share the seed, and so the deals and the openings."""
    return [replace(plan, entrants=pair, match=match) for match, pair in enumerate(combinations(entrants, 2))]


def rank(plans: Sequence[Plan], outcomes: Iterable[Outcome]) -> League:
    by_match: dict[int, list[Outcome]] = defaultdict(list)
    for outcome in outcomes:
        by_match[outcome.match].append(outcome)
    matches = [summarise(plan, by_match[plan.match]) for plan in plans]
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for match in matches:
        sides = (("a", match.a, match.a_wins, match.b_wins), ("b", match.b, match.b_wins, match.a_wins))
        for letter, name, wins, losses in sides:
            forfeits = sum(lost.player == letter for lost in match.forfeits)
            tallies[name].update(wins=wins, draws=match.draws, losses=losses, forfeits=forfeits)
    given = {entrant.name: entrant.given for plan in plans for entrant in plan.entrants}
    points = {name: tally["wins"] + tally["draws"] / 2 for name, tally in tallies.items()}
    games = plans[0].games * (len(points) - 1)
    standings = [
        Standing(
            rank=1 + sum(other > points[name] for other in points.values()),
            name=name,
            player=given[name],
            points=points[name],
            games=games,
            score=round(points[name] / games, 4),
            score_interval=score_interval(points[name] / games, games),
            **tallies[name],
        )
        for name in sorted(points, key=lambda name: -points[name])
    ]
    return League(plans[0].game, plans[0].seed, sum(plan.games for plan in plans), standings, matches)
