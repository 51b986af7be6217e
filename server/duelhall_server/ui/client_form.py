"""The form in which a client takes what the server builds. Nothing else knows one client from another."""

from datetime import timedelta, timezone

import msgspec
from msgspec import Struct

from duelhall_server.ui.table_view import TableViews
from duelhall_shared.numbered import numbered_view
from duelhall_shared.pages import Page
from duelhall_shared.replies import PAGES, TAPS, View
from duelhall_shared.requests import Hello

encode = msgspec.json.Encoder().encode


class ClientForm(Struct, frozen=True):
    pages: bool
    taps: bool
    utc_offset: int  # in seconds

    @property
    def features(self) -> tuple[str, ...]:
        return (PAGES,) * self.pages + (TAPS,) * self.taps

    def page_frame(self, page: Page, now: float) -> bytes:
        return encode(
            page if self.pages else numbered_view(page, timezone(timedelta(seconds=self.utc_offset)), now)
        )

    def table_frame(self, views: TableViews, view: View, seat: int | None) -> bytes:
        if self.taps and seat is not None:
            view = views.with_taps(view, seat)
        return encode(views.with_extras(view, seat) if self.pages else view)


def form_for(hello: Hello) -> ClientForm:
    return ClientForm(PAGES in hello.features, TAPS in hello.features, hello.utc_offset)
