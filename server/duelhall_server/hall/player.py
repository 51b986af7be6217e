"""One connected player, and the one table that their connection looks at."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, Literal, Protocol

from msgspec import Struct

from duelhall_server.hall.live_table import Done, LiveTable, Viewer, outcome_of
from duelhall_server.store.devices import hashed
from duelhall_server.table.commands import Chat, FromSeat, Prank, SeatCommand
from duelhall_server.table.decide import Decision
from duelhall_server.table.state import Person, Rematch, Table
from duelhall_shared.errors import Refusal
from duelhall_shared.replies import Note


class Limit(Struct, frozen=True):
    """A feature's own limit. It is counted apart for each `subject`, and for each player or address."""

    what: str
    a_minute: float
    per: Literal["player", "address", "server"] = "player"
    subject: str = ""
    at_once: int = 0  # if more than a minute's


_CoreLimit = Literal[
    "new players", "new tables", "new games", "wrong codes", "hellos", "reconnections", "chat"
]
Limited = _CoreLimit | Limit
WhenIdle = Callable[[Callable[[], Awaitable[None]]], None]  # does work between two messages, or not at all
_LIMITED: dict[type, Limited] = {Chat: "chat", Prank: "chat", Rematch: "new games"}


class Quota(Protocol):
    """What one address, and once it is known one player, may still do."""

    player: int | None

    def check(self, kind: Limited) -> None:
        """Refuses past the limit."""

    def charge(self, kind: Limited, share: float = 1) -> None: ...

    def spend(self, kind: Limited) -> None:
        """Checks, and then charges."""


class Client(Viewer, Protocol):
    """How the hall reaches a player."""

    look_again: Callable[[], None]  # what waits for them may have changed
    when_idle: WhenIdle

    def moved(self, is_stored: bool) -> None:
        """They have just been brought to a table. Taking a new seat has stored that already."""

    def announce(self, text: str) -> None:
        """The host's words to everyone."""

    def tell(self, note: Note | str) -> None:
        """With their next frame."""

    def tell_author(self, text: str) -> None:
        """At once, but only on their own server."""

    def dismiss(self, why: str = "") -> None:
        """Ends the connection. Without a reason, a newer one has taken over."""


class Player:
    __slots__ = (
        "chat_heard", "client", "device", "heard", "is_shared", "last_duo", "last_id", "left_code", "live",
        "message_id", "nickname", "owns_name", "person", "preferences", "quota", "seat", "token",
        "touched_at",
    )  # fmt: skip
    client: Client

    def __init__(self, person: Person, nickname: str, token: str, quota: Quota, last_id: int) -> None:
        self.person = person
        self.nickname = nickname  # as they gave it: `person.name` may add their number
        self.token = token
        self.device = hashed(token)
        self.is_shared = False  # the computer that they use is
        self.owns_name = False
        self.quota = quota
        self.last_id = last_id
        self.message_id: int | None = None  # of the message that is being answered
        self.touched_at = 0.0
        self.preferences: dict[str, Any] = {}  # JSON values, each under its feature's own key
        self.live: LiveTable | None = None
        self.seat: int | None = None  # None for a spectator
        self.last_duo: str | None = None  # where they last sat opposite a person
        self.left_code = ""  # of a table that they have only just looked away from
        self.heard = self.chat_heard = 0  # the last note, and the last chat, that they have been sent

    @property
    def table(self) -> Table | None:
        return self.live.table if self.live else None

    @property
    def own_table(self) -> Table | None:
        """The one that they look at, if they sit there."""
        return None if self.seat is None else self.table

    @property
    def is_playing(self) -> bool:
        return (table := self.own_table) is not None and table.in_game

    @property
    def is_at_end(self) -> bool:
        return (table := self.own_table) is not None and table.stage == "over"

    def submit(self, command: SeatCommand, seq: int | None, done: Done) -> None:
        """To the table where they sit."""
        live, person = self.live, self.person
        assert live is not None
        if (kind := _LIMITED.get(type(command))) is not None:
            try:
                self.quota.check(kind)
            except Refusal as refusal:
                done(refusal)
                return
            done = partial(self._spend, kind, done)
        live.submit(FromSeat(person.id, person.epoch, command, self.message_id, seq), done, self.client)

    async def ask(self, command: SeatCommand, seq: int | None = None) -> Table:
        return (await outcome_of(partial(self.submit, command, seq))).table

    def from_seat(self, command: SeatCommand) -> FromSeat:
        """A command that is only one step of answering a message, and so does not use its id up."""
        return FromSeat(self.person.id, self.person.epoch, command)

    def _spend(self, kind: Limited, done: Done, outcome: Decision | Refusal) -> None:
        if isinstance(outcome, Decision):
            shared = kind == "new games" and not outcome.table.bot  # it takes both to start one
            self.quota.charge(kind, 0.5 if shared else 1)
        done(outcome)
