"""Noticing that a connection has gone silent, and saying truthfully what that means."""

import asyncio
import contextlib
import time
from collections.abc import Callable, Sequence

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from duelhall_client.conversation import Message
from duelhall_shared.replies import TOKEN_PREFIX, View
from duelhall_shared.text import is_quit, quoted

# Seconds of silence before a ping, and then for its answer: under 5 in all after a move, and 15 otherwise.
AFTER_A_MESSAGE = (1.0, 3.0)
WHEN_IDLE = (8.0, 6.0)
_CHECK_SECONDS = 0.25


class Watchdog:
    """Cuts a connection that answers no ping. A server that is only slow to answer a message keeps it."""

    def __init__(self, socket: ClientConnection, is_idle: Callable[[], bool]) -> None:
        self._socket, self._is_idle = socket, is_idle
        self._heard_at = self._sent_at = time.monotonic()
        self._sending = asyncio.Event()

    def heard(self) -> None:
        self._heard_at = time.monotonic()

    def sent(self) -> None:
        self._sent_at = time.monotonic()
        self._sending.set()

    async def run(self) -> None:
        with contextlib.suppress(ConnectionClosed):
            while True:
                idle = self._is_idle()
                due = self._heard_at + WHEN_IDLE[0]
                if not idle:
                    due = min(due, max(self._heard_at, self._sent_at) + AFTER_A_MESSAGE[0])
                if (wait := due - time.monotonic()) > 0:
                    self._sending.clear()
                    with contextlib.suppress(TimeoutError):
                        async with asyncio.timeout(wait):
                            await self._sending.wait()
                elif not await self._answers_ping():
                    self._socket.transport.abort()
                    return

    async def _answers_ping(self) -> bool:
        pong, heard_at = asyncio.ensure_future(await self._socket.ping()), self._heard_at
        waited = 0.0  # counted in steps, so that time in which this process stood still does not count
        while waited < (WHEN_IDLE if self._is_idle() else AFTER_A_MESSAGE)[1]:
            if (await asyncio.wait([pong], timeout=_CHECK_SECONDS))[0]:
                pong.result()
                self.heard()
            if self._heard_at != heard_at:
                pong.cancel()
                return True
            waited += _CHECK_SECONDS
        pong.cancel()
        return False


def outage_words(view: View | None, *, stopped: bool, embedded: bool) -> str:
    """`stopped`: the server said so itself. Only then is it known that no clock runs."""
    if stopped and embedded:
        return "The host's Duel is closed: reconnecting once it is open again."
    if stopped:
        return "The server is restarting: reconnecting. The clocks wait."
    timed = view and view.you and (view.deadline or any(seat.clock_ends for seat in view.seats))
    cause = "The host's Duel is closed or out of reach" if embedded else "The connection is lost"
    return f"{cause}: reconnecting.{' Your clock may be running.' if timed else ''}"


def name_of(message: Message) -> str:
    text = message.get("text") or message.get("action") or ""
    return quoted(text, 24) if text and TOKEN_PREFIX not in text else "Your choice"


def unsent_words(messages: Sequence[Message], view: View | None) -> str:
    """For somebody who leaves while the server is out of reach."""
    lost = [name_of(message) for message in messages if not is_quit(message.get("text", ""))]
    words = [f"The server never confirmed {', '.join(lost)}."] if lost else []
    if len(lost) < len(messages):
        in_game = view and view.you and view.phase == "playing"
        words.append(f"The server did not hear your quit{', so you have not resigned' if in_game else ''}.")
    return " ".join(words)
