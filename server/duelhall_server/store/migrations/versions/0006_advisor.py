"""The advisor keeps each player's match and card list."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "advised",
        sa.Column("player", sa.BigInteger(), autoincrement=False, primary_key=True),
        sa.Column("body", sa.Text(), nullable=False),
        sa.Column("cards", sa.Text()),
    )
