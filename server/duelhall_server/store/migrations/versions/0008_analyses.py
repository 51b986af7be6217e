"""The analyses that players keep."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "analyses",
        sa.Column("link", sa.Text(), primary_key=True),
        sa.Column("player", sa.BigInteger(), nullable=False),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("game", "review", "title", "summary")),
        sa.Column("node", sa.Integer(), nullable=False),
        sa.Column("changed_at", sa.Double(), nullable=False),
        sa.Column("tree", sa.Text(), nullable=False),
        sa.Index("ix_analyses_player", "player", "changed_at"),
    )
