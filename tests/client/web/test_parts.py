"""Every part of the protocol is drawn, whether or not a page of today's server has it."""

from typing import get_args

import pytest
from playwright.sync_api import expect

from duelhall_shared.pages import AnySection, Device, Form, Page
from tests.client.web import gallery
from tests.client.web.browsing import MARKUP

FRAMES = gallery.frames(MARKUP)


@pytest.fixture
def show(visit, server):
    def shown(address, **options):
        heard = []
        return visit(server.url + address, lambda page: gallery.serve(page, FRAMES, heard), **options), heard

    return shown


def test_the_gallery_lacks_only_the_parts_that_other_tests_use():
    kinds = {type(part) for frame in FRAMES.values() if isinstance(frame, Page) for part in frame.parts}
    assert set(get_args(AnySection)) - kinds == {Form, Device}


@pytest.mark.parametrize("address", FRAMES)
def test_text_stays_text_and_axe_finds_nothing(show, address):
    ada, _ = show(address)
    expect(ada("main")).to_contain_text(MARKUP)
    assert ada("main img").count() == 0 and ada.faults() == []


def test_rows_have_local_dates_and_buttons_that_ask_first(show):
    ada, heard = show("/lobby", timezone_id="Asia/Tokyo", locale="en-GB")
    expect(ada("time")).to_have_text("15 Nov 2023, 21:00")
    assert ada.page.get_by_text("Quit").count() == 0
    ada.tap("Remove", "Cancel", "Accept", "Remove", "Remove")
    assert [message["choice"] for message in heard if message["type"] == "choose"] == ["Accept", "Remove"]


def test_a_review_is_walked_by_its_chart_and_by_keys(show):
    ada, heard = show("/study")
    ada.tap(ada(".plot")).page.keyboard.press("ArrowRight")
    ada.settle()
    assert [(one["choice"], one.get("value")) for one in heard[1:]] == [("move", "4"), ("After", None)]
    assert ada(".ghost").count() == 2 and ada(".blunder").count() == 1


def test_a_note_is_answered_by_its_buttons_and_a_clock_counts_days(show):
    ada, heard = show("/curtain")
    expect(ada(".near .clock")).to_have_text("2d 23h")
    assert ada(".arena .board").count() == 0
    ada.tap("Decline")
    assert heard[-1]["text"] == "/decline"
