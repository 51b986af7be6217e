"""Tournaments: each one's state as a document, who is in it, and the results that it has yet to take in."""

import time
from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Connection,
    Double,
    ForeignKey,
    Integer,
    Select,
    Table,
    Text,
    bindparam,
    delete,
    func,
    select,
    union,
    update,
)

from duelhall_server.store.schema import blocks, metadata, player_key, players, required, upsert

# `body` is the tournament. The other columns are what must be found without reading it.
tournaments = Table(
    "tournaments",
    metadata,
    Column("code", Text, primary_key=True),
    Column("organiser", BigInteger, nullable=False, index=True),
    required("game", Text),
    required("system", Text),
    required("public", Boolean),
    Column("stage", Text, nullable=False, index=True),  # open, running, over
    required("entered", Integer),
    required("revision", Integer),
    required("body", Text),
    Column("due", Double, index=True),
    Column("changed_at", Double, nullable=False, index=True),  # in the tables' time, like `due`
    required("opened_at", Double),
)

entrants = Table(
    "entrants",
    metadata,
    Column("code", Text, ForeignKey("tournaments.code", ondelete="CASCADE"), primary_key=True),
    player_key(index=True),
    required("active", Boolean),
)

# Written with the end of a game, and deleted as its tournament takes it in.
tournament_results = Table(
    "tournament_results",
    metadata,
    Column("code", Text, primary_key=True),  # the table's
    required("tournament", Text),
    required("result", Text),
    required("unplayed", Boolean),
)


_CODE = bindparam("tournament", type_=tournaments.c.code.type)
_IT = tournaments.c.code == _CODE
_UNFINISHED = tournaments.c.stage.in_(("open", "running"))
_ENTRANTS = select(entrants.c.player).where(entrants.c.code == _CODE)
_PEOPLE = union(_ENTRANTS, select(tournaments.c.organiser).where(_IT))


def create(connection: Connection, /, **values: Any) -> None:
    connection.execute(tournaments.insert(), {"revision": 0, "opened_at": time.time(), **values})


def find(connection: Connection, code: str, lock: bool = False) -> Any:
    """Its `revision` and `body`."""
    query = select(tournaments.c.revision, tournaments.c.body).where(_IT)
    return connection.execute(query.with_for_update() if lock else query, {"tournament": code}).first()


_REVISION = select(tournaments.c.revision).where(_IT)


def revision(connection: Connection, code: str) -> int | None:
    found: int | None = connection.scalar(_REVISION, {"tournament": code})
    return found


def save(connection: Connection, /, code: str, **values: Any) -> None:
    change = update(tournaments).where(tournaments.c.code == code)
    connection.execute(change.values(revision=tournaments.c.revision + 1, **values))


def set_entrants(connection: Connection, code: str, changed: dict[int, bool], gone: Collection[int]) -> None:
    """`changed` says of each player whether they are still in."""
    if gone:
        connection.execute(delete(entrants).where(entrants.c.code == code, entrants.c.player.in_(gone)))
    for player, active in changed.items():
        insert = upsert(connection, entrants).values(code=code, player=player, active=active)
        connection.execute(
            insert.on_conflict_do_update(index_elements=["code", "player"], set_={"active": active})
        )


def add_result(connection: Connection, /, **values: Any) -> None:
    """It touches no row that another game needs, so games that end together never wait for each other."""
    connection.execute(upsert(connection, tournament_results).values(**values).on_conflict_do_nothing())


_RESULTS = select(tournament_results).where(tournament_results.c.tournament == _CODE)


def waiting_results(connection: Connection, code: str) -> dict[str, Any]:
    """By table: the result, and whether it was lost unplayed."""
    return {
        row.code: (row.result, row.unplayed) for row in connection.execute(_RESULTS, {"tournament": code})
    }


def drop_results(connection: Connection, tables: Collection[str]) -> None:
    if tables:
        connection.execute(delete(tournament_results).where(tournament_results.c.code.in_(tables)))


_NAMES = select(players.c.id, players.c.name, players.c.program).where(players.c.id.in_(_PEOPLE))
_BLOCKS = select(blocks).where(blocks.c.player.in_(_PEOPLE), blocks.c.blocked.in_(_PEOPLE))


def people(connection: Connection, code: str) -> Sequence[Any]:
    """The entrants and the organiser. A deleted player's `name` is empty."""
    return connection.execute(_NAMES.order_by(players.c.id), {"tournament": code}).all()


def blocks_among(connection: Connection, code: str) -> list[tuple[int, int]]:
    """Each as who blocks, and whom."""
    return [(row.player, row.blocked) for row in connection.execute(_BLOCKS, {"tournament": code})]


_CHANGED = select(tournaments.c.code, tournaments.c.revision).where(
    tournaments.c.changed_at > bindparam("since")
)
_NEEDY = union(
    select(tournaments.c.code).where(tournaments.c.due <= bindparam("now")),
    select(tournament_results.c.tournament),
).limit(50)


def changed_since(connection: Connection, since: float) -> dict[str, int]:
    """Their revisions."""
    return dict(connection.execute(_CHANGED, {"since": since}).all())


def needing_attention(connection: Connection, now: float) -> list[str]:
    return list(connection.scalars(_NEEDY, {"now": now}))


def claim(connection: Connection, code: str, now: float, until: float) -> bool:
    """False where another node has seen to what was due. It is due again if this one dies."""
    due = update(tournaments).where(tournaments.c.code == code, tournaments.c.due <= now)
    return connection.execute(due.values(due=until)).rowcount == 1


_WHO = bindparam("who", type_=players.c.id.type)
_ENTERED = select(entrants.c.code).where(entrants.c.player == _WHO)
_ORGANISED = select(tournaments.c.code).where(tournaments.c.organiser == _WHO)
_LISTED = tournaments.c["code", "organiser", "game", "system", "stage", "entered", "opened_at"]
_LISTING = select(*_LISTED, players.c.name).join(players, players.c.id == tournaments.c.organiser)
_NEWEST = (tournaments.c.opened_at.desc(), tournaments.c.code)
_OWN = _LISTING.where(tournaments.c.code.in_(union(_ENTERED, _ORGANISED))).order_by(~_UNFINISHED, *_NEWEST)
_OWN_UNFINISHED = _LISTING.where(
    tournaments.c.code.in_(union(_ENTERED.where(entrants.c.active), _ORGANISED)), _UNFINISHED
).order_by(*_NEWEST)
_PUBLIC = _LISTING.where(_UNFINISHED, tournaments.c.public).order_by(tournaments.c.entered.desc(), *_NEWEST)


def own(connection: Connection, player: int, most: int | None) -> Sequence[Any]:
    """All that the player has organised or entered, the unfinished first."""
    return connection.execute(_OWN.limit(most), {"who": player}).all()


def own_unfinished(connection: Connection, player: int) -> Sequence[Any]:
    return connection.execute(_OWN_UNFINISHED, {"who": player}).all()


def public(connection: Connection, most: int = 40) -> Sequence[Any]:
    return connection.execute(_PUBLIC.limit(most)).all()


def purge(connection: Connection, before: float, most: int = 20) -> Sequence[str]:
    """Gives the bodies of those that are under way."""
    old = select(tournaments.c.code).where(tournaments.c.stage == "over", tournaments.c.changed_at < before)
    connection.execute(delete(tournaments).where(tournaments.c.code.in_(old.limit(most))))
    return connection.scalars(select(tournaments.c.body).where(tournaments.c.stage == "running")).all()


def promised_seats(player: ColumnElement[int]) -> Select[Any]:
    """One for each tournament that they are in."""
    is_in = (entrants.c.player == player, entrants.c.active, _UNFINISHED)
    return select(func.count()).select_from(entrants.join(tournaments)).where(*is_in)
