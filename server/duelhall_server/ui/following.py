"""Pages that follow the hall's feeds."""

from collections.abc import Callable, Sequence
from operator import is_
from typing import Any

from duelhall_server.hall.feeds import FRESH_SECONDS, Feed
from duelhall_server.ui.menu import Screen
from duelhall_server.ui.session import Session


async def follow(
    session: Session, feeds: Sequence[Feed], draw: Callable[..., Screen], seconds: float = FRESH_SECONDS
) -> Screen:
    """`draw` is given the feeds' values, at most `seconds` old, and again whenever one has changed."""
    await session.hall.feeds.refresh(feeds, seconds)
    page = _LivePage(session, feeds, draw)
    session.follow(page)
    return page.screen


class _LivePage:
    __slots__ = ("_draw", "_seen", "_session", "feeds", "screen")

    def __init__(self, session: Session, feeds: Sequence[Feed], draw: Callable[..., Screen]) -> None:
        self._session, self.feeds, self._draw = session, feeds, draw
        self._seen = self._values()
        self.screen = draw(*self._seen)

    def _values(self) -> list[Any]:
        values = self._session.hall.feeds.values
        return [values[feed] for feed in self.feeds]

    def is_looking(self) -> bool:
        """Somebody who is still saying hello has not been shown it yet."""
        session = self._session
        return session.socket.open and (session.screen is self.screen or not session.welcomed)

    def catch_up(self) -> bool:
        if all(map(is_, self._seen, self._values())):
            return False
        self._session.when_idle(self._redraw)
        return True

    async def _redraw(self) -> None:
        session = self._session
        if session.screen is self.screen:
            self._seen = self._values()
            self.screen = self._draw(*self._seen)
            session.open_page(session.place.page, self.screen)
