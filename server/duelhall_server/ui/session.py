"""One connection as the interface knows it: where its player is, and the frames that show it."""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from itertools import takewhile
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from duelhall_server.games.registry import variant_name
from duelhall_server.hall.calls import SUMMONS
from duelhall_server.hall.faults import Fault
from duelhall_server.hall.feeds import Onlooker
from duelhall_server.hall.hall import Hall
from duelhall_server.hall.live_table import LiveTable
from duelhall_server.hall.player import Player, WhenIdle
from duelhall_server.store import moderation, people
from duelhall_server.table.state import Said, Table
from duelhall_server.ui.client_form import ClientForm, Trailer, encode
from duelhall_server.ui.fault_view import fault_view, stuck_view
from duelhall_server.ui.feature import Features
from duelhall_server.ui.intents import Go
from duelhall_server.ui.menu import Screen
from duelhall_server.ui.place import HOME, ME, Place, Prompt
from duelhall_server.ui.table_view import TableViews, as_notes, news_for
from duelhall_shared.invitations import invitation_link
from duelhall_shared.pages import Page
from duelhall_shared.replies import (
    DISMISSED,
    RESTARTING,
    SIGNED_OUT,
    TAKEN_OVER,
    Call,
    Chat,
    Link,
    Note,
    View,
    Welcome,
)

CALLS_SHOWN = 3
_CLOSE_CODES = {"": TAKEN_OVER, moderation.RECONNECT: RESTARTING, moderation.SIGNED_OUT: SIGNED_OUT}


class Socket(Protocol):
    open: bool

    def send(self, text: bytes | Callable[[], bytes]) -> None: ...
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
    is_local: bool = False  # it comes from the server's own computer, through no relay
    by_ssh: bool = False
    has_ssh_key: bool = False  # then their token lasts only until their next visit


class Session:
    __slots__ = (
        "_form", "_notes", "_page_frame", "_shown", "calls", "features", "hall", "look_again", "origin",
        "place", "player", "put_off", "screen", "socket", "stored", "trail", "upload", "welcomed",
        "when_idle",
    )  # fmt: skip

    def __init__(
        self,
        hall: Hall,
        features: Features,
        player: Player,
        socket: Socket,
        inbox: Inbox,
        origin: Origin,
        form: ClientForm,
    ) -> None:
        self.hall = hall
        self.features = features
        self.player = player
        self.socket = socket
        self.origin = origin
        self._form = form
        self.when_idle: WhenIdle = inbox.when_idle
        self.look_again: Callable[[], None] = inbox.look_again
        self.welcomed = False
        self.place = Place()
        self.stored: tuple[str | None, Place] = (None, self.place)  # the table and place in the store
        self.screen: Screen | None = None  # shown instead of the table, if both are there
        self.calls: tuple[Call, ...] = ()  # as last read, without that of the table in view
        self.put_off: tuple[str, ...] = ()  # the ids of summonses that do not move the player
        self.trail: tuple[str, ...] = ()  # the pages that Back returns to, since Home or a table
        self.upload = b""  # what has arrived of a file
        self._page_frame = b""
        self._notes: tuple[Note, ...] = ()
        self._shown: View | bytes = b""  # the table, or the frame of a page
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

    @property
    def variant(self) -> str | None:
        """Likewise."""
        table = self.player.table
        return variant_name(table.spec.game, table.spec.options) if table else self.game

    @property
    def base(self) -> str:
        """What a link for somebody else starts with."""
        return self.hall.reach.base(self.origin.base)

    @property
    def redrawn(self) -> Go | None:
        """Leads to the same page, if it may show what has just changed."""
        return Go(self.place.page) if self.screen is not None and self.screen.live else None

    @property
    def has_chat(self) -> bool:
        """Whether the page in front is one of the table's own, such as its review."""
        table, screen = self.player.own_table, self.screen
        return bool(table and screen and screen.over_table == table.code and not screen.ref)

    @property
    def summons(self) -> Call | None:
        """The call that moves the player now. None does from a game, an exercise or an end menu."""
        table = self.player.own_table
        is_done = table is None or table.stage in ("closed", "over" if table.spec.binding else "waiting")
        if not is_done or (self.screen is not None and self.screen.goodbye):
            return None
        return next(
            (call for call in self.calls if call.kind in SUMMONS and call.id not in self.put_off), None
        )

    async def avoided(self) -> frozenset[int]:
        """Those who have blocked the player, or are blocked by them: no list shows them."""
        return await self.hall.database.read(people.avoided_by, self.player.person.id)

    def welcome(self, answer_id: int | None) -> None:
        player, wants_more = self.player, self._form.pages
        doors = self.features.entries("home")
        links = (Link(door.label, door.intent.address) for door in doors if isinstance(door.intent, Go))
        welcome = Welcome(
            player.token,
            player.nickname,
            player.last_id,
            answer_id,
            self._form.features,
            commands=self.features.commands.names if wants_more else (),
            sections=(Link("Play", HOME), *(one for one in links if one.address != ME)) if wants_more else (),
            embedded=bool(self.hall.reach.owner_key),
            program=player.person.program,
            account=player.owns_name,
            shared=player.is_shared,
            members_only=self.hall.settings.members_only,
        )
        self.welcomed = True
        self.socket.send(encode(welcome))

    @property
    def is_drawn_once(self) -> bool:
        """Then a page that fills in should wait for what matters most."""
        return not self._form.pages

    def follow(self, onlooker: Onlooker) -> None:
        """The numbered form is drawn once: it would be printed over what its reader is typing."""
        if self._form.pages:
            self.hall.feeds.onlookers[self.player.person.id] = onlooker

    def show_progress(self) -> None:
        """Likewise, for a live page that is still filling in."""
        if self._form.pages:
            self.look_again()

    def set_calls(self, calls: Iterable[Call]) -> None:
        table = self.player.own_table
        elsewhere = tuple(call for call in calls if table is None or call.id != table.code)
        if elsewhere != self.calls and self._form.pages:
            self._shown = b""
        self.calls = elsewhere

    def open_page(self, address: str, screen: Screen) -> None:
        address = screen.address or address
        self.screen, self.place = screen, Place(address, self.place.step)
        if screen.home:
            self.trail = self.put_off = ()
        elif screen.is_returned_to:
            self.trail = (*self._trail_before_page(), address)
        page = Page(
            address=address,
            step=self.place.step,
            title=screen.title,
            parts=screen.parts,
            prompt=screen.prompt,
            subtitle=screen.subtitle,
            table=screen.over_table if self.has_chat else "",
            wide=screen.wide,
            home=screen.home,
            lists_calls=screen.lists_calls,
            goodbye=screen.goodbye,
        )
        self._page_frame = self._form.page_frame(
            screen.dress(page) if screen.dress else page, self.hall.clock.now()
        )

    def close_page(self) -> None:
        self.screen, self._page_frame, self.place = None, b"", Place(step=self.place.step)
        self.trail = self.put_off = ()

    def step_back(self) -> str:
        """The address of the page before this one, if there is any."""
        self.trail = self._trail_before_page()
        return self.trail[-1] if self.trail else ""

    def _trail_before_page(self) -> tuple[str, ...]:
        path = self.place.page.partition("?")[0]
        return tuple(takewhile(lambda address: address.partition("?")[0] != path, self.trail))

    def moved(self, is_stored: bool) -> None:
        self.close_page()
        self.set_calls(self.calls)
        if is_stored and self.player.live is not None:
            self.stored = (self.player.live.code, self.place)

    def dismiss(self, why: str = "") -> None:
        code = _CLOSE_CODES.get(why, DISMISSED)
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

    @property
    def is_author(self) -> bool:
        """The server is their own, so its faults may be shown them. With --reload, any browser of theirs."""
        reach = self.hall.reach
        return self.origin.is_owner or (self.hall.reloads and self.origin.is_local and not reach.is_tunnelled)

    def tell_author(self, text: str) -> None:
        if self.is_author:
            self.tell(text)
            self.show()

    def reason_for(self, fault: Fault) -> str:
        return fault.cause if self.is_author else fault.reason

    def warn(self, fault: Fault) -> None:
        self.tell(self.reason_for(fault))
        self.show()

    def show(self, answer_id: int | None = None, answering: bool = False, more: bool = False) -> None:
        """Sends what is new. Somebody `answering` gets a frame even if nothing is."""
        player = self.player
        live, seat = player.live, player.seat
        if not self.welcomed:
            return
        if self.calls and self.summons:  # they have just become free
            self.look_again()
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
        shown = self._table_view(live, table, seat) if self.screen is None else self._page_frame
        if table.talk.count > player.chat_heard or table.talk.count > player.heard:
            said, chat, player.heard = news_for(table, seat, player.heard, player.chat_heard)
            player.chat_heard = table.talk.count
            self._notes = (*as_notes(said, None if isinstance(shown, bytes) else shown.board), *self._notes)
            if chat:
                answering = answering and all(said.speaker != seat for said in chat)  # one's own chat answers
                follows = more or answering or bool(self._notes) or shown != self._shown
                self._send_chat(table, chat, answer_id, follows)
        now = None
        if clocks := table.round.clocks:  # a late heartbeat sets the time back, which must add to no clock
            now = max(self.hall.clock.now(), clocks.since)
        elif table.round.deadline or table.forfeit_at:
            now = self.hall.clock.now()
        self._send(shown, answer_id, answering, more, now)
        if mine is not None and mine.left:
            player.seat = None

    def _send(
        self, shown: View | bytes, answer_id: int | None, answering: bool, more: bool, now: float | None
    ) -> None:
        """What belongs to the frame alone is added to the view's bytes, which are not made twice."""
        notes, trailer = self._notes, None
        if shown == self._shown and not (answering or notes):
            return
        self._shown, self._notes = shown, ()
        calls = self.calls if self._form.pages else ()
        if calls and now is None:
            now = self.hall.clock.now()
        if notes or more or answer_id is not None or now is not None:
            trailer = Trailer(notes, calls[:CALLS_SHOWN], len(calls), now, more, answer_id)
        self.socket.send(partial(self._frame, self.player.live, shown, trailer))

    def _frame(self, live: LiveTable | None, shown: View | bytes, trailer: Trailer | None) -> bytes:
        try:
            return self._form.to_send(shown, trailer)
        except Exception as error:  # a game has drawn something that JSON cannot hold
            if live is None or live.table is None:
                raise
            self._form.start_afresh()
            fault = self._fault_view(live, live.table, self.player.seat, error)
            return self._form.to_send(fault, trailer and replace(trailer, notes=()))

    def _table_view(self, live: LiveTable, table: Table, seat: int | None) -> View | bytes:
        try:
            return self._draw_table(live, table, seat)
        except Exception as error:
            return self._fault_view(live, table, seat, error)

    def _fault_view(self, live: LiveTable, table: Table, seat: int | None, error: Exception) -> bytes:
        """Every hello leads back to the table, so without a view they could never leave."""
        cause = live.report(error).cause
        return encode(fault_view(table, seat, cause if self.is_author else ""))

    def _draw_table(self, live: LiveTable, table: Table, seat: int | None) -> View:
        views: TableViews | None = live.shared_view
        if views is None or views.table is not table:
            views = live.shared_view = TableViews(self.features, table, views)
        form = self._form
        if seat is None:
            if form.pages not in views.spectators_views:
                views.spectators_views[form.pages] = form.table_view(views, views.view(None), None)
            return views.spectators_views[form.pages]
        prompt = self.place.prompt and self.prompt
        view = views.view(seat, prompt.kind if prompt else None, self.features.entries("table", self))
        if table.stage == "waiting" and not (table.full or table.spec.seeks):
            advice = self.hall.reach.advice(self.origin.base, table.code)
            view = replace(view, invitation=invitation_link(self.base, table.code), lines=advice)
        if live.stuck and not view.awaiting:
            view = stuck_view(view)
        if live.spectators:
            view = replace(view, spectators=live.spectators, host_watches=live.host_watches)
        return form.table_view(views, view, seat)

    def _send_chat(self, table: Table, chat: list[Said], answer_id: int | None, more: bool) -> None:
        for said in chat:
            assert said.speaker is not None
            own_id = answer_id if said.speaker == self.player.seat else None
            is_bot = bool(table.seats[said.speaker].bot)
            follows = more or said is not chat[-1]
            self.socket.send(encode(Chat(said.by, said.text, said.n, is_bot, follows, own_id)))
