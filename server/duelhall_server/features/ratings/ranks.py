"""The lists of the best, and a player's place in them. Neither takes longer as players come."""

import secrets
from collections.abc import Sequence
from typing import Any

from sqlalchemy import BigInteger, Column, Connection, Integer, Table, Text, bindparam, func, select, update

from duelhall_server.features.ratings.store import is_settled, ratings
from duelhall_server.store.people import person_columns
from duelhall_server.store.schema import metadata, players, required, rows_of

BAND = 20  # points
PEOPLE, PROGRAMS = "people", "programs"  # are ranked apart

# How many are listed in each band of points: the sum of its parts. A node that finds every part locked
# adds another, so that no game's end waits for another's.
bands = Table(
    "rating_bands",
    metadata,
    Column("game", Text, primary_key=True),
    Column("listed", Text, primary_key=True),
    Column("lowest", Integer, primary_key=True, autoincrement=False),
    Column("part", BigInteger, primary_key=True, autoincrement=False),
    required("players", Integer),
    sqlite_with_rowid=False,
)


def _lowest_in_band(points: Any) -> Any:
    """Of a number or a column, whose remainders differ below zero."""
    return points - (points % BAND + BAND) % BAND


_WHO: Any = bindparam("who")
_OWN = select(ratings).where(ratings.c.player == _WHO)
_STANDING = select(players.c.banned, players.c.program).where(players.c.id == _WHO)
_SAVE = update(ratings).where(ratings.c.player == _WHO, ratings.c.game == bindparam("of"))
_BAND = (
    bands.c.game == bindparam("of"),
    bands.c.listed == bindparam("among"),
    bands.c.lowest == bindparam("at"),
)
_FREE_PART = select(bands.c.part).where(*_BAND).limit(1).with_for_update(skip_locked=True).correlate(None)
_COUNT_IN = (
    update(bands)
    .where(*_BAND, bands.c.part == _FREE_PART.scalar_subquery())
    .values(players=bands.c.players + bindparam("more"))
)


def _count_in(connection: Connection, game: str, listed: str | None, lowest: int, more: int) -> None:
    if (
        listed
        and not connection.execute(
            _COUNT_IN, {"of": game, "among": listed, "at": lowest, "more": more}
        ).rowcount
    ):
        connection.execute(bands.insert().values((game, listed, lowest, secrets.randbits(63), more)))


def save(connection: Connection, row: Any, now: Any) -> None:
    """Gives a locked row of `ratings` the values of a rating, and its place in the lists."""
    player = connection.execute(_STANDING, {"who": row.player}).one() if is_settled(now) else None
    listed = None if player is None or player.banned else PROGRAMS if player.program else PEOPLE
    values = {name: getattr(now, name) for name in ("mu", "sigma", "points", "games", "opponents")}
    connection.execute(_SAVE, {"who": row.player, "of": row.game, "listed": listed, **values})
    before, after = (row.listed, _lowest_in_band(row.points)), (listed, _lowest_in_band(now.points))
    if before != after:
        _count_in(connection, row.game, *before, -1)
        _count_in(connection, row.game, *after, 1)


def _lock_own(connection: Connection, player: int) -> Sequence[Any]:
    return connection.execute(_OWN.order_by(ratings.c.game).with_for_update(), {"who": player}).all()


def relist(connection: Connection, player: int) -> None:
    """They have been banned, or are no longer, or have become a program."""
    for row in _lock_own(connection, player):
        save(connection, row, row)


def forget(connection: Connection, player: int) -> None:
    for row in _lock_own(connection, player):
        _count_in(connection, row.game, row.listed, _lowest_in_band(row.points), -1)
    rows_of(ratings.c.player)(connection, player)


_BEST = (
    select(*ratings.c["player", "points", "games"])
    .where(ratings.c.game == bindparam("of"), ratings.c.listed == bindparam("among"))
    .order_by(ratings.c.points.desc(), ratings.c.player)
    .limit(bindparam("most"))
    .subquery()
)
_TOP = (
    select(*person_columns(), _BEST.c.points, _BEST.c.games)
    .join_from(_BEST, players, players.c.id == _BEST.c.player)
    .order_by(_BEST.c.points.desc(), players.c.id)
)


def top(connection: Connection, game: str, most: int, programs: bool = False) -> Sequence[Any]:
    return connection.execute(
        _TOP, {"of": game, "among": PROGRAMS if programs else PEOPLE, "most": most}
    ).all()


_OTHER = ratings.alias()
_IN_HIGHER_BANDS = select(func.coalesce(func.sum(bands.c.players), 0)).where(
    bands.c.game == ratings.c.game, bands.c.listed == ratings.c.listed, bands.c.lowest > ratings.c.points
)
_HIGHER_IN_BAND = select(func.count()).where(
    _OTHER.c.game == ratings.c.game,
    _OTHER.c.listed == ratings.c.listed,
    _OTHER.c.points > ratings.c.points,
    _OTHER.c.points < _lowest_in_band(ratings.c.points) + BAND,
)
_RATED = _OWN.where(ratings.c.games > 0).order_by(ratings.c.game)
_RANKED = _RATED.add_columns(
    (_IN_HIGHER_BANDS.scalar_subquery() + _HIGHER_IN_BAND.scalar_subquery() + 1).label("rank")
)


def own(connection: Connection, player: int, with_ranks: bool = False) -> Sequence[Any]:
    """A player's ratings. The `rank` holds only for one that is settled."""
    return connection.execute(_RANKED if with_ranks else _RATED, {"who": player}).all()
