"""Tournaments: each one's state as a document, who is in it, and the results that it has yet to take in.

Every change is one transaction, under the lock on the tournament's row.
"""

import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Connection,
    Double,
    ForeignKey,
    Index,
    Integer,
    Select,
    Table,
    Text,
    bindparam,
    delete,
    exists,
    false,
    func,
    select,
    true,
    union,
    update,
)

from duelhall_server.features.tournaments.rules import changes, progress
from duelhall_server.features.tournaments.rules.state import Tournament, last_tables
from duelhall_server.features.tournaments.rules.terms import TOURNAMENT
from duelhall_server.games.registry import variant_name
from duelhall_server.hall.hooks import FollowUp
from duelhall_server.kit.rulings import Ending
from duelhall_server.store.moderation import uptime_now
from duelhall_server.store.schema import blocks, metadata, player_key, players, required, seats, upsert
from duelhall_server.store.seats import seat_of
from duelhall_server.table import state
from duelhall_server.table.events import GameFinished

Change = Callable[[Tournament], Tournament]
LEASE_SECONDS = 3  # for the node that makes a change to do what follows from it, before any other steps in

# `body` is the tournament. The other columns are what must be found without reading it.
tournaments = Table(
    "tournaments",
    metadata,
    Column("code", Text, primary_key=True),
    required("organiser", BigInteger),
    required("game", Text),  # a variant's name
    required("system", Text),
    required("public", Boolean),
    Column("stage", Text, nullable=False, index=True),  # open, running, over
    required("entered", Integer),
    required("revision", Integer),
    required("body", Text),
    Column("due", Double, index=True),
    Column("changed_at", Double, nullable=False, index=True),  # in the tables' time, like `due`
    required("opened_at", Double),
    Index("ix_tournaments_organiser", "organiser", "stage", "opened_at"),
)

entrants = Table(
    "entrants",
    metadata,
    Column("code", Text, ForeignKey("tournaments.code", ondelete="CASCADE"), primary_key=True),
    player_key(),
    required("active", Boolean),
    Column("table_code", Text),  # the last that they were called to
    Column("is_over", Boolean, nullable=False, server_default=false()),  # this and the next: the tournament's
    Column("opened_at", Double),
    Index("ix_entrants_player", "player", "is_over", "opened_at"),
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
_NOT_OVER = entrants.c.is_over == false()
_ENTRANTS = select(entrants.c.player).where(entrants.c.code == _CODE)
_PEOPLE = union(_ENTRANTS, select(tournaments.c.organiser).where(_IT))


decode = msgspec.json.Decoder(Tournament).decode


def _row(tournament: Tournament, now: float) -> dict[str, Any]:
    terms = tournament.terms
    return {
        "code": tournament.code,
        "organiser": tournament.organiser,
        "game": variant_name(terms.game, terms.options),
        "system": terms.system,
        "public": terms.public,
        "stage": tournament.stage,
        "entered": len(tournament.active),
        "body": msgspec.json.encode(tournament).decode(),
        "due": now + LEASE_SECONDS if progress.has_work_now(tournament) else tournament.next_at,
        "changed_at": now,
    }


def create(connection: Connection, tournament: Tournament, now: float) -> None:
    connection.execute(
        tournaments.insert(), {"revision": 0, "opened_at": time.time(), **_row(tournament, now)}
    )


def change(connection: Connection, code: str, now: float, apply: Change | None = None) -> Tournament | None:
    """Takes in the results that have come, then applies the change. None for an unknown code."""
    it = tournaments.c.code == code
    row = connection.execute(
        select(tournaments.c.body, tournaments.c.opened_at).where(it).with_for_update()
    ).first()
    if results := _waiting_results(connection, code):
        connection.execute(delete(tournament_results).where(tournament_results.c.code.in_(results)))
    if row is None:
        return None
    before = decode(row.body)
    after = progress.add_results(before, results, now)
    after = apply(after) if apply else after
    if after is not before:
        values = {"revision": tournaments.c.revision + 1, **_row(after, now)}
        connection.execute(update(tournaments).where(it).values(values))
        _save_entrants(connection, code, *(_entrant_rows(one, row.opened_at) for one in (before, after)))
    return after


def _entrant_rows(tournament: Tournament, opened_at: float) -> dict[int, dict[str, Any]]:
    """Of everyone whom it names."""
    active, tables = set(tournament.active), last_tables(tournament.rounds)
    named = (*tournament.barred, *(entrant.player for entrant in tournament.entrants))
    alike = {"is_over": tournament.stage == "over", "opened_at": opened_at}
    return {
        player: {"active": player in active, "table_code": tables.get(player), **alike} for player in named
    }


def _save_entrants(connection: Connection, code: str, was: dict[int, Any], are: dict[int, Any]) -> None:
    changed = [
        {"code": code, "player": player, **row} for player, row in are.items() if row != was.get(player)
    ]
    if outdated := [player for player, row in was.items() if row != are.get(player)]:
        connection.execute(delete(entrants).where(entrants.c.code == code, entrants.c.player.in_(outdated)))
    if changed:
        connection.execute(entrants.insert(), changed)


def report_result(table: state.Table, finished: GameFinished | None = None) -> list[FollowUp]:
    """As a row, written with the end of the game, or as its table closes unplayed."""
    if table.spec.kind != TOURNAMENT:
        return []
    result, unplayed = "neither", table.round.position is None  # or the host has closed it
    if finished:
        result = "draw" if finished.winner is None else "o" if finished.winner else "x"
        by_default = finished.result.ending in (Ending.ABANDONMENT, Ending.TIME)
        unplayed = by_default and not table.round.has_moved(int(result == "x"))
    return [lambda connection: add_result(connection, table.code, table.spec.ref, result, unplayed)]


def add_result(connection: Connection, table: str, code: str, result: str, unplayed: bool) -> None:
    """It touches no row that another game needs, so games that end together never wait for each other."""
    insert = upsert(connection, tournament_results).values((table, code, result, unplayed))
    connection.execute(insert.on_conflict_do_nothing())


_RESULTS = select(tournament_results).where(tournament_results.c.tournament == _CODE)


def _waiting_results(connection: Connection, code: str) -> dict[str, Any]:
    """By table: the result, and whether it was lost unplayed."""
    return {
        row.code: (row.result, row.unplayed) for row in connection.execute(_RESULTS, {"tournament": code})
    }


_REVISION = select(tournaments.c.revision).where(_IT)
_NAMES = select(*players.c["id", "name", "program", "hidden"]).where(players.c.id.in_(_PEOPLE))
_BLOCKS = select(blocks).where(blocks.c.player.in_(_PEOPLE), blocks.c.blocked.in_(_PEOPLE))


class Reading(Struct, frozen=True):
    revision: int
    stored: Tournament
    results: dict[str, Any]  # that are not in `stored` yet
    people: Sequence[Any]  # the entrants and the organiser. A deleted player's `name` is empty.


def read(connection: Connection, code: str, known: Reading | None) -> Reading | None:
    """The document itself is read only where it is not the one that is `known`."""
    results = _waiting_results(connection, code)  # first: each is then here, or in the document
    key = {"tournament": code}
    if known and connection.scalar(_REVISION, key) == known.revision:
        revision, stored = known.revision, known.stored
    elif row := connection.execute(_REVISION.add_columns(tournaments.c.body), key).first():
        revision, stored = row.revision, decode(row.body)
    else:
        return None
    return Reading(revision, stored, results, connection.execute(_NAMES.order_by(players.c.id), key).all())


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


def claim(connection: Connection, code: str, now: float) -> bool:
    """False where another node has seen to what was due. It is due again if this one dies."""
    due = update(tournaments).where(tournaments.c.code == code, tournaments.c.due <= now)
    return connection.execute(due.values(due=now + LEASE_SECONDS)).rowcount == 1


_WHO = bindparam("who", type_=players.c.id.type)
_ENTERED = select(entrants.c.code).where(entrants.c.player == _WHO)
_ORGANISED = select(tournaments.c.code).where(tournaments.c.organiser == _WHO)
_LISTED = tournaments.c["code", "organiser", "game", "system", "stage", "entered", "opened_at"]
_LISTING = select(*_LISTED, players.c.name).join(players, players.c.id == tournaments.c.organiser)
_NEWEST = (tournaments.c.opened_at.desc(), tournaments.c.code)
_MOST = bindparam("most", type_=Integer)
_EVER = (
    select(tournaments.c.code)
    .where(tournaments.c.code.in_(union(_ENTERED, _ORGANISED)))
    .order_by(~_UNFINISHED, *_NEWEST)
)
_LATEST_OVER = (
    _ENTERED.where(entrants.c.is_over == true()).order_by(entrants.c.opened_at.desc(), entrants.c.code),
    _ORGANISED.where(tournaments.c.stage == "over").order_by(*_NEWEST),
)
_LIKELY = union(
    _ENTERED.where(_NOT_OVER),
    _ORGANISED.where(_UNFINISHED),
    *(select(latest.limit(_MOST).subquery()) for latest in _LATEST_OVER),
)
_OWN = _LISTING.where(tournaments.c.code.in_(_LIKELY)).order_by(~_UNFINISHED, *_NEWEST).limit(_MOST)
_OWN_UNFINISHED = _LISTING.where(
    tournaments.c.code.in_(union(_ENTERED.where(entrants.c.active, _NOT_OVER), _ORGANISED.where(_UNFINISHED)))
).order_by(*_NEWEST)
_PUBLIC = _LISTING.where(_UNFINISHED, tournaments.c.public).order_by(tournaments.c.entered.desc(), *_NEWEST)


def own(connection: Connection, player: int, most: int) -> Sequence[Any]:
    """Those that the player has organised or entered, the unfinished first."""
    return connection.execute(_OWN, {"who": player, "most": most}).all()


def own_unfinished(connection: Connection, player: int) -> Sequence[Any]:
    return connection.execute(_OWN_UNFINISHED, {"who": player}).all()


def public(connection: Connection) -> Sequence[Any]:
    return connection.execute(_PUBLIC.limit(40)).all()


def unfinished(connection: Connection, most: int) -> Sequence[Any]:
    """Unlisted ones too."""
    return connection.execute(_LISTING.where(_UNFINISHED).order_by(*_NEWEST).limit(most)).all()


def take_over(connection: Connection, code: str, player: int) -> bool:
    """False for an unknown code."""
    now = uptime_now(connection)
    return change(connection, code, now, partial(changes.take_over, player=player, now=now)) is not None


def _change_all(connection: Connection, player: int, apply: Change) -> None:
    for code in connection.scalars(_EVER, {"who": player}).all():
        change(connection, code, uptime_now(connection), apply)


def follow_ban(connection: Connection, player: int, is_banned: bool) -> None:
    _change_all(connection, player, partial(changes.follow_ban, player=player, is_banned=is_banned))


def forget_player(connection: Connection, player: int) -> None:
    _change_all(connection, player, partial(changes.forget, player=player, now=uptime_now(connection)))


def forget_outdated(connection: Connection, before: float) -> list[str]:
    """Gives the tables of those that are under way."""
    old = select(tournaments.c.code).where(tournaments.c.stage == "over", tournaments.c.changed_at < before)
    connection.execute(delete(tournaments).where(tournaments.c.code.in_(old.limit(20))))
    running = map(
        decode, connection.scalars(select(tournaments.c.body).where(tournaments.c.stage == "running"))
    )
    return [board.table for one in running for boards in one.rounds for board in boards if board.table]


def promised_seats(player: ColumnElement[int]) -> Select[Any]:
    """One for each tournament that they are in, unless they hold its seat, which counts as any other."""
    held = (seat_of(entrants.c.player, entrants.c.table_code), seats.c.status != "left")
    is_owed = (entrants.c.player == player, entrants.c.active, _NOT_OVER, ~exists().where(*held))
    return select(func.count()).select_from(entrants).where(*is_owed)
