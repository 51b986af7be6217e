"""Hosts, their switches, log and downloads, and who came from a class list."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "switches",
        sa.Column("name", sa.Text(), primary_key=True),
        sa.Column("is_on", sa.Boolean(), nullable=False),
        sa.Column("changes", sa.Integer(), nullable=False),
    )
    op.create_table("hosts", sa.Column("player", sa.BigInteger(), autoincrement=False, primary_key=True))
    op.create_table(
        "pupils",
        sa.Column("player", sa.BigInteger(), autoincrement=False, primary_key=True),
        sa.Column("listed_as", sa.Text(), nullable=False),
    )
    op.create_table(
        "host_log",
        sa.Column("number", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True),
        sa.Column("at", sa.Double(), nullable=False),
        sa.Column("host", sa.BigInteger()),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("about", sa.BigInteger()),
        sa.Column("detail", sa.Text(), nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "downloads",
        sa.Column("key_hash", sa.Text(), primary_key=True),
        sa.Column("player", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("sealed", sa.Text()),
        sa.Column("expires_at", sa.Double(), nullable=False),
    )
    op.create_table(
        "server_address",
        sa.Column("id", sa.Integer(), autoincrement=False, primary_key=True),
        sa.Column("url", sa.Text(), nullable=False),
    )
