"""The schema as it stands. A change here needs a migration, and its name in REVISIONS."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Connection,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    false,
)
from sqlalchemy.types import TypeEngine

REVISIONS = ("0001", "0002")

metadata = MetaData()
_Serial = BigInteger().with_variant(Integer, "sqlite")


def _required(name: str, kind: type[TypeEngine[Any]]) -> Column[Any]:
    return Column(name, kind, nullable=False)


def _table_code() -> Column[Any]:
    return Column("code", Text, ForeignKey("tables.code", ondelete="CASCADE"), primary_key=True)


players = Table(
    "players",
    metadata,
    Column("id", _Serial, primary_key=True),
    Column("token_hash", Text, nullable=False, unique=True),
    _required("name", Text),
    _required("epoch", BigInteger),
    _required("last_id", BigInteger),
    Column("table_code", Text),  # the table that they look at, from a seat or as a spectator
    _required("place", Text),  # the page or prompt that they have open
    _required("decks", Text),
    Column("preferences", Text),  # JSON
    _required("address", Text),
    _required("banned", Boolean),
    _required("dismissal", Text),  # why the epoch was last raised, unless by a hello
    _required("seen_at", Double),
    Column("touched_at", Double, index=True),  # every node looks at players touched lately
    Column("name_key", Text, index=True),  # the same for names that look alike
    Column("node", Text),  # that they are connected to, if that still lives
    Column("hidden", Boolean, nullable=False, server_default=false()),
    Column("program", Boolean, nullable=False, server_default=false()),  # somebody's own bot
    Column("challengers", Text),  # everyone (as is null), played or nobody
    Column("alerted_at", Double),  # of a challenge: without it, a hello need not look for any
    Column("client", Text),  # that signed in last
    Column("attempt", BigInteger),  # as that client numbers its connections
    Index("ix_players_online", "node", "hidden", "seen_at"),
    sqlite_autoincrement=True,
)

# What must be found without reading logs. Written with the event that changes it.
tables = Table(
    "tables",
    metadata,
    Column("code", Text, primary_key=True),
    _required("game", Text),
    _required("stage", Text),  # waiting, seeking, active, over (if public), idle, closed
    _required("public", Boolean),
    _required("node", Text),  # of a seeker
    _required("names", Text),
    Column("seeks", Text),  # of a quick table that waits: see `hall.kinds.stored_seeks`
    Column("due", Double, index=True),
    _required("opened_at", Double),
    Column("closed_at", Double, index=True),
    Index("ix_tables_stage", "stage", "public", "opened_at"),
)

# People's seats, for finding a player's tables. Written with the event that changes one.
seats = Table(
    "seats",
    metadata,
    _table_code(),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    _required("player", BigInteger),
    _required("status", Text),  # one of `seats.Status`
    Index("ix_seats_player", "player", "status"),
)

events = Table(
    "events",
    metadata,
    _table_code(),
    Column("position", Integer, primary_key=True, autoincrement=False),
    _required("snapshot", Boolean),
    _required("at", Double),
    _required("body", Text),
)

games = Table(
    "games",
    metadata,
    _table_code(),
    Column("number", Integer, primary_key=True, autoincrement=False),
    _required("position", Integer),  # of the event that ended it
    _required("game", Text),
    _required("ended_at", Double),
    _required("name0", Text),
    _required("name1", Text),
    Column("winner", Integer),  # the seat
    _required("reason", Text),
    Column("record", Text),  # null for a game of schema 0001, whose record is read from the log
    Column("card_list", Text),  # its hash
    Column("exercise", Boolean),  # true for a try at a puzzle or a lesson, which no history lists
)

card_lists = Table("card_lists", metadata, Column("hash", Text, primary_key=True), _required("cards", Text))

tallies = Table(
    "tallies",
    metadata,
    Column("player", BigInteger, primary_key=True, autoincrement=False),
    Column("game", Text, primary_key=True),
    Column("level", Text, primary_key=True),
    _required("wins", Integer),
    _required("draws", Integer),
    _required("losses", Integer),
)

sparring = Table(
    "sparring",
    metadata,
    Column("player", BigInteger, primary_key=True, autoincrement=False),
    Column("game", Text, primary_key=True),
    _required("strength", Double),
    _required("games", Integer),
)

tour_results = Table(
    "tour_results",
    metadata,
    Column("player", BigInteger, primary_key=True, autoincrement=False),
    Column("game", Text, primary_key=True),
    Column("opponent", Text, primary_key=True),
    _required("wins", Integer),
    _required("draws", Integer),
    _required("losses", Integer),
    _required("claimed", Integer),  # wins for which a card was taken
)

tour_cards = Table(
    "tour_cards",
    metadata,
    Column("player", BigInteger, primary_key=True, autoincrement=False),
    Column("game", Text, primary_key=True),
    Column("card", Text, primary_key=True),  # its name
)

ratings = Table(
    "ratings",
    metadata,
    Column("player", BigInteger, primary_key=True, autoincrement=False),
    Column("game", Text, primary_key=True),
    _required("mu", Double),
    _required("sigma", Double),
    _required("points", Integer),
    _required("games", Integer),
    Column("opponents", Integer, nullable=False, server_default="0"),  # how many different ones
    Index("ix_ratings_points", "game", "points"),
)

# Two players who have been rated against each other, by their lower and higher id.
rated_pairs = Table(
    "rated_pairs",
    metadata,
    Column("low", BigInteger, primary_key=True, autoincrement=False),
    Column("high", BigInteger, primary_key=True, autoincrement=False),
    Column("game", Text, primary_key=True),
    _required("counted", Integer),  # games, since the time below
    _required("since", Double),
)

# `body` is the tournament. The other columns are what must be found without reading it.
tournaments = Table(
    "tournaments",
    metadata,
    Column("code", Text, primary_key=True),
    Column("organiser", BigInteger, nullable=False, index=True),
    _required("game", Text),
    _required("system", Text),
    _required("public", Boolean),
    Column("stage", Text, nullable=False, index=True),  # open, running, over
    _required("entered", Integer),
    _required("revision", Integer),
    _required("body", Text),
    Column("due", Double, index=True),
    Column("changed_at", Double, nullable=False, index=True),  # in the tables' time, like `due`
    _required("opened_at", Double),
    Column("closed_at", Double, index=True),
)

entrants = Table(
    "entrants",
    metadata,
    Column("code", Text, ForeignKey("tournaments.code", ondelete="CASCADE"), primary_key=True),
    Column("player", BigInteger, primary_key=True, autoincrement=False, index=True),
    _required("active", Boolean),
)

# Written with the end of a game, and deleted as its tournament takes it in.
tournament_results = Table(
    "tournament_results",
    metadata,
    Column("code", Text, primary_key=True),  # the table's
    _required("tournament", Text),
    _required("result", Text),
    _required("unplayed", Boolean),
)

# A player's puzzles and lessons.
exercises = Table(
    "exercises",
    metadata,
    Column("player", BigInteger, primary_key=True, autoincrement=False),
    Column("game", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    _required("grade", Integer),  # 0 for a lesson
    _required("seen", Boolean),
    _required("at", Double),  # when it was last opened, or else found
    _required("solved", Boolean),
    Column("first_try", Boolean),  # whether that solved it; null before it
    Column("puzzle", Text),  # JSON, for a win that they missed
)

# Their games that ended until then have been searched for missed wins.
searched_games = Table(
    "searched_games",
    metadata,
    Column("player", BigInteger, primary_key=True, autoincrement=False),
    Column("game", Text, primary_key=True),
    _required("until", Double),
)

blocks = Table(
    "blocks",
    metadata,
    Column("player", BigInteger, primary_key=True, autoincrement=False),
    Column("blocked", BigInteger, primary_key=True, autoincrement=False, index=True),
)

# A player's running score against another. Each pair has two rows.
opponents = Table(
    "opponents",
    metadata,
    Column("player", BigInteger, primary_key=True, autoincrement=False),
    Column("opponent", BigInteger, primary_key=True, autoincrement=False),
    _required("wins", Integer),
    _required("draws", Integer),
    _required("losses", Integer),
    _required("played_at", Double),  # this and the rest are of their last game
    _required("game", Text),
    _required("terms", Text),  # a `TableSpec`; empty for a game of schema 0001
)

challenges = Table(
    "challenges",
    metadata,
    Column("challenger", BigInteger, primary_key=True, autoincrement=False),
    Column("challenged", BigInteger, primary_key=True, autoincrement=False, index=True),
    Column("code", Text, nullable=False, index=True),  # of its table, once it is accepted
    _required("terms", Text),  # a `TableSpec`
    _required("state", Text),  # one of `challenges.State`
    _required("is_news", Boolean),  # the challenger has not heard of that state yet
    _required("changed_at", Double),  # both in the tables' time
    Column("due", Double, nullable=False, index=True),  # to expire, to be seated, or to be forgotten
)

announcements = Table(
    "announcements",
    metadata,
    Column("number", Integer, primary_key=True, autoincrement=False),
    _required("at", Double),
    _required("text", Text),
)

reports = Table(
    "reports",
    metadata,
    Column("code", Text, primary_key=True),
    Column("reporter", BigInteger, primary_key=True, autoincrement=False),
    Column("said", Integer, primary_key=True, autoincrement=False),  # the last chat that it holds
    _required("reported", BigInteger),
    _required("at", Double),
    _required("reason", Text),
    _required("chat", Text),
)

# Further tokens of a player: from a return link, or for their ssh key.
spare_tokens = Table(
    "spare_tokens",
    metadata,
    Column("token_hash", Text, primary_key=True),
    Column("player", BigInteger, nullable=False, index=True),
)

ssh_keys = Table(
    "ssh_keys",
    metadata,
    Column("fingerprint", Text, primary_key=True),
    Column("player", BigInteger, nullable=False, index=True),
)

server_secrets = Table(
    "server_secrets", metadata, Column("name", Text, primary_key=True), _required("secret", Text)
)

bans = Table("bans", metadata, Column("network", Text, primary_key=True))

nodes = Table("nodes", metadata, Column("id", Text, primary_key=True), _required("beat_at", Double))

# One row: the latest heartbeat of any node, and the sum of all outages.
uptime = Table(
    "uptime",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    _required("beat_at", Double),
    _required("lost", Double),
)


def upsert(connection: Connection, table: Table) -> Any:
    """An INSERT with the dialect's `on_conflict_…` methods, which the two spell alike."""
    if connection.dialect.name == "sqlite":
        from sqlalchemy.dialects import sqlite

        return sqlite.insert(table)
    from sqlalchemy.dialects import postgresql

    return postgresql.insert(table)
