"""Who is a host, who came from a class list, what hosts have done, and finding players for them."""

import time
from collections.abc import Collection, Sequence
from typing import Any, Literal

from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Double,
    Integer,
    Table,
    Text,
    func,
    select,
    update,
)

from duelhall_server.hall.names import DELETED_NAME, person_name
from duelhall_server.store.name_parts import has_in_name
from duelhall_server.store.paging import few_then_rest
from duelhall_server.store.people import person_columns
from duelhall_server.store.presence import IS_ONLINE, is_online_now
from duelhall_server.store.schema import announcements, metadata, player_key, players, required, rows_of
from duelhall_server.table.namesakes import skeleton
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.text import fold, printable, quoted

Group = Literal["here", "members", "all", "banned", "hosts"]
CANDIDATES_NAMED = 10
ALL = 2**31

hosts = Table("hosts", metadata, player_key())

# A member's name as the class list had it, which no renaming changes. No other column of a list is kept.
pupils = Table(
    "pupils",
    metadata,
    player_key(),
    required("listed_as", Text),
    Column("class_list", Text, nullable=False, server_default=""),  # the same for those of one list
)

host_log = Table(
    "host_log",
    metadata,
    Column("number", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    required("at", Double),
    Column("host", BigInteger),  # null for `duel admin`
    required("action", Text),
    Column("about", BigInteger),  # a player
    required("detail", Text),
    sqlite_autoincrement=True,
)

# What one-time links lead to. The key to each is in its link alone.
downloads = Table(
    "downloads",
    metadata,
    Column("key_hash", Text, primary_key=True),
    required("player", BigInteger),
    required("name", Text),
    Column("sealed", Text),  # null for a backup, which is made when it is fetched
    required("expires_at", Double),
)

# One row: where the server that started last says it is, for cards that `duel admin` makes.
server_address = Table(
    "server_address",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    required("url", Text),
)

_IS_HOST = players.c.id.in_(select(hosts.c.player))
_HOSTS = select(players.c.id).where(_IS_HOST, ~players.c.banned)
_HOSTS_WATCHING = _HOSTS.with_only_columns(players.c.watching).where(
    IS_ONLINE, players.c.watching == players.c.table_code
)
forget_links = rows_of(downloads.c.player)
revoke = rows_of(hosts.c.player, downloads.c.player)


def host_ids(connection: Connection) -> frozenset[int]:
    return frozenset(connection.scalars(_HOSTS))


def watched_by_hosts(connection: Connection) -> set[str]:
    return set(connection.scalars(_HOSTS_WATCHING))


def _people(connection: Connection) -> Any:
    more = players.c["owns_name", "banned", "seen_at", "address", "table_code"]
    query = select(*person_columns(), *more, pupils.c.listed_as, pupils.c.class_list)
    query = query.add_columns(is_online_now(connection).label("is_online"), _IS_HOST.label("is_host"))
    return query.outerjoin(pupils, pupils.c.player == players.c.id).where(players.c.name != "")


def list_people(
    connection: Connection, group: Group, most: int = ALL, skip: int = 0, name: str = ""
) -> Sequence[Any]:
    """Those who hide too. `name` is any part of one."""
    query, by_name = _people(connection), (func.lower(players.c.name), players.c.id)
    if name:
        query = query.where(has_in_name(connection, skeleton(name), only_members=group == "members"))
    is_online = is_online_now(connection)
    here = players.c.node.is_not(None) & IS_ONLINE & is_online  # the first two can use an index
    if group == "all":
        query = query.order_by(players.c.seen_at.desc(), players.c.id)
        return few_then_rest(connection, query.where(here), query.where(~is_online), most, skip)
    wanted = {
        "here": here,
        "members": players.c.owns_name,
        "banned": players.c.banned,
        "hosts": _IS_HOST,
    }
    query = query.where(wanted[group]).order_by(*by_name)
    found: Sequence[Any] = connection.execute(query.offset(skip).limit(most)).all()
    return found


def list_pupils(connection: Connection) -> Sequence[Any]:
    query = _people(connection).where(pupils.c.player.is_not(None)).order_by(players.c.id)
    found: Sequence[Any] = connection.execute(query).all()
    return found


def count_unused_cards(connection: Connection) -> int | None:
    """The pupils who have never signed in. None where there is no pupil at all."""
    if connection.scalar(select(pupils.c.player).limit(1)) is None:
        return None
    is_pupil = select(pupils.c.player).where(pupils.c.player == players.c.id).exists()
    return connection.scalar(select(func.count()).where(players.c.seen_at == 0, is_pupil))


def owned_names(connection: Connection) -> set[str]:
    """Their keys."""
    return set(connection.scalars(select(players.c.name_key).where(players.c.owns_name)))


def names_of(connection: Connection, ids: Collection[int | None]) -> dict[int | None, str]:
    known = connection.execute(select(*person_columns()).where(players.c.id.in_(ids), players.c.name != ""))
    former = {number: f"{DELETED_NAME}#{number}" for number in ids if number}
    return {None: "", **former, **{row.id: person_name(row) for row in known}}


def number_in(text: str) -> int | None:
    """Of 12, #12 or Ada#12."""
    digits = text.rpartition("#")[2].strip()
    return int(digits) if digits.isascii() and digits.isdigit() and len(digits) < 18 else None


def find_player(connection: Connection, text: str) -> Any:
    """By number or by nickname. It refuses to guess between two."""
    number, is_numbered = number_in(text), "#" in text and number_in(text) is not None
    name = text.rpartition("#")[0] if is_numbered else text
    wanted, fits = fold(name), (players.c.id == (number or 0)) | (players.c.name_key == skeleton(name))
    alike = connection.execute(_people(connection).where(fits).order_by(~players.c.owns_name, players.c.id))
    candidates = [row for row in alike if row.id == number or (wanted and fold(row.name) == wanted)]
    if is_numbered:
        found = [row for row in candidates if row.id == number and wanted in ("", fold(row.name))]
    else:
        found = candidates = candidates + _listed_alike(connection, candidates, wanted)
    if len(found) == 1:
        return found[0]
    if not candidates:
        raise Refusal(Code.NOT_UNDERSTOOD, f"There is no player {quoted(text)}.")
    each = (f"{row.name}#{row.id}{' (an account)' * row.owns_name}" for row in candidates[:CANDIDATES_NAMED])
    listed = printable(", ".join(each))
    fitting = "several players" if found else "no player"
    raise Refusal(Code.NOT_UNDERSTOOD, f"{quoted(text)} fits {fitting}: use one of {listed}")


def _listed_alike(connection: Connection, found: Sequence[Any], name: str) -> list[Any]:
    """To her teacher, "Emma Smith 2" is Emma Smith too."""
    if not any(row.listed_as for row in found):
        return []
    ids = {row.id for row in found}
    others = connection.execute(select(pupils).where(pupils.c.player.not_in(ids)))
    alike = [row.player for row in others if same_person(row.listed_as) == same_person(name)]
    return list(connection.execute(_people(connection).where(players.c.id.in_(alike)).order_by(players.c.id)))


def same_person(name: str) -> str:
    """For "Zoé Martin" and "MARTIN Zoe"."""
    return " ".join(sorted(fold(name).replace("-", " ").replace("’", "'").split()))


def add_to_log(connection: Connection, host: int | None, action: str, about: int | None, detail: str) -> None:
    row = {"at": time.time(), "host": host, "action": action, "about": about, "detail": detail}
    connection.execute(host_log.insert(), row)


def read_log(connection: Connection, most: int, skip: int = 0) -> list[tuple[float, str, str]]:
    """The latest first: when, who, and what."""
    rows = connection.execute(
        select(host_log).order_by(host_log.c.number.desc()).offset(skip).limit(most)
    ).all()
    names = names_of(connection, {player for row in rows for player in (row.host, row.about)})
    return [
        (
            row.at,
            names[row.host] or "duel admin",
            " ".join(filter(None, (row.action, names[row.about], row.detail))),
        )
        for row in rows
    ]


def forget_player(connection: Connection, player: int) -> None:
    """The log keeps that something was done, and their number."""
    rows_of(hosts.c.player, pupils.c.player, downloads.c.player)(connection, player)
    said = select(host_log.c.detail).where(host_log.c.host == player)
    connection.execute(update(announcements).where(announcements.c.text.in_(said)).values(text=""))
    theirs = (host_log.c.host == player) | (host_log.c.about == player)
    connection.execute(update(host_log).where(theirs).values(detail=""))
