"""Every part of the protocol is drawn, whether or not a page of today's server has it."""

import re
from typing import get_args

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from duelhall_shared.pages import AnySection, Device, FileBox, Form, Page, SignIn
from duelhall_shared.replies import Article, Chat, Note, Outcome
from tests.client.calls import CHALLENGE, NOW, ROUND
from tests.client.web import gallery
from tests.client.web.browsing import LARGE, MARKUP

FRAMES = gallery.frames(MARKUP)
TABLE = FRAMES["/table"]
STAND_IN = gallery.StandIn(FRAMES)


@pytest.fixture
def show(visit, server):
    def shown(address, **options):
        STAND_IN.heard.clear()
        return visit(server.url + address, STAND_IN.serve, reusable=True, **options), STAND_IN

    return shown


def test_the_gallery_lacks_only_the_parts_that_other_tests_use():
    kinds = {type(part) for frame in FRAMES.values() if isinstance(frame, Page) for part in frame.parts}
    assert set(get_args(AnySection)) - kinds == {Form, Device, FileBox, SignIn}


def test_text_stays_text_and_axe_finds_nothing(show):
    ada, stand_in = show("/table")
    for address, frame in FRAMES.items():
        stand_in.push(frame)
        ada.page.wait_for_url(f"**{address}")
        expect(ada("main")).to_contain_text(MARKUP)
        assert ada("img").count() == 0 and ada.faults() == []


def test_rows_have_local_dates_and_buttons_that_ask_first(show):
    ada, stand_in = show("/lobby", timezone_id="Asia/Tokyo", locale="en-GB")
    expect(ada("time")).to_have_text("15 Nov 2023, 21:00")
    assert ada.page.get_by_text("Quit").count() == ada.page.get_by_text("Type a number").count() == 0
    expect(ada(".row .countdown")).to_have_text("2d 23h")
    ada.tap("Remove", "Cancel", ada("main").get_by_text("Accept"), "Remove", "Remove")
    assert [one["choice"] for one in stand_in.heard if one["type"] == "choose"] == ["Accept", "Remove"]


def test_a_review_is_walked_by_its_chart_and_by_keys(show):
    ada, stand_in = show("/study")
    ada.tap(ada(".plot")).page.keyboard.press("ArrowRight")
    ada.settle()
    assert [(one["choice"], one.get("value")) for one in stand_in.heard[1:]] == [
        ("move", "4"),
        ("After", None),
    ]
    assert ada(".ghost").count() == 2 and ada(".blunder").count() == 1


def test_a_note_is_answered_by_its_buttons_and_a_clock_counts_days(show):
    ada, stand_in = show("/offer")
    expect(ada(".near .clock")).to_have_text("2d 23h")
    assert ada(".arena .board").count() == 0
    ada.tap(ada(".notice").get_by_text("Decline"))
    assert stand_in.heard[-1]["text"] == "/decline"


def test_a_call_is_a_lasting_banner_that_counts_down_and_moves_nothing(show):
    ada, stand_in = show("/table")
    note = Note(text="Round 2 has begun.", call=True, controls=ROUND.controls)
    for _ in ada.each_size():
        stand_in.push(TABLE)
        expect(ada(".call")).to_have_count(0)
        board = ada(".arena").bounding_box()
        stand_in.push(replace(TABLE, calls=(ROUND, CHALLENGE), call_count=4, now=NOW + 0.9, notes=(note,)))
        expect(ada(".call")).to_contain_text(re.compile("Round 2 has begun1:2.Gomoku against Bob"))
        banner = ada(".call").bounding_box()
        assert ada(".arena").bounding_box() == board and banner["y"] + banner["height"] <= board["y"]
    expect(ada("#announcer")).to_have_text(note.text)
    assert ada(".notice, p.event").count() == 0
    ada.tap(ada(".call button"), "+3 more")
    assert (stand_in.heard[-2]["text"], stand_in.heard[-1]["address"]) == ("/next ROUNDTWO", "/agenda")


def test_the_header_leads_to_the_sections_the_agenda_and_back_from_ones_own_page(show):
    ada, stand_in = show("/lobby")
    stand_in.push(replace(FRAMES["/lobby"], address="/t/CODE?as=1", lists_calls=True))
    expect(ada(".call")).to_have_count(0)
    expect(ada(".calls")).to_have_text("3")
    ada.tap(ada(".calls"), ada(".me"), ada(".site-menu"), ada("dialog").get_by_text("Learn"))
    ada.page.set_viewport_size(LARGE)
    ada.tap("Tournaments")
    opened = [one["address"] for one in stand_in.heard[1:]]
    assert opened == ["/agenda", "/me?back=%2Ft%2FCODE%3Fas%3D1", "/learn", "/tournaments"]


def test_a_dialog_goes_with_the_page_that_it_was_opened_on(show):
    ada, stand_in = show("/table")
    stand_in.push(FRAMES["/lobby"])
    ada.tap(ada("main").get_by_text("Remove").first)
    stand_in.push(FRAMES["/lobby"])
    expect(ada("dialog[open]")).to_be_visible()
    ada.page.go_back()
    expect(ada("dialog")).to_have_count(0)
    ada.settle().tap(ada(".site-menu"))
    stand_in.push(FRAMES["/study"])
    expect(ada("dialog")).to_have_count(0)


def test_two_at_one_screen_get_a_curtain_over_the_notes_and_a_named_winner(show):
    ada, stand_in = show("/table")
    shared = replace(TABLE, one_screen=True)
    stand_in.push(replace(shared, notes=(Note(1, "You draw Push."),)))
    expect(ada("body")).to_contain_text("You draw Push.")
    stand_in.push(replace(shared, curtain=True, status="Hand it over.", notes=(Note(2, "The turn ends."),)))
    expect(ada("#status")).to_have_text("Hand it over.")
    assert "You draw" not in ada("body").text_content()
    expect(ada(".events .event")).to_have_text(["The turn ends."])
    stand_in.push(replace(shared, phase="over", result=Outcome("O", "five in a row")))
    expect(ada(".result h2")).to_have_text("Wolfgang Amadeus Mozart wins")


def test_a_seat_holds_a_long_name_a_rating_points_and_a_clock_on_a_phone(show):
    ada, stand_in = show("/table")
    full = {"name": "Wolfgang Amadeus Mozart", "rating": "1520?", "points": 10, "clock_ends": None}
    first, second = (replace(seat, **full) for seat in TABLE.seats)
    seats = (
        replace(first, clock=5400, rating_change=-112),
        replace(second, clock=600, away=True, muted=True),
    )
    stand_in.push(replace(TABLE, seats=seats))
    expect(ada(".near .points")).to_have_text("10")
    spilt = """(seat) => [seat, ...seat.children].filter(
        (one) => one.scrollWidth > one.clientWidth && getComputedStyle(one).overflow === "visible"
    ).length + seat.scrollHeight - seat.clientHeight"""
    assert [seat.evaluate(spilt) for seat in ada(".seat").all()] == [0, 0]


def test_a_table_tells_who_watches_what_is_due_and_who_moved_before_an_exchange(show):
    ada, stand_in = show("/table")
    assert ada(".move bdi").count() == 0
    first, second = TABLE.seats
    seats = (replace(first, name="Ada", side="O"), replace(second, name="Bob", side="X"))
    due = {"deadline": NOW + 7230, "deadline_for": "Bob's first move", "now": NOW}
    stand_in.push(replace(TABLE, seats=seats, awaiting=False, spectators=2, **due))
    expect(ada(".due")).to_have_text("Bob's first move:2h 0m")
    expect(ada(".place")).to_contain_text("2 watching")
    expect(ada(".move span")).to_contain_text(["Bob: 1,1", "Ada: 2,2"])


def test_a_table_as_wide_as_progress_fits_a_phone(show):
    ada, stand_in = show("/table")
    header = ("", "beginner", "amateur", "pro", "hacker", "legend", "next")
    rows = (header, ("TicTacToe 2.0", "12-0-3", "10-2-11", "1-14-9", "0-3-12", "0-25-4", "beginner"))
    stand_in.push(replace(TABLE, notes=(Note(page=Article("Your progress", table=rows)),)))
    assert ada(".reading").evaluate("(box) => box.scrollWidth - box.clientWidth") == 0


def test_chat_shows_at_its_table_and_that_tables_pages_and_nowhere_else(show):
    ada, stand_in = show("/table")
    stand_in.push(Chat("Bob", "psst", 1), FRAMES["/wall"], Chat("Bob", "psst again", 2))
    stand_in.push(replace(FRAMES["/wall"], title="Round 2"))
    expect(ada("h1")).to_have_text("Round 2")
    assert "psst" not in ada("body").text_content()
    stand_in.push(replace(FRAMES["/study"], table=TABLE.code))
    expect(ada(".chat .said")).to_have_count(2)
    stand_in.push(replace(FRAMES["/study"], table="ANOTHER1"))
    expect(ada(".chat .said")).to_have_count(0)
