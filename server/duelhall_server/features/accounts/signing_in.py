"""`hello.login`, the limits on wrong passwords, and a server for members only."""

import contextlib
import time
from collections.abc import Iterator
from typing import Any

from sqlalchemy import Connection, update

from duelhall_server.features.accounts import store
from duelhall_server.features.accounts.passwords import is_right, recovery_hash
from duelhall_server.hall.hall import Hall
from duelhall_server.hall.player import Limit, Quota
from duelhall_server.settings import Settings
from duelhall_server.store import devices
from duelhall_server.table.namesakes import skeleton
from duelhall_server.ui.place import HOME
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.requests import Hello
from duelhall_shared.text import time_left

PASSWORD = "/password"
NO_WAY_IN = "Your recovery code is used up, and you have no password to sign in with."


def _limits(name: str) -> tuple[Limit, ...]:
    """One pupil who mistypes must lock out neither the class, nor themselves at home."""
    what, account = "wrong passwords", skeleton(name)
    return (
        Limit(what, 2, "address", account, at_once=8),
        Limit(what, 10, "server", account, at_once=100),
        Limit(what, 60, "address", at_once=300),
    )


@contextlib.contextmanager
def counted_if_wrong(quota: Quota, name: str) -> Iterator[None]:
    """Around the check of a password. It is counted first, so that many at once are no way around."""
    limits = _limits(name)
    try:
        for limit in limits:
            quota.check(limit)
    except Refusal as refusal:
        reason = f"Too many wrong passwords: try again later. {time_left(refusal.retry_after or 0)}"
        raise Refusal(Code.RATE_LIMITED, reason, refusal.retry_after) from None
    for limit in limits:
        quota.charge(limit)
    yield
    for limit in limits:
        quota.charge(limit, -1)


async def by_login(hall: Hall, hello: Hello, quota: Quota) -> Hello:
    """The `hello` of the account that it names, with a new token for this device."""
    if (login := hello.login) is None:
        return hello
    with counted_if_wrong(quota, login.name):
        account = await hall.database.read(store.by_name, login.name)
        recovers = account is not None and account.recovery_hash == recovery_hash(login.password)
        stored = (account.password_hash, account.is_generated) if account else (None, False)
        if not (recovers or await is_right(login.password, *stored)):
            raise _wrong_pair()
    hall.players.check_may_connect(account.player, account.banned, quota)  # before a code is used up
    is_shared = account.shares_computers if login.shared is None else login.shared
    token = await hall.database.run(_add_device, account, recovers, hello.device, is_shared)
    changes: dict[str, Any] = {"token": token, "after": None}
    if recovers:
        changes |= {"start": None, "address": PASSWORD}
    elif not (hello.address or account.table_code):  # rather than the page on which they signed out
        changes["address"] = HOME
    return hello.model_copy(update=changes)


def _wrong_pair() -> Refusal:
    return Refusal(Code.BAD_LOGIN, "That name and password do not go together.")


def _add_device(connection: Connection, account: Any, recovers: bool, label: str, is_shared: bool) -> str:
    """Unless the password was changed while it was being checked, or the code has just been used."""
    columns, player = store.accounts.c, account.player
    unchanged = update(store.accounts).where(
        columns.player == player, columns.password_hash == account.password_hash
    )
    changes = {"password_hash": None, "recovery_hash": None} if recovers else {"player": player}
    if not connection.execute(unchanged.values(changes)).rowcount:
        raise _wrong_pair()
    oldest = devices.of_player(connection, player)[0 if recovers else devices.MOST - 1 :]
    devices.remove(connection, player, [row.token_hash for row in oldest])
    expires_at = time.time() + devices.SHARED_SECONDS if is_shared else None
    return devices.add(connection, player, label, expires_at=expires_at)


def admit_members(settings: Settings, player: Any) -> None:
    if settings.members_only and not (player and player.owns_name):
        reason = "This server is for its members. Sign in, or ask its host for an account."
        raise Refusal(Code.MEMBERS_ONLY, reason)


async def end_shared_sign_ins(hall: Hall) -> None:
    """A browser can bring a closed tab back, with all that it held."""
    in_use = [player.device for player in hall.players.connected.values() if player.is_shared]
    await hall.database.run(devices.keep_shared, in_use)
