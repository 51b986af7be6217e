"""Accounts: a player with a password. Their name is theirs by `players.owns_name`."""

from typing import Any

from sqlalchemy import Boolean, Column, Connection, Table, Text, select, update

from duelhall_server.features.accounts.passwords import Hashed
from duelhall_server.hall.players import check_name_is_free
from duelhall_server.store import devices, moderation, people
from duelhall_server.store.schema import metadata, player_key, players, required
from duelhall_server.table.namesakes import skeleton

accounts = Table(
    "accounts",
    metadata,
    player_key(),
    Column("password_hash", Text),  # null once the recovery code has been used, until a new one is chosen
    required("is_generated", Boolean),
    Column("recovery_hash", Text),
    required("shares_computers", Boolean),  # as a class does
)

_ACCOUNTS = select(accounts, players.c.banned, players.c.table_code).join(
    players, players.c.id == accounts.c.player
)


def by_name(connection: Connection, name: str) -> Any:
    query = _ACCOUNTS.where(players.c.name_key == skeleton(name), players.c.owns_name)
    return connection.execute(query).first()


def of_player(connection: Connection, player: int) -> Any:
    return connection.execute(_ACCOUNTS.where(accounts.c.player == player)).first()


def awaits_password(connection: Connection, player: int) -> bool:
    """They came by their recovery code, and nothing would sign them in again."""
    account = of_player(connection, player)
    return account is not None and account.password_hash is None


def change(connection: Connection, player: int, **values: Any) -> None:
    connection.execute(update(accounts).where(accounts.c.player == player).values(**values))


def make_account(connection: Connection, player: int, password: Hashed, **more: Any) -> None:
    """Under the player's present nickname. Of two who want a name at once, the store refuses one."""
    (row,) = people.by_ids(connection, [player])
    check_name_is_free(connection, row.name)
    people.change(connection, player, owns_name=True, name_key=skeleton(row.name))
    people.touch_namesakes(connection, skeleton(row.name))
    values = {"player": player, "shares_computers": False, **password._asdict()}
    connection.execute(accounts.insert().values(values | more))


def enrol(connection: Connection, name: str, password: Hashed) -> int:
    """A new player with an account, who by default signs in as on a shared computer."""
    player = people.add(connection, name, seen_at=0)
    make_account(connection, player, password, shares_computers=True)
    return player


def reset_password(connection: Connection, player: int, password: Hashed) -> None:
    """By a host. It signs the player out everywhere, and gives an account to a guest who has none."""
    if of_player(connection, player) is None:
        make_account(connection, player, password)
    change(connection, player, recovery_hash=None, **password._asdict())
    devices.remove(connection, player)
    moderation.dismiss(connection, player, moderation.SIGNED_OUT)
