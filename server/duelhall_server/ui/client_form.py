"""The form in which a client takes what the server builds. Nothing else knows one client from another."""

from datetime import timedelta, timezone

import msgspec
from msgspec import Struct

from duelhall_server.ui.table_view import TableViews
from duelhall_shared.numbered import numbered_view
from duelhall_shared.once import shortened
from duelhall_shared.pages import Page
from duelhall_shared.replies import ONCE, PAGES, TAPS, View
from duelhall_shared.requests import Hello

encode = msgspec.json.Encoder().encode


class ClientForm(Struct, frozen=True):
    pages: bool
    taps: bool
    utc_offset: int  # in seconds
    sent: set[bytes] | None = None  # with the feature "once": the keys of the parts that the client has

    @property
    def features(self) -> tuple[str, ...]:
        return (PAGES,) * self.pages + (TAPS,) * self.taps + (ONCE,) * (self.sent is not None)

    def to_send(self, frame: bytes) -> bytes:
        """Any part that derives from `SentOnce` is left out here, wherever in the frame it stands."""
        return frame if self.sent is None else shortened(frame, self.sent)

    def page_frame(self, page: Page, now: float) -> bytes:
        return encode(
            page if self.pages else numbered_view(page, timezone(timedelta(seconds=self.utc_offset)), now)
        )

    def table_frame(self, views: TableViews, view: View, seat: int | None) -> bytes:
        if self.taps and seat is not None:
            view = views.with_taps(view, seat)
        return encode(views.with_extras(view, seat) if self.pages else view)


def form_for(hello: Hello) -> ClientForm:
    wanted = hello.features
    return ClientForm(PAGES in wanted, TAPS in wanted, hello.utc_offset, set() if ONCE in wanted else None)
