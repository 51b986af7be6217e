"""More for an old server's pages: the parts of names, counts of games, and tournaments in their order."""

import time

import sqlalchemy as sa
from alembic import op

from duelhall_server.store.name_parts import parts_of

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    _index_names()
    _count_games()
    _order_tournaments()


def _index_names() -> None:
    table = op.create_table(
        "name_parts",
        sa.Column("owns_name", sa.Boolean(), primary_key=True),
        sa.Column("part", sa.LargeBinary(), primary_key=True),
        sa.Column("player", sa.BigInteger(), primary_key=True, autoincrement=False),
        sqlite_with_rowid=False,
    )
    named = op.get_bind().execute(sa.text("SELECT id, name_key, owns_name FROM players"))
    for some in named.partitions(2000):
        rows = [
            {"owns_name": bool(owns_name), "part": part, "player": player}
            for player, key, owns_name in some
            for part in parts_of(key)
        ]
        op.bulk_insert(table, rows)


def _count_games() -> None:
    op.create_table(
        "game_counts",
        sa.Column("player", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("game", sa.Text(), primary_key=True),
        sa.Column("games", sa.Integer(), nullable=False),
        sa.Column("wins", sa.Integer(), nullable=False),
        sa.Column("last_at", sa.Double(), nullable=False),
    )
    at_each_seat = " UNION ALL ".join(
        f"SELECT player{seat} AS player, game, ended_at, winner = {seat}"
        " AND coalesce(marks, '') NOT LIKE :one_screen AS is_won"
        f" FROM games WHERE ended_at <= :until AND player{seat} IN (SELECT player FROM many)"
        for seat in (0, 1)
    )
    many = " UNION ".join(
        f"SELECT {player} AS player FROM games WHERE {player} IS NOT NULL GROUP BY 1 HAVING count(*) >= 50"
        for player in ("player0", "player1")
    )
    counting = sa.text(
        f"INSERT INTO game_counts WITH many AS ({many})"
        " SELECT player, game, count(*), count(*) FILTER (WHERE is_won), max(ended_at)"
        f" FROM ({at_each_seat}) AS played GROUP BY 1, 2"
    )
    op.execute(counting.bindparams(one_screen="%at one screen%", until=time.time() - 86_400))


def _order_tournaments() -> None:
    op.add_column("entrants", sa.Column("is_over", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("entrants", sa.Column("opened_at", sa.Double()))
    op.execute(
        "UPDATE entrants SET (is_over, opened_at) ="
        " (SELECT stage = 'over', opened_at FROM tournaments WHERE code = entrants.code)"
    )
    op.drop_index("ix_entrants_player", "entrants")
    op.create_index("ix_entrants_player", "entrants", ["player", "is_over", "opened_at"])
    op.drop_index("ix_tournaments_organiser", "tournaments")
    op.create_index("ix_tournaments_organiser", "tournaments", ["organiser", "stage", "opened_at"])
