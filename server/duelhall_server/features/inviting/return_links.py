"""One-time links that bring a guest back as themselves, when their key is kept for an address that is gone.

Only an embedded server makes them. It has no peers, and a link is no use once its address has gone, so
memory is enough.
"""

import asyncio
import secrets
import time
from typing import Any

from msgspec import Struct

from duelhall_server.hall.calls import table_address
from duelhall_server.hall.hall import Hall
from duelhall_server.hall.player import Quota
from duelhall_server.store import devices
from duelhall_server.store.moderation import RECONNECT
from duelhall_server.ui.feature import Invitation
from duelhall_server.ui.intents import Intent, Run
from duelhall_server.ui.invitations import join, way_home
from duelhall_server.ui.menu import Screen
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.invitations import CODE_ALPHABET, RETURN_SECRET_LENGTH, is_return_code, read_invitation
from duelhall_shared.requests import Hello

LINK_HOURS = 24
ANSWER_SECONDS = 0.2  # for a message to be answered, so that its client does not send it again
MOST_LINKS = 100
USED_UP = "That link is used up or too old. Ask your host for a new one."


class ReturnLink(Struct):
    player: int
    table: str
    expires_at: float
    used: bool = False


class ReturnLinks:
    def __init__(self, _: Hall) -> None:
        self._links: dict[str, ReturnLink] = {}  # by the table's code with the secret after it
        self.pasted: dict[int, str] = {}  # by a player who is about to connect again, as the link's guest

    def make(self, player: int, table: str) -> str:
        """What follows /t/ in the link. The player's earlier link is void."""
        kept = [(code, link) for code, link in self._links.items() if link.player != player]
        secret = "".join(secrets.choice(CODE_ALPHABET) for _ in range(RETURN_SECRET_LENGTH))
        self._links = dict(kept[-MOST_LINKS:])
        self._links[table + secret] = ReturnLink(player, table, time.time() + LINK_HOURS * 3600)
        return f"{table}-{secret}"

    def find(self, code: str) -> ReturnLink | None:
        link = self._links.get(code)
        return link if link and time.time() < link.expires_at else None

    def paste(self, player: int, code: str) -> None:
        self.pasted = {
            who: other for who, other in self.pasted.items() if other != code and other in self._links
        }
        self.pasted[player] = code


async def by_return_link(hall: Hall, hello: Hello, quota: Quota) -> Hello:
    """The `hello` of the guest whom a link brings back, with a new token for this address."""
    named = (hello.start.code if hello.start else None) or (hello.address or "").removeprefix("/t/")
    code, links = read_invitation(named[:200].partition("?")[0])[1], hall.service(ReturnLinks)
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
        link.used = True
        try:
            token = await hall.database.run(devices.add, link.player, hello.device)
        except BaseException:
            link.used = False
            raise
    link.used = True
    changes = {"token": token, "start": None, "after": None, "address": table_address(link.table)}
    return hello.model_copy(update=changes | {"whole_chat": True})


async def as_invitation(session: Session, text: str) -> Invitation | None:
    code = read_invitation(text)[1]
    if not is_return_code(code):
        return None

    async def used_up() -> Screen:
        session.player.quota.spend("wrong codes")
        return way_home(USED_UP)

    return Invitation(code, Run(_come_back, (code,)), Run(_come_back, (code,)), used_up)


async def _come_back(session: Session, code: str) -> Intent | None:
    """Only a `hello` can make somebody another player, so the client is asked to say it again."""
    session.player.quota.check("wrong codes")
    links, player = session.hall.service(ReturnLinks), session.player.person.id
    link = links.find(code)
    if link and link.player == player:
        return Run(join, (link.table,))
    if link is None or link.used:
        session.player.quota.charge("wrong codes")
        raise Refusal(Code.UNKNOWN_CODE, USED_UP)
    links.paste(player, code)
    asyncio.get_running_loop().call_later(ANSWER_SECONDS, session.dismiss, RECONNECT)
    return None
