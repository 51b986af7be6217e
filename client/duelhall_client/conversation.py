"""The client's side of the protocol, without I/O: numbering, resending, and checking the dice."""

import json
import secrets
from collections import deque
from typing import Any

import msgspec
from msgspec import Struct

from duelhall_shared.errors import RETRIED, Code
from duelhall_shared.fairness import commitment
from duelhall_shared.replies import Chat, Error, Fairness, Note, View, Welcome
from duelhall_shared.text import is_quit

decode_reply = msgspec.json.Decoder(Welcome | View | Chat | Error).decode


class Update(Struct, frozen=True):
    """What one input to the table brought: its news in order, and the view if that has changed."""

    news: tuple[Chat | Note, ...]
    view: View | None


class Conversation:
    """One message is under way at a time. It keeps its id until it is answered, so resending is safe."""

    def __init__(self) -> None:
        self.view: View | None = None
        self.cursor: dict[str, Any] | None = None
        self._outbox: deque[dict[str, Any]] = deque()
        self._unasked: list[dict[str, Any]] = []
        self._sent = False
        self._entropy_sent = ""
        self._last_id = 0
        self._news: list[Chat | Note] = []
        self._sealed: tuple[tuple[str | None, int], str, str] | None = None  # game, commitment, entropy

    @property
    def idle(self) -> bool:
        return not self._outbox

    @property
    def wants_to_quit(self) -> bool:
        return any(is_quit(message.get("text", "")) for message in self._outbox)

    def queue(self, message: dict[str, Any]) -> None:
        self._outbox.append(message)

    def welcomed(self, welcome: Welcome) -> None:
        self._last_id = max(self._last_id, welcome.last_id)
        self._entropy_sent = ""
        self.send_again()

    def send_again(self) -> None:
        self._sent = False

    def frames_to_send(self) -> list[str]:
        due, self._unasked = self._unasked, []
        if self._outbox and not self._sent:
            if "id" not in self._outbox[0]:
                self._last_id = self._outbox[0]["id"] = self._last_id + 1
            self._sent = True
            due.append(self._outbox[0])
        return [json.dumps(message) for message in due]

    def refused(self, error: Error) -> bool:
        """Whether the message under way should be sent again after a wait."""
        under_way = bool(self._outbox) and error.id == self._outbox[0].get("id", -1)
        if under_way and error.code in RETRIED:
            return True
        self._answered(
            self._outbox[0].get("id") if self._outbox and error.code == Code.TOO_LONG else error.id
        )
        return False

    def received(self, reply: View | Chat) -> Update | None:
        self._answered(reply.id)
        if isinstance(reply, Chat):
            self._add_news(reply)
            return None if reply.more else self._flush(None)
        if reply.code is not None and (self.cursor is None or self.cursor["code"] != reply.code):
            self.cursor = {"code": reply.code, "n": 0}
        for note in reply.notes:
            self._add_news(note)
        if reply.fairness:
            self._check_fairness(reply, reply.fairness)
            if reply.fairness.open and self.view is not None:
                self.view = reply
                return None  # the game is about to start: nothing to draw yet
        self.view = reply
        return self._flush(reply)

    def _answered(self, answer_id: int | None) -> None:
        if answer_id is not None and self._outbox and self._outbox[0].get("id") == answer_id:
            self._outbox.popleft()
            self._sent = False

    def _add_news(self, news: Chat | Note) -> None:
        if not (news.n and news in self._news):  # a connection may break in the middle of an update
            self._news.append(news)

    def _flush(self, view: View | None) -> Update:
        news, self._news = sorted(self._news, key=lambda item: item.n or float("inf")), []
        if self.cursor is not None:
            self.cursor["n"] = max([self.cursor["n"], *(item.n for item in news)])
        return Update(tuple(news), view)

    def _check_fairness(self, view: View, fairness: Fairness) -> None:
        """Only the commitment seen first counts, so the server cannot change it once it has our entropy."""
        game = (view.code, view.round)
        if not fairness.seed:
            if self._sealed is None or self._sealed[0] != game:
                mine = secrets.token_hex(16) if fairness.open and view.you else ""
                self._sealed = (game, fairness.commitment, mine)
            _, promised, mine = self._sealed
            if fairness.open and mine and mine != self._entropy_sent:  # its answer is an open view again
                self._entropy_sent = mine
                self._unasked = [{"type": "entropy", "commitment": promised, "value": mine}]
        elif self._sealed is not None and self._sealed[0] == game:
            (_, promised, mine), self._sealed = self._sealed, None
            if commitment(fairness.seed, fairness.terms) != promised:
                verdict = "UNFAIR: the seed is not the one that the server promised before the game."
            elif mine and mine not in fairness.entropy:
                verdict = "Dice checked: the seed is as promised, but your entropy was not used."
            else:
                verdict = "Dice checked: the seed is as promised."
            self._news.append(Note(text=verdict))
