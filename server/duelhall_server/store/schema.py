"""The core's tables. Features add theirs to `metadata`. A change needs a migration, named in REVISIONS."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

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
    LargeBinary,
    MetaData,
    Table,
    Text,
    delete,
    event,
    false,
    literal_column,
    text,
    true,
)
from sqlalchemy.types import TypeEngine

REVISIONS = ("0001", "0002", "0003", "0004", "0005", "0006", "0007", "0008", "0009", "0010", "0011")

metadata = MetaData()
_Serial = BigInteger().with_variant(Integer, "sqlite")


def required(name: str, kind: type[TypeEngine[Any]]) -> Column[Any]:
    return Column(name, kind, nullable=False)


def player_key(name: str = "player", index: bool = False) -> Column[Any]:
    """A player's number, as part of a primary key."""
    return Column(name, BigInteger, primary_key=True, autoincrement=False, index=index)


def _table_code() -> Column[Any]:
    return Column("code", Text, ForeignKey("tables.code", ondelete="CASCADE"), primary_key=True)


def _index_where(
    name: str, condition: str | ColumnElement[bool], *columns: Any, unique: bool = False
) -> Index:
    where = text(condition) if isinstance(condition, str) else condition
    index = Index(name, *columns, unique=unique, sqlite_where=where)

    # Not `postgresql_where`, which would import that dialect at every start: a twentieth of the wait.
    @event.listens_for(index, "before_create")
    def say_where(index: Index, connection: Connection, **_: Any) -> None:
        index.dialect_options[connection.dialect.name]["where"] = where

    return index


def _is_set(flag: str) -> ColumnElement[bool]:
    """Spelt as in a query, or SQLite would not see that the index fits."""
    return literal_column(flag, Boolean) == true()


def _games_of_seat(own: str, other: str) -> Index:
    """It has all that games are chosen and counted by, so that only those shown are read."""
    more = ("number", "code", other, "public", "game", "winner", "marks")
    return _index_where(f"ix_games_{own}", f"{own} IS NOT NULL", own, "ended_at", *more)


players = Table(
    "players",
    metadata,
    Column("id", _Serial, primary_key=True),
    required("name", Text),
    required("epoch", BigInteger),
    required("last_id", BigInteger),
    Column("table_code", Text),  # the table that they look at, from a seat or as a spectator
    required("place", Text),  # the page or prompt that they have open
    required("decks", Text),
    Column("preferences", Text),  # JSON
    required("address", Text),
    required("banned", Boolean),
    required("dismissal", Text),  # why the epoch was last raised, unless by a hello
    required("seen_at", Double),
    Column("touched_at", Double, index=True),  # every node looks at players touched lately
    Column("name_key", Text, index=True),  # the same for names that look alike
    Column("owns_name", Boolean, nullable=False, server_default=false()),  # namesakes show their number
    Column("node", Text),  # that they are connected to, if that still lives
    Column("hidden", Boolean, nullable=False, server_default=false()),
    Column("program", Boolean, nullable=False, server_default=false()),  # somebody's own bot
    Column("watching", Text, index=True),  # `table_code`, where that is looked at from no seat
    Column("removal", Text, index=True),  # "ban" or "erase", until all that follows from it is done
    Column("client", Text),  # that signed in last
    Column("attempt", BigInteger),  # as that client numbers its connections
    Index("ix_players_online", "node", "hidden", "seen_at"),
    Index("ix_players_seen", "seen_at", "name_key"),
    _index_where("ix_players_addressed", "address <> ''", "seen_at"),
    _index_where("ix_players_owned_name", _is_set("owns_name"), "name_key", unique=True),
    _index_where("ix_players_online_name", "node IS NOT NULL", "name_key"),
    _index_where("ix_players_members", _is_set("owns_name"), text("lower(name)"), "id", "name_key"),
    _index_where("ix_players_banned", _is_set("banned"), text("lower(name)"), "id", "name_key"),
    sqlite_autoincrement=True,
)

# See `name_parts.py`.
name_parts = Table(
    "name_parts",
    metadata,
    Column("owns_name", Boolean, primary_key=True),
    Column("part", LargeBinary, primary_key=True),  # not text, which PostgreSQL sorts by its language
    player_key(),
    sqlite_with_rowid=False,
)

# What must be found without reading logs. Written with the event that changes it.
tables = Table(
    "tables",
    metadata,
    Column("code", Text, primary_key=True),
    required("game", Text),  # a variant's name
    required("stage", Text),  # waiting, seeking, active, over (if public), idle, closed
    required("public", Boolean),
    required("node", Text),  # of a seeker
    required("names", Text),
    Column("seeks", Text),  # of a table that seeks: see `table.seeks.stored_seeks`
    Column("due", Double, index=True),
    required("opened_at", Double),
    Column("closed_at", Double, index=True),  # in the tables' time, like `due`
    Column("log_since", Double, index=True),  # by the wall clock: it closed, and its log is still there
    Index("ix_tables_stage", "stage", "public", "opened_at"),
    _index_where("ix_tables_idle", "stage = 'idle'", "stage", "opened_at"),
)

# People's seats, for finding a player's tables. Written with the event that changes one.
seats = Table(
    "seats",
    metadata,
    _table_code(),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    required("player", BigInteger),
    required("status", Text),  # one of `seats.Status`
    Column("deadline", Double),  # for the player to act, in the tables' time
    Index("ix_seats_player", "player", "status"),
)

events = Table(
    "events",
    metadata,
    _table_code(),
    Column("position", Integer, primary_key=True, autoincrement=False),
    required("snapshot", Boolean),
    required("at", Double),
    required("body", Text),
)

games = Table(
    "games",
    metadata,
    _table_code(),
    Column("number", Integer, primary_key=True, autoincrement=False),
    required("position", Integer),  # of the event that ended it
    required("game", Text),  # a variant's name
    required("ended_at", Double),
    required("name0", Text),
    required("name1", Text),
    Column("winner", Integer),  # the seat
    required("reason", Text),
    Column("record", Text),  # null for a game of schema 0001, whose record is read from the log
    Column("card_list", Text),  # its hash
    Column("exercise", Boolean),  # true for a try at a puzzle or a lesson, which no history lists
    Column("marks", Text),  # as `Table.marks` gives them
    Column("link", Text, index=True),  # opens this one game, and tells nothing of its table
    Column("player0", BigInteger),  # whose history lists it: nobody's for a bot's seat, or for an exercise
    Column("player1", BigInteger),
    Column("public", Boolean),
    _games_of_seat("player0", "player1"),
    _games_of_seat("player1", "player0"),
)

# See `game_counts.py`.
game_counts = Table(
    "game_counts",
    metadata,
    player_key(),
    Column("game", Text, primary_key=True),
    required("games", Integer),
    required("wins", Integer),
    required("last_at", Double),  # when the last of those ended
)

card_lists = Table("card_lists", metadata, Column("hash", Text, primary_key=True), required("cards", Text))


blocks = Table(
    "blocks",
    metadata,
    player_key(),
    player_key("blocked", index=True),
)

# A player's running score against another. Each pair has two rows.
opponents = Table(
    "opponents",
    metadata,
    player_key(),
    player_key("opponent"),
    required("wins", Integer),
    required("draws", Integer),
    required("losses", Integer),
    required("played_at", Double),  # this and the rest are of their last game
    required("game", Text),
    required("terms", Text),  # a `TableSpec`; empty for a game of schema 0001
    Index("ix_opponents_recent", "player", "played_at"),
)


# What a player is told once, wherever they are or when they next come.
notices = Table(
    "notices",
    metadata,
    player_key(),
    Column("text", Text, primary_key=True),
    Column("about", BigInteger),  # the player whom it names
)

announcements = Table(
    "announcements",
    metadata,
    Column("number", Integer, primary_key=True, autoincrement=False),
    required("at", Double),
    required("text", Text),
)


# Each way in which a player is signed in. Nothing here signs anybody in.
devices = Table(
    "devices",
    metadata,
    Column("token_hash", Text, primary_key=True),
    Column("player", BigInteger, nullable=False, index=True),
    required("label", Text),
    required("used_at", Double),
    Column("ssh_key", Text, unique=True, index=True),  # its fingerprint. Then each visit gets a new token.
    Column("expires_at", Double, index=True),  # on a shared computer, unless it is still in use
)

server_secrets = Table(
    "server_secrets", metadata, Column("name", Text, primary_key=True), required("secret", Text)
)

# The host's. One without a row is on.
switches = Table(
    "switches",
    metadata,
    Column("name", Text, primary_key=True),
    required("is_on", Boolean),
    required("changes", Integer),
)

bans = Table("bans", metadata, Column("network", Text, primary_key=True))

nodes = Table("nodes", metadata, Column("id", Text, primary_key=True), required("beat_at", Double))

# One row: the latest heartbeat of any node, and the sum of all outages.
uptime = Table(
    "uptime",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    required("beat_at", Double),
    required("lost", Double),
)


def upsert(connection: Connection, table: Table) -> Any:
    """An INSERT with the dialect's `on_conflict_…` methods, which the two spell alike."""
    dialect = import_module(f"sqlalchemy.dialects.{connection.dialect.name}")  # the other is not loaded
    return dialect.insert(table)


def insert_if_new(connection: Connection, table: Table, /, **values: Any) -> None:
    connection.execute(upsert(connection, table).values(values).on_conflict_do_nothing())


def put_row(connection: Connection, table: Table, row: dict[str, Any], /, **changes: Any) -> None:
    """Where one with its primary key is there, that gets the `changes`, or without any is replaced."""
    insert = upsert(connection, table).values(row)
    connection.execute(insert.on_conflict_do_update(index_elements=table.primary_key, set_=changes or row))


def rows_of(*columns: Column[Any]) -> Callable[[Connection, int], None]:
    """A function that deletes all rows in which one of these columns names a player."""

    def forget(connection: Connection, player: int) -> None:
        for column in columns:
            connection.execute(delete(column.table).where(column == player))

    return forget


def add_one(connection: Connection, table: Table, key: dict[str, Any], column: str) -> None:
    """To one of a row's counts, which all start at 0."""
    counts = {other.name: int(other.name == column) for other in table.c if other.name not in key}
    put_row(connection, table, key | counts, **{column: table.c[column] + 1})
