"""The client's side of the protocol, without I/O: numbering, resending, and checking the dice."""

import contextlib
import json
import secrets
from collections import deque
from typing import Any, Literal, get_args

import msgspec
from msgspec import Struct

from duelhall_shared.errors import RETRIED, Code
from duelhall_shared.fairness import commitment
from duelhall_shared.pages import AnySection, Page, file_wanted
from duelhall_shared.replies import Chat, Error, Fairness, FileWanted, Note, View, Welcome
from duelhall_shared.text import is_quit

_decode = msgspec.json.Decoder(Welcome | View | Page | Chat | Error).decode
_KINDS = [section.__struct_config__.tag for section in get_args(AnySection)]

Message = dict[str, Any]
News = Chat | Note
Verdict = Literal["", "fair", "unused", "unfair"]  # on the dice; "unused": fair, but without our entropy


class Update(Struct, frozen=True):
    """What one input to the table brought: its news in order, and the view or page if that has changed."""

    news: tuple[News, ...]
    view: View | None = None
    page: Page | None = None
    verdict: Verdict = ""
    returned: str = ""  # a line that was too long, to be shortened


def decode_reply(frame: str | bytes) -> Any:
    """A later server may add kinds: such a message gives None, and a page does without such a part."""
    with contextlib.suppress(msgspec.DecodeError):
        return _decode(frame)
    with contextlib.suppress(msgspec.DecodeError, TypeError, KeyError):
        page = msgspec.json.decode(frame)
        known = [part for part in page["parts"] if part["kind"] in _KINDS]
        return _decode(msgspec.json.encode(page | {"parts": known}))
    return None


def path_of(address: str) -> str:
    """What stays the same while a page's fields, search or move change."""
    return address.partition("?")[0]


class Conversation:
    """One message is under way at a time. It keeps its id until it is answered, so resending is safe."""

    def __init__(self) -> None:
        self.view: View | None = None
        self.page: Page | None = None  # shown in place of the view
        self.cursor: dict[str, Any] | None = None
        self.refusal: Error | None = None  # of the message that was answered last
        self._outbox: deque[Message] = deque()
        self._unasked: list[Message] = []
        self._sent = False
        self._entropy_sent = ""
        self._last_id = 0
        self._client, self._attempts = secrets.token_hex(8), 0
        self._news: list[News] = []
        self._sealed: tuple[tuple[str | None, int], str, str] | None = None  # game, commitment, entropy

    @property
    def idle(self) -> bool:
        return not self._outbox

    @property
    def wants_to_quit(self) -> bool:
        return any(is_quit(message.get("text", "")) for message in self._outbox)

    @property
    def unanswered(self) -> tuple[Message, ...]:
        return tuple(self._outbox)

    @property
    def file_wanted(self) -> FileWanted | None:
        return file_wanted(self.page) if self.page else self.view.file_wanted if self.view else None

    @property
    def resumption(self) -> Message:
        """What a `hello` says of where the client was."""
        return {"after": self.cursor, "address": self.page.address if self.page else None}

    def another_attempt(self) -> Message:
        """`resumption`, numbered so that an earlier `hello` that was held up cannot take the seat back."""
        self._attempts += 1
        return self.resumption | {"attempt": {"client": self._client, "n": self._attempts}}

    def queue(self, message: Message) -> None:
        """A tap that repeats the last one before that is answered is dropped. Lines may repeat."""
        last = self._outbox[-1] if self._outbox else {}
        if message["type"] == "line" or message | {"id": 0} != last | {"id": 0}:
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
                self._follow_page(self._outbox[0])
                self._last_id = self._outbox[0]["id"] = self._last_id + 1
            self._sent = True
            due.append(self._outbox[0])
        return [json.dumps(message) for message in due]

    def _follow_page(self, message: Message) -> None:
        """A value means the same after the choice before it, so two fields set in haste both count."""
        page = self.page
        if page and message.get("value") is not None and path_of(message["address"]) == path_of(page.address):
            message.update(address=page.address, step=page.step)

    def is_silent(self, error: Error) -> bool:
        """A choice that came too late is not worth a word. Ask before `refused`."""
        under_way = self._outbox[0] if self._outbox else {}
        is_its_answer = under_way.get("type") == "choose" and error.id == under_way.get("id")
        return is_its_answer and error.code == Code.STALE

    def refused(self, error: Error) -> bool:
        """Whether the message under way should be sent again after a wait."""
        under_way = bool(self._outbox) and error.id == self._outbox[0].get("id", -1)
        if under_way and error.code in RETRIED:
            return True
        is_too_long = self._outbox and error.code == Code.TOO_LONG  # unread, so its id is not known
        self._answered(self._outbox[0].get("id") if is_too_long else error.id, error)
        return False

    def received(self, reply: View | Page | Chat) -> Update | None:
        self._answered(reply.id)
        if isinstance(reply, Chat):
            self._add_news(reply)
            return None if reply.more else Update(self._flush())
        for note in reply.notes:
            self._add_news(note)
        if isinstance(reply, Page):
            self.page = reply
            return Update(self._flush(), page=reply)
        if reply.code is not None and (self.cursor is None or self.cursor["code"] != reply.code):
            self.cursor = {"code": reply.code, "n": 0}
        verdict = self._check_fairness(reply, reply.fairness) if reply.fairness else ""
        is_first = self.view is None and self.page is None
        self.view, self.page = reply, None
        if reply.fairness and reply.fairness.open and not is_first:
            return None  # the game is about to start: nothing to draw yet
        return Update(self._flush(), reply, verdict=verdict)

    def _answered(self, answer_id: int | None, refusal: Error | None = None) -> None:
        if answer_id is not None and self._outbox and self._outbox[0].get("id") == answer_id:
            self._outbox.popleft()
            self._sent, self.refusal = False, refusal
            while refusal and self._outbox and self._outbox[0].get("offset"):  # the rest of a refused file
                self._outbox.popleft()

    def _add_news(self, news: News) -> None:
        # A connection may break in the middle of an update, which then comes again in other frames.
        if not (news.n and any(known.n == news.n for known in self._news)):
            self._news.append(news)

    def _flush(self) -> tuple[News, ...]:
        news, self._news = sorted(self._news, key=lambda item: item.n or float("inf")), []
        if self.cursor is not None:
            self.cursor["n"] = max([self.cursor["n"], *(item.n for item in news)])
        return tuple(news)

    def _check_fairness(self, view: View, fairness: Fairness) -> Verdict:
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
                return "unfair"
            return "unused" if mine and mine not in fairness.entropy else "fair"
        return ""
