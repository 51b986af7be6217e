"""Who somebody is when their `hello` holds no token of theirs: by an ssh key, or by a return link."""

import secrets
from typing import Any

from duelhall_server.hall.hall import Hall
from duelhall_server.hall.player import Player, Quota
from duelhall_server.store import credentials
from duelhall_server.ui.place import table_address
from duelhall_shared.invitations import is_return_code, read_invitation
from duelhall_shared.replies import TOKEN_PREFIX, Article, Note
from duelhall_shared.requests import Hello


async def complete_hello(hall: Hall, hello: Hello, ssh_key: str, quota: Quota) -> Hello:
    return await (_by_ssh_key(hall, hello, ssh_key) if ssh_key else _by_return_link(hall, hello, quota))


async def _by_ssh_key(hall: Hall, hello: Hello, fingerprint: str) -> Hello:
    """The `hello` of the key's holder, unless it has a token of its own."""
    if hello.token and (hello.name is None or await hall.players.find(hello.token)):
        return hello
    return hello.model_copy(update={"token": await hall.ssh_keys.token_of(fingerprint)})


async def keep_ssh_key(hall: Hall, hello: Hello, player: Player, fingerprint: str) -> Note | None:
    """Gives the key to a new player, or to one whose token has just been pasted."""
    if not fingerprint:
        return None
    is_new = player.token != hello.token
    if is_new:
        player.token = await hall.ssh_keys.give(fingerprint, player.person.id)
    if is_new or hello.name is not None:
        return None
    former_token = await hall.ssh_keys.token_of(fingerprint)
    former: Any = await hall.players.find(former_token)
    await hall.ssh_keys.give(fingerprint, player.person.id)
    text = f"Your ssh key is now {player.person.name}'s."
    if former is None or former.id == player.person.id:
        return Note(text=text)
    command = f"/identity {former_token}"
    lines = (f"Until now it was {former.name}'s. To be that player again, type:", "", command)
    return Note(text=text, page=Article("Your ssh key", lines, copy=command))


async def _by_return_link(hall: Hall, hello: Hello, quota: Quota) -> Hello:
    """The `hello` of the guest whom a link brings back, with a new token for this address."""
    named = (hello.start.code if hello.start else None) or (hello.address or "").removeprefix("/t/")
    code, links = read_invitation(named[:200].partition("?")[0])[1], hall.return_links
    if not (is_return_code(code) or links.pasted):
        return hello
    known: Any = await hall.players.find(hello.token)
    if is_return_code(code):
        quota.check("wrong codes")
    link = links.find(code) or (links.find(links.pasted.pop(known.id, "")) if known else None)
    if link is None:
        return hello
    token = hello.token
    if known is None or known.id != link.player:
        if link.used:
            return hello
        link.used, token = True, TOKEN_PREFIX + secrets.token_urlsafe(24)
        try:
            await hall.database.run(credentials.add_token, link.player, token)
        except BaseException:
            link.used = False
            raise
    link.used = True
    changes = {"token": token, "start": None, "after": None, "address": table_address(link.table)}
    return hello.model_copy(update=changes | {"whole_chat": True})
