"""Ratings: what a rated game does to them, and how they are shown.

A rating is openskill's estimate of skill, on a scale where a newcomer has 1000.
"""

import time
from collections.abc import Sequence
from functools import partial
from itertools import compress
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import Connection

from duelhall_server.features.ratings import ranks, store
from duelhall_server.hall.hooks import FollowUp, Rated
from duelhall_server.store.schema import put_row
from duelhall_server.table.commands import ShowRatings
from duelhall_server.table.events import GameFinished
from duelhall_server.table.state import SeatRating, Table

GAMES_A_WEEK = 4  # that count between the same two players
WEEK_SECONDS = 7 * 86_400
NO_PLAY = "Not rated: the game ended before there was real play."
TOO_OFTEN = f"Not rated: only {GAMES_A_WEEK} games a week count between the same two players."
ONLY_THE_BOT = "Against a bot, only the bot's rating changes."


class Rating(Struct, frozen=True):
    """As a row of `ratings` has it. The defaults are a newcomer's."""

    mu: float = 25.0
    sigma: float = 25 / 3
    points: int = 1000
    games: int = 0
    opponents: int = 0


NEWCOMER = Rating()


def points(mu: float) -> int:
    return round(NEWCOMER.points + 40 * (mu - NEWCOMER.mu))


def shown_rating(rating: Any) -> str:
    """Of a `Rating` or a row: "1105?" while it is provisional."""
    return f"{rating.points}{'' if store.is_settled(rating) else '?'}"


def after_game(before: Sequence[Any], winner: int | None, first_meeting: bool) -> list[Rating]:
    from openskill.models import PlackettLuce

    model = PlackettLuce()
    places: list[float] = [0, 0] if winner is None else [winner, 1 - winner]
    teams = model.rate([[model.rating(one.mu, one.sigma)] for one in before], ranks=places)
    return [
        Rating(now.mu, now.sigma, points(now.mu), was.games + 1, was.opponents + first_meeting)
        for was, (now,) in zip(before, teams, strict=True)
    ]


def _counted_lately(pair: Any, now: float) -> int:
    """The week starts with the first game that counts in it."""
    return pair.counted if pair and now - pair.since < WEEK_SECONDS else 0


def _people(table: Table) -> list[int]:
    return [seat.person.id for seat in table.seats if seat.person]


def _counts_for(table: Table) -> tuple[bool, ...]:
    """By seat. Anyone can write a program that loses, so a game against one moves no person's rating."""
    return tuple(
        seat.is_program or not table.seats[1 - index].is_program for index, seat in enumerate(table.seats)
    )


def follow_ups(table: Table, finished: GameFinished) -> tuple[FollowUp, ...]:
    if not (table.spec.rated and table.is_duo and finished.honest and finished.contested):
        return ()
    game, seated, counts_for = table.spec.variant.name, _people(table), _counts_for(table)
    return (partial(rate, game=game, seated=seated, winner=finished.winner, counts_for=counts_for),)


def rate(
    connection: Connection,
    game: str,
    seated: list[int],
    winner: int | None,
    counts_for: Sequence[bool] = (True, True),
) -> None:
    before = store.lock(connection, game, seated, **asdict(NEWCOMER))
    (low, high), now = sorted(seated), time.time()
    pair = store.pairs(connection, [(low, high)]).get((low, high, game))
    counted = _counted_lately(pair, now)
    if counted >= GAMES_A_WEEK:
        return
    week = {"counted": counted + 1, "since": pair.since if pair and counted else now}
    put_row(connection, store.rated_pairs, {"low": low, "high": high, "game": game} | week)
    after = after_game(before, winner, pair is None)
    for row, rating in compress(zip(before, after, strict=True), counts_for):
        ranks.save(connection, row, rating)


def seat_ratings(connection: Connection, asked: list[Rated]) -> list[ShowRatings]:
    """It foretells what `rate` will do."""
    seated = [_people(table) for table, _ in asked]
    known = store.ratings_of(connection, {player for two in seated for player in two})
    pairs = store.pairs(connection, {(min(two), max(two)) for two in seated})
    return [_shown(table, finished, known, pairs) for table, finished in asked]


def _shown(
    table: Table, finished: GameFinished | None, known: dict[Any, Any], pairs: dict[Any, Any]
) -> ShowRatings:
    two, game = _people(table), table.spec.variant.name
    before, pair = [known.get((one, game), NEWCOMER) for one in two], pairs.get((*sorted(two), game))
    unchanged = tuple(SeatRating(shown_rating(one)) for one in before)
    if _counted_lately(pair, time.time()) >= GAMES_A_WEEK:
        return ShowRatings(unchanged, TOO_OFTEN)
    if finished is None:
        return ShowRatings(unchanged) if all(_counts_for(table)) else ShowRatings(unchanged, ONLY_THE_BOT)
    if not follow_ups(table, finished):
        return ShowRatings(unchanged, NO_PLAY)
    after = after_game(before, finished.winner, pair is None)
    changed = tuple(
        SeatRating(shown_rating(now), now.points - was.points) if counts else SeatRating(shown_rating(was))
        for was, now, counts in zip(before, after, _counts_for(table), strict=True)
    )
    seats = zip(table.seats, changed, strict=True)
    words = (f"{seat.name} {one.shown} ({one.change:+})" for seat, one in seats if one.change is not None)
    return ShowRatings(changed, f"Ratings: {', '.join(words)}.")
