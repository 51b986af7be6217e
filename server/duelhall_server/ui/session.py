"""One connection as the interface knows it: where its player is, and the frames that show it."""

from collections.abc import Awaitable, Callable
from datetime import timedelta, timezone
from typing import Protocol

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from duelhall_server.hall.hall import Hall
from duelhall_server.hall.live_table import LiveTable
from duelhall_server.hall.player import Player, WhenIdle
from duelhall_server.store.moderation import RECONNECT
from duelhall_server.table.state import Said, Table
from duelhall_server.ui.absent_guest import with_offer_to_bring_back
from duelhall_server.ui.menu import Screen
from duelhall_server.ui.place import Place, Prompt
from duelhall_server.ui.table_view import TableViews, news_for
from duelhall_server.ui.venue import Hosting
from duelhall_shared.numbered import numbered_view
from duelhall_shared.pages import Page
from duelhall_shared.replies import DISMISSED, PAGES, RESTARTING, TAKEN_OVER, TAPS, Chat, Note, TournamentView
from duelhall_shared.taps import taps_of

encode = msgspec.json.Encoder().encode


class Socket(Protocol):
    open: bool

    def send(self, text: bytes) -> None: ...
    def close(self, code: int, reason: str) -> None: ...


class Inbox(Protocol):
    def when_idle(self, work: Callable[[], Awaitable[None]]) -> None:
        """Does `work` between two of the player's messages, or not at all."""

    def look_again(self) -> None:
        """Has the router refresh the session, as soon as no message is under way."""


class Origin(Struct, frozen=True):
    """What a connection said of itself."""

    base: str  # the address by which it came
    is_owner: bool
    features: tuple[str, ...]
    is_local: bool = False  # it comes from the server's own computer, through no relay
    by_ssh: bool = False
    utc_offset: int = 0  # in seconds


class _Trailer(Struct, omit_defaults=True, gc=False):
    notes: tuple[Note, ...] = ()
    now: float | None = None
    more: bool = False
    id: int | None = None


class Session:
    __slots__ = (
        "_notes", "_page_frame", "_shown", "awaited", "challenges", "draws_pages", "hall", "hosting",
        "look_again", "origin", "place", "player", "screen", "socket", "stored", "welcomed",
        "when_idle",
    )  # fmt: skip

    def __init__(
        self, hall: Hall, hosting: Hosting, player: Player, socket: Socket, inbox: Inbox, origin: Origin
    ) -> None:
        self.hall = hall
        self.hosting = hosting
        self.player = player
        self.socket = socket
        self.origin = origin
        self.draws_pages = PAGES in origin.features
        self.when_idle: WhenIdle = inbox.when_idle
        self.look_again: Callable[[], None] = inbox.look_again
        self.welcomed = False
        self.place = Place()
        self.stored: tuple[str | None, Place] = (None, self.place)  # the table and place in the store
        self.screen: Screen | None = None  # shown instead of the table, if both are there
        self.awaited: tuple[str, ...] = ()  # other tables that the player knows to be waiting for them
        self.challenges: tuple[str, ...] = ()  # the open ones that they have been told of
        self._page_frame = b""
        self._notes: tuple[Note, ...] = ()
        self._shown = 0
        player.client = self

    @property
    def prompt(self) -> Prompt | None:
        prompt, table = self.place.prompt, self.player.table
        return (
            prompt
            if prompt and table and self.player.seat is not None and prompt.still_applies(table)
            else None
        )

    @property
    def game(self) -> str | None:
        """The one that the player has before them."""
        table = self.player.table
        return table.spec.game if table else self.screen.game if self.screen else None

    def open_page(self, address: str, screen: Screen) -> None:
        self.screen, self.place = screen, Place(address, self.place.step)
        live = self.player.live
        page = Page(
            address=address,
            step=self.place.step,
            title=screen.title,
            parts=screen.parts,
            prompt=screen.prompt,
            subtitle=screen.subtitle,
            table=live.code if live and self.player.seat is not None else "",
            wide=screen.wide,
            tournament=TournamentView(screen.tournament) if screen.tournament else None,
            home=screen.home,
            goodbye=screen.goodbye,
        )
        zone = timezone(timedelta(seconds=self.origin.utc_offset))
        self._page_frame = encode(page if self.draws_pages else numbered_view(page, zone))

    def close_page(self) -> None:
        self.screen, self._page_frame, self.place = None, b"", Place(step=self.place.step)

    def moved(self, is_stored: bool) -> None:
        self.close_page()
        if is_stored and self.player.live is not None:
            self.stored = (self.player.live.code, self.place)

    def dismiss(self, why: str = "") -> None:
        code = TAKEN_OVER if not why else RESTARTING if why == RECONNECT else DISMISSED
        self.socket.close(code, why or "You have connected from somewhere else.")

    def table_vanished(self) -> None:
        self.socket.close(RESTARTING, "The table is gone.")
        self.hall.seating.look_away(self.player)

    def tell(self, note: Note | str) -> None:
        """For this player alone, with the next frame. It is not stored."""
        self._notes += (Note(text=note) if isinstance(note, str) else note,)

    def announce(self, text: str) -> None:
        self.tell(Note(text=f"From the host: {text}", urgent=True))
        self.show()

    def show(self, answer_id: int | None = None, answering: bool = False, more: bool = False) -> None:
        """Sends what is new. Somebody `answering` gets a frame even if nothing is."""
        player = self.player
        live, seat = player.live, player.seat
        if not self.welcomed:
            return
        if live is None or (table := live.table) is None:
            if self.screen is not None:
                self._send(self._page_frame, answer_id, answering, more, None)
            return
        if seat is not None and table.spec.one_screen:
            seat = player.seat = table.holder
        mine = None if seat is None else table.seats[seat]
        if mine is not None and mine.person is not player.person:
            if mine.person is None or mine.person.id != player.person.id:  # the seat was given back
                mine = seat = player.seat = None
            elif mine.person.epoch > player.person.epoch:
                self.dismiss()
                return
        if self.screen is not None and mine is not None and table.in_game:
            self.close_page()
        frame = self._table_frame(live, table, seat) if self.screen is None else self._page_frame
        if table.talk.count > player.chat_heard:
            said, chat = news_for(table, seat, player.heard, player.chat_heard)
            player.heard = player.chat_heard = table.talk.count
            self._notes = (*[Note(note.n, note.text, note.cue) for note in said], *self._notes)
            if chat:
                answering = answering and all(said.speaker != seat for said in chat)  # one's own chat answers
                follows = more or answering or bool(self._notes) or hash(frame) != self._shown
                self._send_chat(table, chat, answer_id, follows)
        now = None
        if clocks := table.round.clocks:  # a late heartbeat sets the time back, which must add to no clock
            now = max(self.hall.clock.now(), clocks.since)
        elif table.round.deadline or table.forfeit_at:
            now = self.hall.clock.now()
        self._send(frame, answer_id, answering, more, now)
        if mine is not None and mine.left:
            player.seat = None

    def _send(
        self, frame: bytes, answer_id: int | None, answering: bool, more: bool, now: float | None
    ) -> None:
        """What belongs to the frame alone is added to the view's bytes, which are not made twice."""
        shown, notes = hash(frame), self._notes
        if shown == self._shown and not (answering or notes):
            return
        self._shown, self._notes = shown, ()
        if notes or more or answer_id is not None or now is not None:
            frame = b"%b,%b" % (frame[:-1], encode(_Trailer(notes, now, more, answer_id))[1:])
        self.socket.send(frame)

    def _table_frame(self, live: LiveTable, table: Table, seat: int | None) -> bytes:
        views: TableViews | None = live.shared_view
        if views is None:
            views = live.shared_view = TableViews(table)
        rich = self.draws_pages
        if seat is None:
            if rich not in views.spectator_frames:
                views.spectator_frames[rich] = encode(views.view(None, rich=rich))
            return views.spectator_frames[rich]
        prompt = self.place.prompt and self.prompt
        asked, origin = prompt.kind if prompt else None, self.origin
        if table.stage == "waiting":
            return encode(views.view(seat, asked, self.hosting.venue(origin.base, origin.is_owner), rich))
        view = views.view(seat, asked, rich=rich)
        if origin.is_owner:
            view = with_offer_to_bring_back(view, self.hall, table, seat, rich)
        if TAPS in origin.features and view.to_move:
            view = replace(view, taps=taps_of(view))
        return encode(view)

    def _send_chat(self, table: Table, chat: list[Said], answer_id: int | None, more: bool) -> None:
        for said in chat:
            assert said.speaker is not None
            own_id = answer_id if said.speaker == self.player.seat else None
            is_bot = bool(table.seats[said.speaker].bot)
            follows = more or said is not chat[-1]
            self.socket.send(encode(Chat(said.by, said.text, said.n, is_bot, follows, own_id)))
