"""Ways to be a player besides their first token, and the secrets that all nodes share."""

import secrets

from sqlalchemy import Connection, func, select

from duelhall_server.store.people import hashed
from duelhall_server.store.schema import insert_if_new, server_secrets, spare_tokens, ssh_keys, upsert

MOST_SSH_KEYS = 50  # that one player may ever have had


def shared_secret(connection: Connection, name: str) -> str:
    """32 random bytes in hex, made by whichever node asks first."""
    insert_if_new(connection, server_secrets, name=name, secret=secrets.token_hex(32))
    query = select(server_secrets.c.secret).where(server_secrets.c.name == name)
    secret: str = connection.execute(query).scalar_one()
    return secret


def add_token(connection: Connection, player: int, token: str) -> None:
    insert_if_new(connection, spare_tokens, token_hash=hashed(token), player=player)


def holder_of(connection: Connection, fingerprint: str) -> int | None:
    query = select(ssh_keys.c.player).where(ssh_keys.c.fingerprint == fingerprint)
    holder: int | None = connection.scalar(query)
    return holder


def give_ssh_key(connection: Connection, fingerprint: str, player: int, token: str) -> bool:
    """False where the player has too many already."""
    others = (spare_tokens.c.player == player, spare_tokens.c.token_hash != hashed(token))
    if (connection.scalar(select(func.count()).where(*others)) or 0) >= MOST_SSH_KEYS:
        return False
    new = upsert(connection, ssh_keys).values(fingerprint=fingerprint, player=player)
    connection.execute(new.on_conflict_do_update(index_elements=["fingerprint"], set_={"player": player}))
    add_token(connection, player, token)
    return True
