"""Links that work once, on any node. What they lead to is stored encrypted, and the key is the link."""

import asyncio
import secrets
import time
import zlib
from base64 import urlsafe_b64encode
from hashlib import sha256
from typing import Any

from sqlalchemy import Connection, delete, exists, select

from duelhall_server.features.admin.host import Host
from duelhall_server.features.admin.store import downloads
from duelhall_server.hall.hall import Hall
from duelhall_server.store.devices import hashed

PATH = "/api/downloads/"
MINUTES = 10
WORKS_ONCE = f"The link works once, within {MINUTES} minutes."


def _cipher(key: str) -> Any:
    from cryptography.fernet import Fernet

    return Fernet(urlsafe_b64encode(sha256(f"seal {key}".encode()).digest()))


def _sealed(key: str, text: str) -> str:
    return str(_cipher(key).encrypt(zlib.compress(text.encode())).decode())


def unsealed(key: str, sealed: str) -> bytes:
    return zlib.decompress(_cipher(key).decrypt(sealed))


async def offer(host: Host, name: str, text: str | None) -> str:
    """Gives its key. Without a text it is the backup. The host's earlier link to that name is void."""
    key = secrets.token_urlsafe(18)
    sealed = None if text is None else await asyncio.to_thread(_sealed, key, text)

    def add(connection: Connection) -> None:
        host.check(connection)
        connection.execute(
            delete(downloads).where(downloads.c.player == host.player, downloads.c.name == name)
        )
        row = {"key_hash": hashed(key), "player": host.player, "name": name, "sealed": sealed}
        connection.execute(downloads.insert(), row | {"expires_at": time.time() + 60 * MINUTES})

    await host.database.run(add)
    return key


def _is_good(key: str) -> Any:
    return (downloads.c.key_hash == hashed(key)) & (downloads.c.expires_at > time.time())


def is_unused(connection: Connection, key: str) -> bool:
    return bool(connection.scalar(select(exists().where(_is_good(key)))))


def use(connection: Connection, key: str) -> Any:
    """Its row, for the one who comes first."""
    return connection.execute(delete(downloads).where(_is_good(key)).returning(downloads)).first()


async def forget_expired(hall: Hall) -> None:
    expired = delete(downloads).where(downloads.c.expires_at < time.time())
    await hall.database.run(lambda connection: connection.execute(expired).close())
