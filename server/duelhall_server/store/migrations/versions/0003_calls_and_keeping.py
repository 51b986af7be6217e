"""Seats get deadlines, games get links and marks, and a closed table's records outlast its log."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _upgrade_players()
    _upgrade_tables()
    _upgrade_games()
    _move_news_of_challenges()
    _upgrade_tournaments(op.get_bind())


def _upgrade_players() -> None:
    op.add_column("players", sa.Column("watching", sa.Text(), index=True))
    op.add_column("players", sa.Column("removal", sa.Text(), index=True))
    op.execute("UPDATE players SET removal = 'ban' WHERE banned")
    # Also stops a node of the earlier version from letting anybody in.
    op.execute("ALTER TABLE players DROP COLUMN alerted_at")
    _move_challengers_to_preferences(op.get_bind())
    known = sa.text("address <> ''")
    op.create_index(
        "ix_players_addressed", "players", ["seen_at"], sqlite_where=known, postgresql_where=known
    )


def _move_challengers_to_preferences(connection: sa.Connection) -> None:
    chosen = sa.text("SELECT id, preferences, challengers FROM players WHERE challengers IS NOT NULL")
    for id, preferences, whom in connection.execute(chosen).all():
        changed = {"id": id, "all": json.dumps(json.loads(preferences or "{}") | {"challenges": whom})}
        connection.execute(sa.text("UPDATE players SET preferences = :all WHERE id = :id"), changed)
    op.execute("ALTER TABLE players DROP COLUMN challengers")


def _upgrade_tables() -> None:
    op.add_column("tables", sa.Column("log_since", sa.Double(), index=True))
    op.execute(
        "UPDATE tables SET log_since = closed_at,"
        " closed_at = closed_at - coalesce((SELECT lost FROM uptime), 0) WHERE closed_at IS NOT NULL"
    )
    op.add_column("seats", sa.Column("deadline", sa.Double()))
    # Such a seat's status is read from the log, until its table next changes it.
    op.execute(
        "UPDATE seats SET status = 'here' WHERE status IN ('called', 'your_turn', 'their_turn', 'exercise')"
    )


def _upgrade_games() -> None:
    op.add_column("games", sa.Column("marks", sa.Text()))
    assisted, given = """record LIKE '%"assisted"\\:true%'""", """record LIKE '%,"start"\\:{%'"""
    op.execute(
        f"UPDATE games SET marks = CASE WHEN {assisted} AND {given} THEN 'assisted, from a given position'"
        f" WHEN {assisted} THEN 'assisted' WHEN {given} THEN 'from a given position' END"
    )
    op.add_column("games", sa.Column("link", sa.Text(), index=True))
    is_sqlite = op.get_bind().dialect.name == "sqlite"
    secret = "lower(hex(randomblob(12)))" if is_sqlite else "left(md5(gen_random_uuid()::text), 24)"
    op.execute(f"UPDATE games SET link = {secret}")


def _move_news_of_challenges() -> None:
    op.create_table(
        "notices",
        sa.Column("player", sa.BigInteger(), autoincrement=False, primary_key=True),
        sa.Column("text", sa.Text(), primary_key=True),
        sa.Column("about", sa.BigInteger()),
    )
    op.execute(
        "INSERT INTO notices SELECT challenger, CASE state"
        " WHEN 'expired' THEN 'Your challenge to ' || name || ' has expired.'"
        " WHEN 'declined' THEN name || ' has declined your challenge.'"
        " ELSE name || ' has accepted your challenge.' END, challenged"
        " FROM challenges JOIN players ON players.id = challenged WHERE is_news ON CONFLICT DO NOTHING"
    )
    op.execute("ALTER TABLE challenges DROP COLUMN is_news")


def _upgrade_tournaments(connection: sa.Connection) -> None:
    """Those that are over keep the tie-breaks by which they were decided."""
    op.drop_index("ix_tournaments_closed_at", "tournaments")
    op.execute("ALTER TABLE tournaments DROP COLUMN closed_at")
    op.add_column("entrants", sa.Column("table_code", sa.Text()))
    for code, body in connection.execute(
        sa.text("SELECT code, body FROM tournaments WHERE stage <> 'over'")
    ).all():
        changed = {"code": code, "body": json.dumps(json.loads(body) | {"tie_breaks": 2})}
        connection.execute(sa.text("UPDATE tournaments SET body = :body WHERE code = :code"), changed)
