"""Who the player says they are to one server, and what they ask it for first."""

import asyncio
from typing import Any

from duelhall_client.frontend import Frontend, Question
from duelhall_client.profile import Identity, Preferences
from duelhall_client.servers import Address, Server
from duelhall_shared.errors import RETRIED, Code, DuelError
from duelhall_shared.replies import PROTOCOL, TAPS, TOKEN_PREFIX, Error, Welcome


class Introduction:
    def __init__(
        self,
        server: Server,
        start: dict[str, Any],
        password: str | None,
        frontend: Frontend,
        preferences: Preferences,
    ) -> None:
        self.server = server
        self.start: dict[str, Any] | None = start  # None from the first view on
        self.identity = Identity(server.key, "")
        self._password = password
        self._frontend = frontend
        self._preferences = preferences
        self._asked_name = self._second_player = False
        # A spectator is a new player each time and is not kept, so as to unseat nobody.
        self._only_watching = start.get("mode") == "watch"

    async def ask_name(self, context: str = "") -> None:
        self._asked_name = True
        last = "" if context else self._preferences.name
        prompt = f"Your nickname (Enter keeps {last})" if last else "Your nickname"
        self.use_name((await self._frontend.ask(Question(prompt, context))).strip() or last)

    def use_name(self, name: str) -> None:
        password = self._password or self.identity.password
        if name.startswith(TOKEN_PREFIX):
            self.identity = Identity(self.server.key, "", name)
        else:
            self.identity = (Identity if self._only_watching else Identity.load)(self.server.key, name)
        self.identity.password = password or self.identity.password

    def hello(self, address: Address) -> dict[str, Any]:
        identity = self.identity
        return {
            "type": "hello",
            "protocol": PROTOCOL,
            "name": None if identity.token and not identity.name else identity.name,
            "token": identity.token,
            "password": identity.password,
            "entropy": True,
            "features": [TAPS],
            "base": address.url if address.url.isascii() else None,
            "owner_key": address.owner_key,
            "start": self.start,
        }

    def welcomed(self, welcome: Welcome) -> None:
        identity, starting = self.identity, self.start is not None
        is_new = identity.token != welcome.token
        identity.name, identity.token = identity.name or welcome.name, welcome.token
        if self._only_watching:
            return
        if starting or is_new:
            identity.save()
        if starting and not self._second_player:
            self._preferences.name = identity.name
            self._preferences.save()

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
