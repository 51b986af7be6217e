"""The form in which a client takes what the server builds. Nothing else knows one client from another."""

from datetime import timedelta, timezone

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from duelhall_server.ui.table_view import TableViews
from duelhall_shared.changes import Changes
from duelhall_shared.numbered import numbered_view
from duelhall_shared.once import shortened
from duelhall_shared.pages import Page
from duelhall_shared.replies import ONCE, PAGES, TAPS, Call, Note, View
from duelhall_shared.requests import Hello
from duelhall_shared.taps import cell_taps, previews_by_action

encode = msgspec.json.Encoder().encode


class Trailer(Struct, omit_defaults=True, gc=False):
    """What belongs to the frame alone."""

    notes: tuple[Note, ...] = ()
    calls: tuple[Call, ...] = ()
    call_count: int = 0
    now: float | None = None
    more: bool = False
    id: int | None = None


class ClientForm(Struct, frozen=True):
    pages: bool
    taps: bool
    utc_offset: int  # in seconds
    # With the feature "once": the keys of the parts that the client has, and what it has of tables.
    sent: set[bytes] | None = None
    changes: Changes | None = None

    @property
    def features(self) -> tuple[str, ...]:
        return (PAGES,) * self.pages + (TAPS,) * self.taps + (ONCE,) * (self.sent is not None)

    def page_frame(self, page: Page, now: float) -> bytes:
        return encode(
            page if self.pages else numbered_view(page, timezone(timedelta(seconds=self.utc_offset)), now)
        )

    def table_view(self, views: TableViews, view: View, seat: int | None) -> View:
        if self.pages:
            view = views.with_extras(view, seat)
        if seat is None or not view.to_move:
            return view
        own_taps = views.own_taps(seat)
        if self.sent is not None:  # it works out the rest from `legal`
            return replace(view, taps={"": own_taps} if own_taps else {}) if self.taps else view
        if view.previews:
            view = replace(view, previews=previews_by_action(view.previews, view.legal, view.rows))
        return replace(view, taps=cell_taps(view.legal, view.items, own_taps)) if self.taps else view

    def start_afresh(self) -> None:
        """After a frame that could not be made."""
        if self.changes:
            self.changes.forget()

    def to_send(self, shown: View | bytes, trailer: Trailer | None) -> bytes:
        """A table's view or a page's frame, with the fields of `trailer`. Whatever it gives must be sent."""
        if isinstance(shown, bytes):
            frame = shown
        elif self.changes:
            frame = self.changes.frame(shown)
            if trailer and trailer.notes and shown.you:
                trailer = replace(trailer, notes=tuple(map(self.changes.recent.in_note, trailer.notes)))
        else:
            frame = _whole_frame(shown)
        if trailer:
            frame = b"%b,%b" % (frame[:-1], encode(trailer)[1:])
        return frame if self.sent is None else shortened(frame, self.sent)


_latest: list[tuple[View | None, bytes]] = [(None, b"")]


def _whole_frame(view: View) -> bytes:
    """Spectators are shown the very same view one after the other, so that is encoded once."""
    if view.you is not None:
        return encode(view)
    latest = _latest[0]
    if latest[0] is not view:
        latest = _latest[0] = view, encode(view)
    return latest[1]


def form_for(hello: Hello) -> ClientForm:
    wanted = hello.features
    form = ClientForm(PAGES in wanted, TAPS in wanted, hello.utc_offset)
    return replace(form, sent=set(), changes=Changes()) if ONCE in wanted else form
