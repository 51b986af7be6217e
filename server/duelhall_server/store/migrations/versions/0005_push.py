"""Subscriptions to Web Push, and what each has been told."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def _device_in(column: str) -> sa.Column[str]:
    key = sa.ForeignKey(column, ondelete="CASCADE", onupdate="CASCADE")
    return sa.Column("device", sa.Text(), key, primary_key=True)


def upgrade() -> None:
    op.create_table(
        "push_subscriptions",
        _device_in("devices.token_hash"),
        sa.Column("endpoint", sa.Text(), nullable=False, unique=True, index=True),
        sa.Column("p256dh", sa.Text(), nullable=False),
        sa.Column("auth", sa.Text(), nullable=False),
        sa.Column("site", sa.Text(), nullable=False),
        sa.Column("touched_at", sa.Double()),
        sa.Column("nudges", sa.Integer(), nullable=False, index=True),
        sa.Column("hidden_in", sa.BigInteger(), index=True),
        sa.Column("not_before", sa.Double(), nullable=False),
        sa.Column("failures", sa.Integer(), nullable=False),
    )
    op.create_table(
        "push_told",
        _device_in("push_subscriptions.device"),
        sa.Column("call", sa.Text(), primary_key=True),
        sa.Column("state", sa.Text(), nullable=False),
    )
