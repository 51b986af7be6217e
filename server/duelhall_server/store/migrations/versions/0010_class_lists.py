"""A pupil belongs to one class list, so that a namesake in another is somebody else."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("pupils", sa.Column("class_list", sa.Text(), nullable=False, server_default=""))
