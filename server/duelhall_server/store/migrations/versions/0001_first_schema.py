"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table("bans", sa.Column("network", sa.Text(), primary_key=True))
    op.create_table(
        "blocks",
        sa.Column("player", sa.BigInteger(), autoincrement=False, primary_key=True),
        sa.Column("blocked", sa.BigInteger(), autoincrement=False, primary_key=True),
    )
    op.create_table(
        "nodes",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("beat_at", sa.Double(), nullable=False),
    )
    op.create_table(
        "players",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True),
        sa.Column("token_hash", sa.Text(), nullable=False, unique=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("epoch", sa.BigInteger(), nullable=False),
        sa.Column("last_id", sa.BigInteger(), nullable=False),
        sa.Column("table_code", sa.Text()),
        sa.Column("place", sa.Text(), nullable=False),
        sa.Column("decks", sa.Text(), nullable=False),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("banned", sa.Boolean(), nullable=False),
        sa.Column("dismissal", sa.Text(), nullable=False),
        sa.Column("seen_at", sa.Double(), nullable=False),
        sa.Column("touched_at", sa.Double(), index=True),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "ratings",
        sa.Column("player", sa.BigInteger(), autoincrement=False, primary_key=True),
        sa.Column("game", sa.Text(), primary_key=True),
        sa.Column("mu", sa.Double(), nullable=False),
        sa.Column("sigma", sa.Double(), nullable=False),
        sa.Column("points", sa.Integer(), nullable=False),
        sa.Column("games", sa.Integer(), nullable=False),
    )
    op.create_index("ix_ratings_points", "ratings", ["game", "points"])
    op.create_table(
        "reports",
        sa.Column("code", sa.Text(), primary_key=True),
        sa.Column("reporter", sa.BigInteger(), autoincrement=False, primary_key=True),
        sa.Column("said", sa.Integer(), autoincrement=False, primary_key=True),
        sa.Column("reported", sa.BigInteger(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("chat", sa.Text(), nullable=False),
    )
    op.create_table(
        "tables",
        sa.Column("code", sa.Text(), primary_key=True),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("stage", sa.Text(), nullable=False),
        sa.Column("public", sa.Boolean(), nullable=False),
        sa.Column("node", sa.Text(), nullable=False),
        sa.Column("player0", sa.BigInteger(), nullable=False, index=True),
        sa.Column("player1", sa.BigInteger(), index=True),
        sa.Column("names", sa.Text(), nullable=False),
        sa.Column("due", sa.Double(), index=True),
        sa.Column("opened_at", sa.Double(), nullable=False),
        sa.Column("closed_at", sa.Double(), index=True),
    )
    op.create_index("ix_tables_stage", "tables", ["stage", "public", "opened_at"])
    op.create_table(
        "tallies",
        sa.Column("player", sa.BigInteger(), autoincrement=False, primary_key=True),
        sa.Column("game", sa.Text(), primary_key=True),
        sa.Column("level", sa.Text(), primary_key=True),
        sa.Column("wins", sa.Integer(), nullable=False),
        sa.Column("draws", sa.Integer(), nullable=False),
        sa.Column("losses", sa.Integer(), nullable=False),
    )
    op.create_table(
        "uptime",
        sa.Column("id", sa.Integer(), autoincrement=False, primary_key=True),
        sa.Column("beat_at", sa.Double(), nullable=False),
        sa.Column("lost", sa.Double(), nullable=False),
    )
    op.create_table(
        "events",
        sa.Column("code", sa.Text(), sa.ForeignKey("tables.code", ondelete="CASCADE"), primary_key=True),
        sa.Column("position", sa.Integer(), autoincrement=False, primary_key=True),
        sa.Column("whole", sa.Boolean(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
    )
    op.create_table(
        "games",
        sa.Column("code", sa.Text(), sa.ForeignKey("tables.code", ondelete="CASCADE"), primary_key=True),
        sa.Column("number", sa.Integer(), autoincrement=False, primary_key=True),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("ended_at", sa.Double(), nullable=False),
        sa.Column("name0", sa.Text(), nullable=False),
        sa.Column("name1", sa.Text(), nullable=False),
        sa.Column("winner", sa.Integer()),
        sa.Column("reason", sa.Text(), nullable=False),
    )
