"""A player's devices. Each has a token of its own, of which the store keeps only a hash."""

import hashlib
import secrets
import time
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, bindparam, delete, func, select, update

from duelhall_server.store.schema import devices
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.replies import TOKEN_PREFIX
from duelhall_shared.text import printable

MOST = 50  # of one player
SHARED_SECONDS = 600  # for which a shared computer's token outlasts its use, so that a reload keeps it

_ADD = devices.insert()
_USE = update(devices).where(devices.c.token_hash == bindparam("device"))
_USE_AND_READ = _USE.returning(devices)


def hashed(token: str) -> str:
    """Tokens are long and random, so a fast hash is enough. It is the device's id."""
    return hashlib.sha256(token.encode()).hexdigest()


def _new_token() -> str:
    return TOKEN_PREFIX + secrets.token_urlsafe(24)


def add_first(connection: Connection, player: int, label: str, **more: Any) -> str:
    """Gives its token."""
    token = _new_token()
    row = {"token_hash": hashed(token), "player": player, "label": printable(label), "used_at": time.time()}
    connection.execute(_ADD, row | more)
    return token


def add(connection: Connection, /, player: int, label: str, **more: Any) -> str:
    if (connection.scalar(select(func.count()).where(devices.c.player == player)) or 0) >= MOST:
        raise Refusal(Code.NOT_ALLOWED, f"The limit is {MOST} devices. Sign one out in /devices first.")
    return add_first(connection, player, label, **more)


def use(connection: Connection, device: str, label: str) -> Any:
    """Gives its row, or None where it has just been signed out."""
    values = {"device": device, "used_at": time.time()} | ({"label": printable(label)} if label else {})
    return connection.execute(_USE_AND_READ, values).first()


def of_player(connection: Connection, player: int) -> Sequence[Any]:
    """The latest used first."""
    query = select(devices).where(devices.c.player == player)
    return connection.execute(query.order_by(devices.c.used_at.desc())).all()


def remove(connection: Connection, player: int, only: Sequence[str] | None = None, but: str = "") -> None:
    chosen = () if only is None else (devices.c.token_hash.in_(only),)
    connection.execute(
        delete(devices).where(devices.c.player == player, devices.c.token_hash != but, *chosen)
    )


def keep_shared(connection: Connection, in_use: Sequence[str]) -> None:
    """Those of shared computers go, unless they are in use."""
    now = time.time()
    kept = update(devices).where(devices.c.token_hash.in_(in_use))
    connection.execute(kept.values(used_at=now, expires_at=now + SHARED_SECONDS))
    connection.execute(delete(devices).where(devices.c.expires_at < now))


def with_ssh_key(connection: Connection, fingerprint: str) -> Any:
    return connection.execute(select(devices).where(devices.c.ssh_key == fingerprint)).first()


def renew(connection: Connection, /, fingerprint: str, **changes: Any) -> str | None:
    """A new token for the device with this ssh key, if there is one."""
    token = _new_token()
    change = update(devices).where(devices.c.ssh_key == fingerprint)
    return token if connection.execute(change.values(token_hash=hashed(token), **changes)).rowcount else None


def give_ssh_key(connection: Connection, device: str, fingerprint: str) -> None:
    connection.execute(_USE, {"device": device, "ssh_key": fingerprint, "expires_at": None})
