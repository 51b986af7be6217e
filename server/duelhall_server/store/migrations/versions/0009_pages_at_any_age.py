"""What keeps pages quick on an old server: a game names its players, ranks are counted, and indexes."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    _upgrade_games()
    _upgrade_ratings()
    by_name = ["lower(name)", "id", "name_key"]
    is_set = " = 1" if op.get_bind().dialect.name == "sqlite" else ""  # as the queries spell it
    op.drop_index("ix_players_owned_name", "players")
    op.execute(f"CREATE UNIQUE INDEX ix_players_owned_name ON players (name_key) WHERE owns_name{is_set}")
    _index_where("ix_players_members", "players", by_name, f"owns_name{is_set}")
    _index_where("ix_players_banned", "players", by_name, f"banned{is_set}")
    _index_where("ix_players_online_name", "players", ["name_key"], "node IS NOT NULL")
    _index_where("ix_tables_idle", "tables", ["stage", "opened_at"], "stage = 'idle'")
    op.create_index("ix_players_seen", "players", ["seen_at", "name_key"])
    op.create_index("ix_opponents_recent", "opponents", ["player", "played_at"])
    op.create_index("ix_rated_pairs_high", "rated_pairs", ["high"])
    op.create_index("ix_reports_at", "reports", ["at"])
    op.create_index("ix_reports_reported", "reports", ["reported", "at"])


def _index_where(name: str, table: str, columns: list[str], condition: str) -> None:
    op.execute(f"CREATE INDEX {name} ON {table} ({', '.join(columns)}) WHERE {condition}")


def _upgrade_games() -> None:
    op.add_column("games", sa.Column("player0", sa.BigInteger()))
    op.add_column("games", sa.Column("player1", sa.BigInteger()))
    op.add_column("games", sa.Column("public", sa.Boolean()))
    at_seat = "SELECT player FROM seats WHERE seats.code = games.code AND seat ="
    op.execute(
        f"UPDATE games SET player0 = ({at_seat} 0), player1 = ({at_seat} 1),"
        " public = (SELECT public FROM tables WHERE tables.code = games.code) WHERE exercise IS NOT TRUE"
    )
    for own, other in (("player0", "player1"), ("player1", "player0")):
        columns = [own, "ended_at", "number", "code", other, "public", "game", "winner", "marks"]
        _index_where(f"ix_games_{own}", "games", columns, f"{own} IS NOT NULL")


def _upgrade_ratings() -> None:
    op.add_column("ratings", sa.Column("listed", sa.Text()))
    op.execute(
        "UPDATE ratings SET listed = (SELECT CASE WHEN program THEN 'programs' ELSE 'people' END"
        " FROM players WHERE id = ratings.player AND NOT banned) WHERE sigma <= 6.5 AND opponents >= 3"
    )
    op.drop_index("ix_ratings_points", "ratings")
    op.create_index("ix_ratings_listed", "ratings", ["game", "listed", "points", "player"])
    op.create_table(
        "rating_bands",
        sa.Column("game", sa.Text(), primary_key=True),
        sa.Column("listed", sa.Text(), primary_key=True),
        sa.Column("lowest", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("part", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("players", sa.Integer(), nullable=False),
        sqlite_with_rowid=False,
    )
    op.execute(
        "INSERT INTO rating_bands SELECT game, listed, points - (points % 20 + 20) % 20, 0, count(*)"
        " FROM ratings WHERE listed IS NOT NULL GROUP BY 1, 2, 3"
    )
