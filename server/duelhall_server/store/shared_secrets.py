"""The secrets that all nodes share."""

import secrets

from sqlalchemy import Connection, select

from duelhall_server.store.schema import insert_if_new, server_secrets


def shared_secret(connection: Connection, name: str) -> str:
    """32 random bytes in hex, made by whichever node asks first."""
    insert_if_new(connection, server_secrets, name=name, secret=secrets.token_hex(32))
    query = select(server_secrets.c.secret).where(server_secrets.c.name == name)
    secret: str = connection.execute(query).scalar_one()
    return secret
