"""Who the player says they are to one server, and what they ask it for first."""

import asyncio
import time
from typing import Any

from duelhall_client.frontend import Frontend, Launch, Question
from duelhall_client.profile import Identity
from duelhall_client.servers import Address, Server
from duelhall_shared.errors import RETRIED, Code, DuelError
from duelhall_shared.replies import PAGES, PROTOCOL, TAPS, TOKEN_PREFIX, Error, Welcome


class Introduction:
    def __init__(self, launch: Launch, frontend: Frontend, server: Server, start: dict[str, Any]) -> None:
        self.server = server
        self.start: dict[str, Any] | None = start  # None from the first view on
        self.identity = Identity(server.key, "")
        self._password = launch.password if server is launch.server else None
        self._storage, self._is_program = launch.storage, launch.is_program
        self._frontend = frontend
        self._asked_name = self._second_player = False
        # A spectator is a new player each time and is not kept, so as to unseat nobody.
        self._only_watching = start.get("mode") == "watch"

    async def ask_name(self, context: str = "") -> None:
        self._asked_name = True
        last = "" if context else self._storage.preferences.name
        prompt = f"Your nickname (Enter keeps {last})" if last else "Your nickname"
        self.use_name((await self._frontend.ask(Question(prompt, context))).strip() or last)

    def use_name(self, name: str) -> None:
        password = self._password or self.identity.password
        if name.startswith(TOKEN_PREFIX):
            self.identity = Identity(self.server.key, "", name)
        else:
            load = Identity if self._only_watching else self._storage.load_identity
            self.identity = load(self.server.key, name)
        self.identity.password = password or self.identity.password

    def hello(self, address: Address, pages: bool) -> dict[str, Any]:
        identity = self.identity
        return {
            "type": "hello",
            "protocol": PROTOCOL,
            "name": None if identity.token and not identity.name else identity.name,
            "token": identity.token,
            "password": identity.password,
            "entropy": True,
            "features": [PAGES] * pages + [TAPS] * (not self._is_program),
            "base": address.url if address.url.isascii() else None,
            "owner_key": address.owner_key,
            "start": None if self._is_program else self.start,  # which carries on where it was
            "program": self._is_program,
            "utc_offset": time.localtime().tm_gmtoff,
        }

    def welcomed(self, welcome: Welcome) -> None:
        identity, starting = self.identity, self.start is not None
        is_new, identity.token = identity.token != welcome.token, welcome.token
        if self._only_watching:
            identity.name = identity.name or welcome.name
            return
        if not (identity.name and self._storage.keeps_players):
            self._storage.file_identity(identity, welcome.name)
        elif starting or is_new:
            identity.save()
        if starting:
            self._offer_next_time()

    def renamed(self, name: str) -> None:
        if self._only_watching:
            self.identity.name = name
        else:
            self._storage.file_identity(self.identity, name)
            self._offer_next_time()

    def _offer_next_time(self) -> None:
        if not self._second_player:
            self._storage.preferences.name = self.identity.label
            self._storage.save_preferences()

    async def overcome(self, error: Error) -> None:
        """Makes the next hello likelier to be taken, or raises."""
        if error.code in RETRIED:
            self._frontend.show_refusal(f"{error.reason} Waiting.")
            await asyncio.sleep(max(1, error.retry_after or 0))
        elif error.code == Code.BAD_NAME and self._asked_name:
            await self.ask_name(error.reason)
        elif error.code == Code.BAD_PASSWORD and not self._password:
            self.identity.password = await self._frontend.ask(Question("Password", error.reason, secret=True))
        elif error.code == Code.OWN_TABLE and self.start is not None:
            await self._take_other_seat(error, self.start)
        else:
            raise DuelError(error.reason)

    async def _take_other_seat(self, error: Error, start: dict[str, Any]) -> None:
        advice = "Give another nickname to take the free seat, or none to go on here as before."
        name = (await self._frontend.ask(Question("Another nickname", f"{error.reason} {advice}"))).strip()
        self._asked_name = True
        if not name:
            self.start = start | {"take_over": True}
            return
        self._second_player = True  # so that Enter still keeps the first terminal's nickname
        self.start = start if start.get("code") else {"mode": "join", "code": error.table}
        self.use_name(name)
