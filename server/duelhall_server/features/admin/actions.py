"""What a host does, on the page or with `duel admin`. Each takes typed words, and says what it has done."""

import contextlib
from functools import partial
from ipaddress import ip_network
from typing import Any

from sqlalchemy import Connection

from duelhall_server.features.accounts import enrol, generated_password, hash_password, reset_password
from duelhall_server.features.admin import store
from duelhall_server.features.admin.host import Host
from duelhall_server.features.people import clear_reports
from duelhall_server.hall import players, removal
from duelhall_server.hall.names import check_name
from duelhall_server.kit.options import Switch
from duelhall_server.store import moderation, notices, people, presence
from duelhall_server.store.database import Conflict
from duelhall_server.store.schema import insert_if_new
from duelhall_server.table.chat import check_message
from duelhall_server.table.namesakes import skeleton, with_number
from duelhall_shared.addresses import parsed
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.invitations import read_invitation
from duelhall_shared.text import counted, fold, quoted

LONGEST_ANNOUNCEMENT = 500
SWITCHES = {
    switch.key: switch
    for switch in (
        Switch("chat", "Messages at tables.", True),
        Switch("cheats", "The powerful commands behind 49;3.", True),
        Switch("prank", "The rickroll.", True),
        Switch("renaming", "Off locks names: only a host changes them.", True),
    )
}


def named(row: Any) -> str:
    return with_number(row.id, row.name)


async def find_other(host: Host, who: str) -> Any:
    """For what locks somebody out. From a page left open, it could be a way into a host's account."""
    row = await host.read(store.find_player, who)
    if row.id == host.player:
        raise Refusal(Code.NOT_ALLOWED, "That is you.")
    if row.is_host and host.player is not None:
        raise Refusal(Code.NOT_ALLOWED, f"{named(row)} is a host. Revoke that first.")
    return row


async def announce(host: Host, text: str) -> str:
    if not (text := " ".join(text.split())):
        raise Refusal(Code.BAD_MESSAGE, "An announcement needs some text.")
    check_message(text, LONGEST_ANNOUNCEMENT)
    await host.do("announced", partial(moderation.announce, text=text), detail=text)
    return f"Announced to {counted(await host.database.read(presence.count_online), 'player')}."


async def switch(host: Host, name: str, value: str) -> str:
    if (found := SWITCHES.get(fold(name))) is None:
        raise Refusal(Code.BAD_OPTION, f"The switches are {', '.join(SWITCHES)}, and not {quoted(name)}.")
    is_on = found.parse(value)
    work = partial(moderation.set_switch, name=found.key, is_on=is_on)
    await host.do("switched", work, detail=f"{found.key} {found.show(is_on)}")
    return f"{found.key.capitalize()} is {found.show(is_on)}."


async def kick(host: Host, who: str) -> str:
    row = await find_other(host, who)
    await host.do(
        "kicked", partial(moderation.dismiss, player=row.id, why="The host has disconnected you."), row.id
    )
    return f"{named(row)} is kicked."


def network_in(target: str) -> str | None:
    try:
        return str(ip_network(target.strip(), strict=False))
    except ValueError:
        return None


async def ban(host: Host, target: str) -> str:
    """A player, an address or a network."""
    if network := network_in(target):
        await host.do("banned", partial(_ban_network, host.player, network), detail=network)
        return f"{network} is banned."
    row = await find_other(host, target)

    def work(connection: Connection) -> None:
        removal.ban(connection, row.id)
        store.forget_links(connection, row.id)

    await host.do("banned", work, row.id)
    await removal.finish(host.database, host.hooks, row.id)
    return f"{named(row)} is banned."


def _ban_network(host: int | None, network: str, connection: Connection) -> None:
    for row in people.by_ids(connection, [host] if host else []):
        if (own := parsed(row.address)) and own in ip_network(network):
            raise Refusal(Code.NOT_ALLOWED, f"That would keep you out too: your address is {own}.")
    moderation.ban_network(connection, network, True)


async def unban(host: Host, target: str) -> str:
    if network := network_in(target):
        await host.do(
            "unbanned", partial(moderation.ban_network, network=network, banned=False), detail=network
        )
        return f"{network} is no longer banned."
    row = await host.read(store.find_player, target)
    await host.do("unbanned", partial(removal.unban, player=row.id, hooks=host.hooks), row.id)
    return f"{named(row)} is no longer banned."


async def rename(host: Host, who: str, name: str) -> str:
    row, name = await host.read(store.find_player, who), check_name(name, host.name_length)
    await host.do("renamed", partial(players.rename, player=row.id, name=name), row.id, f"from {row.name}")
    return f"{named(row)} is now called {name}{', and signs in by that name' * row.owns_name}."


async def delete(host: Host, who: str) -> str:
    row = await find_other(host, who)
    await host.do("deleted", partial(removal.erase, player=row.id), row.id)
    await removal.finish(host.database, host.hooks, row.id)
    return f"{named(row)} is deleted."


async def dismiss_reports(host: Host, who: str) -> str:
    row = await host.read(store.find_player, who)
    await host.do("dismissed the reports on", lambda connection: clear_reports(connection, row.id), row.id)
    return f"The reports on {named(row)} are dismissed."


async def close_table(host: Host, invitation: str) -> str:
    code = read_invitation(invitation)[1]
    while True:
        with contextlib.suppress(Conflict):  # a move came first
            await host.do(
                "closed table", partial(removal.close_table, hooks=host.hooks, code=code), detail=code
            )
            return f"Table {code} is closed."


async def hand_tournament(host: Host, invitation: str, to: str) -> str:
    code, row = read_invitation(invitation)[1], await host.read(store.find_player, to)

    def work(connection: Connection) -> None:
        if not any(take_over(connection, code, row.id) for take_over in host.hooks.take_over):
            raise Refusal(Code.UNKNOWN_CODE, f"There is no tournament {quoted(code)}.")

    await host.do("made", work, row.id, f"the organiser of {code}")
    return f"{named(row)} is now the organiser of {code}."


async def grant(host: Host, who: str) -> str:
    """A name that no account has gets a new one. A guest who uses it could be anybody, and stays a guest."""
    is_name = store.number_in(who) is None
    row = (
        await host.read(people.owner_of_name, skeleton(who))
        if is_name
        else await host.read(store.find_player, who)
    )
    if row and row.banned:
        raise Refusal(Code.NOT_ALLOWED, f"{named(row)} is banned.")
    if row and is_name and fold(row.name) != fold(who):
        raise Refusal(
            Code.BAD_NAME, f"An account has a name that looks like it. If you mean them, grant {named(row)}."
        )
    name, password = row.name if row else check_name(who, host.name_length), generated_password()
    hashed = None if row and row.owns_name else await hash_password(password, is_generated=True)

    def work(connection: Connection) -> int:
        if row and hashed:
            reset_password(connection, row.id, hashed)
        player: int = enrol(connection, name, hashed) if hashed and not row else row.id
        insert_if_new(connection, store.hosts, player=player)
        notices.add(connection, player, "You are a host of this server. Your page is Host, or /admin.")
        return player

    player = await host.do("made a host of", work)
    done = f"{name}#{player} is a host, and finds Host on the first page."
    if hashed is None:
        return done
    return f"{done}\nThe account is new. Sign in as {name}, with the password: {password}"


async def revoke(host: Host, who: str) -> str:
    row = await host.read(store.find_player, who)
    if not row.is_host or row.id == host.player:
        raise Refusal(Code.NOT_ALLOWED, "That is you." if row.is_host else f"{named(row)} is not a host.")

    def work(connection: Connection) -> None:
        store.revoke(connection, row.id)
        people.change(connection, row.id)

    await host.do("revoked", work, row.id)
    return f"{named(row)} is no longer a host."
