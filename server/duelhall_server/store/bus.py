"""The bus between nodes. It only says "look again", so a lost message delays and never corrupts."""

import asyncio
import contextlib
import re
from collections.abc import Callable, Sequence
from typing import Any

from duelhall_shared.errors import DuelError

Listener = Callable[[str, int | None], None]  # a table's code, and its last position if known
_PREFIX = "duel:"
_RETRY_SECONDS = 0.5
_PING_SECONDS = 2
_ANSWER_SECONDS = 3
_FAMILY = re.compile(r"(?<=[?&])family=[^&]*&?")  # an option of Node's client, which providers add


class Bus:
    """For a node that is alone, or that relies on looking at the log from time to time."""

    up: bool | None = None  # None where there is no bus
    failures = 0
    warnings: Sequence[str] = ()  # for the log

    async def run(self, listener: Listener, on_trouble: Callable[[str], None]) -> None:
        pass

    def publish(self, code: str, position: int) -> None:
        pass

    def listen(self, code: str, wanted: bool) -> None:
        pass


class RedisBus(Bus):
    """Valkey or Redis, with one channel for each table."""

    def __init__(self, url: str) -> None:
        if _FAMILY.search(url):
            self.warnings = ["the bus's option family is ignored: IPv4 and IPv6 are both tried"]
        try:
            import redis.asyncio

            # No time-out on reading: silence is normal. Pings find a dead peer.
            self._redis: Any = redis.asyncio.from_url(  # type: ignore[no-untyped-call,unused-ignore]
                re.sub(r"^valkey", "redis", _FAMILY.sub("", url)),  # valkeys:// too
                decode_responses=True,
                socket_timeout=None,
                socket_connect_timeout=2,
                socket_keepalive=True,
            )
        except ImportError:
            raise DuelError("the bus needs the extra: install duelhall[cluster]") from None
        except (ValueError, TypeError) as error:
            option = re.search(r"Invalid value for '(\w+)'", str(error))
            advice = (
                f"option {option[1]} is not valid" if option else "URL should look like valkey://host:6379"
            )
            raise DuelError(f"the bus's {advice}") from None
        self.up = False
        self._answered = asyncio.Event()
        self._wanted: set[str] = set()
        self._changed: set[str] = set()
        self._news: dict[str, int] = {}
        self._work = asyncio.Event()

    def publish(self, code: str, position: int) -> None:
        self._news[code] = position
        self._work.set()

    def listen(self, code: str, wanted: bool) -> None:
        (self._wanted.add if wanted else self._wanted.discard)(code)
        self._changed.add(code)
        self._work.set()

    async def run(self, listener: Listener, on_trouble: Callable[[str], None]) -> None:
        try:
            while True:
                self._changed = set(self._wanted)
                self._news.clear()
                try:
                    async with self._redis.pubsub() as channels, asyncio.TaskGroup() as group:
                        async with asyncio.timeout(_ANSWER_SECONDS):
                            await channels.subscribe(_PREFIX)  # listening needs at least one channel
                        group.create_task(self._receive(channels, listener))
                        group.create_task(self._send(channels))
                        group.create_task(self._ping(channels))
                except* Exception as failures:  # a wrong option in the URL is a TypeError
                    self.up, self.failures = False, self.failures + 1
                    on_trouble(str(failures.exceptions[0]) or f"no answer in {_ANSWER_SECONDS} seconds")
                with contextlib.suppress(Exception):  # the idle connections may be dead too
                    await self._redis.connection_pool.disconnect()
                await asyncio.sleep(_RETRY_SECONDS)
        finally:
            await self._redis.aclose()

    async def _ping(self, channels: Any) -> None:
        while True:
            self._answered.clear()
            async with asyncio.timeout(_ANSWER_SECONDS):
                await channels.ping()
                await self._answered.wait()
                await self._redis.publish(f"{_PREFIX}:ping", "")  # it may be allowed to listen and no more
            self.up = True
            await asyncio.sleep(_PING_SECONDS)

    async def _receive(self, channels: Any, listener: Listener) -> None:
        async for message in channels.listen():
            code = str(message["channel"]).removeprefix(_PREFIX)
            if message["type"] == "subscribe":
                listener(code, None)  # what was said before this moment was missed
            elif message["type"] == "message" and message["data"].isdecimal():
                listener(code, int(message["data"]))
            elif message["type"] == "pong":
                self._answered.set()

    async def _send(self, channels: Any) -> None:
        while True:
            self._work.clear()
            changed, self._changed = self._changed, set()
            news, self._news = self._news, {}
            joining, leaving = changed & self._wanted, changed - self._wanted
            if joining:
                await channels.subscribe(*(_PREFIX + code for code in joining))
            if leaving:
                await channels.unsubscribe(*(_PREFIX + code for code in leaving))
            if news:
                pipeline = self._redis.pipeline(transaction=False)
                for code, position in news.items():
                    pipeline.publish(_PREFIX + code, position)
                async with asyncio.timeout(_ANSWER_SECONDS):
                    await pipeline.execute()
            await self._work.wait()
