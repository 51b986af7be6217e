"""Who the player says they are to one server, and what they ask it for first."""

import asyncio
import time
from typing import Any

from msgspec.structs import asdict

from duelhall_client.frontend import Frontend, Launch, Question
from duelhall_client.login import Login, ask_login
from duelhall_client.passwords import SIGNS_IN
from duelhall_client.profile import Identity
from duelhall_client.servers import Address, Server
from duelhall_shared.errors import RETRIED, Code, DuelError
from duelhall_shared.replies import ONCE, PAGES, PROTOCOL, TAPS, TOKEN_PREFIX, Error, Welcome

SIGNED_OUT_HERE = "You have been signed out on this device."
_FOR_A_PROGRAM = (
    "A program needs an account of its own: give its name, and its password in DUEL_ACCOUNT_PASSWORD."
)


class Introduction:
    def __init__(self, launch: Launch, frontend: Frontend, server: Server, start: dict[str, Any]) -> None:
        self.server = server
        self.start: dict[str, Any] | None = start  # None from the first view on
        self.identity = Identity(server.key, "")
        self.login: Login | None = None  # until it is taken
        self.can_go_back = False  # to the player who was here before
        self._launch = launch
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
        hint = "If you have an account, type /login." * (self.server is not self._launch.local)
        await self.take_name((await self._frontend.ask(Question(prompt, context, hint=hint))).strip() or last)

    async def take_name(self, text: str) -> None:
        """A nickname, a key, or /login."""
        if SIGNS_IN.match(text):
            await self._insist(await self.ask_login(text))
        else:
            self.use_name(text)

    async def ask_login(self, command: str) -> Login | None:
        """Of several words after /login, nothing says where the name ends, so none is shown or used."""
        found = SIGNS_IN.fullmatch(command)
        context = "" if found else "Give your name alone first. The password is asked for next."
        return await self._ask_login(Login(found["name"] if found else ""), context)

    async def _ask_login(self, known: Login, context: str) -> Login | None:
        if self._is_program:
            raise DuelError(f"{context} {_FOR_A_PROGRAM}")
        can_remember = self._storage.can_remember and not self._only_watching
        return await ask_login(self._frontend, known, context, can_remember)

    async def _insist(self, login: Login | None) -> None:
        if login:
            self.use_login(login)
        elif self.can_go_back:
            raise DuelError("You have not signed in.")
        else:
            await self.ask_name()

    def use_login(self, login: Login) -> None:
        self.identity = Identity(self.server.key, "", password=self._password or self.identity.password)
        self.login = login

    def _log_program_in(self) -> None:
        if self._launch.account_password:
            self.login = Login(self.identity.name, self._launch.account_password, shared=False)

    def forget(self) -> None:
        self._storage.forget(self.identity)
        self.identity = Identity(self.server.key, "", password=self.identity.password)

    def use_name(self, name: str) -> None:
        password, self.login = self._password or self.identity.password, None
        if name.startswith(TOKEN_PREFIX):
            self.identity = Identity(self.server.key, "", name)
        else:
            load = Identity if self._only_watching else self._storage.load_identity
            self.identity = load(self.server.key, name)
        self.identity.password = password or self.identity.password
        if not self.identity.account:
            self._log_program_in()

    def hello(self, address: Address, pages: bool) -> dict[str, Any]:
        identity = self.identity
        return {
            "type": "hello",
            "protocol": PROTOCOL,
            # With a name, a token that is void would make a guest of that name.
            "name": None if identity.account or (identity.token and not identity.name) else identity.name,
            "login": self.login and asdict(self.login),
            "device": self._launch.device,
            "token": identity.token,
            "password": identity.password,
            "entropy": True,
            "features": [PAGES] * pages + [TAPS] * (not self._is_program) + [ONCE],
            "base": address.url if address.url.isascii() else None,
            "owner_key": address.owner_key,
            "start": None if self._is_program else self.start,  # which carries on where it was
            "program": self._is_program,
            "utc_offset": time.localtime().tm_gmtoff,
        }

    def welcomed(self, welcome: Welcome) -> None:
        identity, starting = self.identity, self.start is not None
        is_new = (identity.token, identity.account) != (welcome.token, welcome.account)
        identity.token, identity.account, identity.shared = welcome.token, welcome.account, welcome.shared
        self.login = None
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

    def registered(self) -> None:
        self.identity.account = True
        self.renamed(self.identity.name)

    def _offer_next_time(self) -> None:
        if not (self._second_player or self.identity.shared):
            self._storage.preferences.name = self.identity.label
            self._storage.save_preferences()

    async def overcome(self, error: Error) -> None:
        """Makes the next hello likelier to be taken, or raises."""
        login, identity = self.login, self.identity
        if login and (
            error.code == Code.BAD_LOGIN or (error.code == Code.RATE_LIMITED and not self._is_program)
        ):
            await self._insist(await self._ask_login(login, error.reason))
        elif identity.account and error.code in (Code.BAD_NAME, Code.MEMBERS_ONLY):
            await self._sign_in_again()
        elif error.code == Code.MEMBERS_ONLY:
            name = "" if self._only_watching else identity.name
            await self._insist(await self._ask_login(Login(name), error.reason))
        elif error.code in RETRIED:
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

    async def _sign_in_again(self) -> None:
        """The account's token is void."""
        name = self.identity.name
        self._log_program_in()
        if self.login is None:
            self.forget()
            self._frontend.forget()
            self.start = {} if self.start is None else self.start
            await self._insist(await self._ask_login(Login(name), SIGNED_OUT_HERE))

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
