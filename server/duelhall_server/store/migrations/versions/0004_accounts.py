"""Every token and ssh key becomes a device, and players can have accounts."""

import secrets

import sqlalchemy as sa
from alembic import op

from duelhall_server.table.namesakes import skeleton

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    _make_devices(op.get_bind())
    _upgrade_players(op.get_bind())
    _renew_name_keys(op.get_bind())
    op.create_table(
        "accounts",
        sa.Column("player", sa.BigInteger(), autoincrement=False, primary_key=True),
        sa.Column("password_hash", sa.Text()),
        sa.Column("is_generated", sa.Boolean(), nullable=False),
        sa.Column("recovery_hash", sa.Text()),
        sa.Column("shares_computers", sa.Boolean(), nullable=False),
    )


def _make_devices(connection: sa.Connection) -> None:
    op.create_table(
        "devices",
        sa.Column("token_hash", sa.Text(), primary_key=True),
        sa.Column("player", sa.BigInteger(), nullable=False, index=True),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("used_at", sa.Double(), nullable=False),
        sa.Column("ssh_key", sa.Text(), unique=True, index=True),
        sa.Column("expires_at", sa.Double(), index=True),
    )
    insert = "INSERT INTO devices (token_hash, player, label, used_at, ssh_key)"
    op.execute(f"{insert} SELECT token_hash, id, '', seen_at, NULL FROM players WHERE name <> ''")
    op.execute(
        f"{insert} SELECT spare_tokens.token_hash, id, '', seen_at, NULL"
        " FROM spare_tokens JOIN players ON id = player WHERE true ON CONFLICT DO NOTHING"
    )
    keys = sa.text("SELECT fingerprint, id, seen_at FROM ssh_keys JOIN players ON id = player")
    for key, player, seen_at in connection.execute(keys).all():
        row = {"hash": secrets.token_hex(32), "player": player, "at": seen_at, "key": key}
        connection.execute(sa.text(f"{insert} VALUES (:hash, :player, 'ssh', :at, :key)"), row)
    op.drop_table("spare_tokens")
    op.drop_table("ssh_keys")
    # The tokens of ssh players were derived from it. They stay valid, but can no longer be worked out.
    op.execute("DELETE FROM server_secrets WHERE name = 'ssh tokens'")


def _renew_name_keys(connection: sa.Connection) -> None:
    """More letters now pass for others, such as ł for l."""
    named = connection.execute(sa.text("SELECT id, name FROM players")).all()
    if keys := [{"id": player, "key": skeleton(name)} for player, name in named if not name.isascii()]:
        connection.execute(sa.text("UPDATE players SET name_key = :key WHERE id = :id"), keys)


def _upgrade_players(connection: sa.Connection) -> None:
    """SQLite makes the table anew, and would give the number of a deleted player to the next."""
    is_sqlite, counter = connection.dialect.name == "sqlite", "sqlite_sequence WHERE name = 'players'"
    last = connection.scalar(sa.text(f"SELECT seq FROM {counter}")) if is_sqlite else None
    with op.batch_alter_table("players", table_kwargs={"sqlite_autoincrement": True}) as players:
        players.drop_column("token_hash")
        players.add_column(sa.Column("owns_name", sa.Boolean(), nullable=False, server_default=sa.false()))
    if last:
        op.execute(f"DELETE FROM {counter}")
        op.execute(f"INSERT INTO sqlite_sequence VALUES ('players', {last})")
    owned = sa.text("owns_name")
    op.create_index(
        "ix_players_owned_name",
        "players",
        ["name_key"],
        unique=True,
        sqlite_where=owned,
        postgresql_where=owned,
    )
