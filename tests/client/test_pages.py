"""Every kind of part that a page may hold, on the full screen. UPDATE_GOLDENS=1 rewrites the goldens."""

import json
import time
from typing import get_args

import msgspec
import pytest
from msgspec.structs import replace

from duelhall_client.conversation import decode_reply
from duelhall_client.tui import focus
from duelhall_client.tui.canvas import Canvas
from duelhall_client.tui.display import Display, Entry
from duelhall_client.tui.layout import draw_screen
from duelhall_client.wording import clock_text, date_text
from duelhall_shared import pages as p
from duelhall_shared.replies import SeatView
from duelhall_shared.scene import Board, Card, Item, Mark, Meter, Move, Panel, Passage
from tests.client.calls import NOW, ROUND
from tests.client.test_layout import assert_golden

CARD = Card("Cinder Moth", 2, ("5", "3", "A", "1"), "Ember")
MARKS = (Mark("1,1", hinted=True), Mark("3,2", ghost="X", badge="1"), Mark("3,3", ghost="O", badge="2"))
STRIP = Board((".XXO.", "..O..", "....."), "stones", last=("1,4",), marks=MARKS)
SEATS = (SeatView("Ada", "X", 0, points=6, rating="1520?"), SeatView("中文", "O", 0, points=4, program=True))
MOVES = tuple(Move("XO"[n % 2], f"{n % 9 + 1},{n // 9 + 1}", "mistake" * (n == 20)) for n in range(41))


def button(key, label, detail="", **rest):
    return p.Button(label, key, label, detail, **rest)


def rows(title, count):
    def row(n):
        first = button(f"{title[0].lower()}{n}", f"{title} {n}", "Five in a row, 5+3, rated")
        more = (button(f"a{n}", f"Accept {title[0]}{n}"), button(f"d{n}", "Decline")) * (n == 1)
        return p.Row((first, *more), urgent=n == 1, state=("playing", "waiting", "online")[n % 3])

    return p.Rows(tuple(map(row, range(1, count + 1))), title)


TILES = p.Tiles(tuple(p.Tile(button(f"g{n}", f"Game {n}"), STRIP) for n in range(1, 6)), "Play")
MAIN = p.Buttons(tuple(button(str(n), f"Entry {n}", "What it is for.") for n in range(1, 11)))
STANDINGS = p.Grid(("#", "Name", "Points"), (("1", "[bold]中文", "10.5"), ("2", "Ada", "2")), "Standings", 1)
PRESETS = (p.Preset("same", "Same", True), p.Preset("plus", "Plus"))
FIELDS = (
    p.Field("open", "o1", "Open hands", "switch", "on"),
    p.Field("rules", "o2", "Special rules", "some", "same", presets=PRESETS),
    p.Field("clock", "o3", "Clock", "text", "7+1", presets=(p.Preset("5+3", "5+3"),)),
)
HAND = Panel("Ada", "X", (Meter("Energy", 2, 6),), items=(Item("1", card=CARD), Item("2", card=Card())))
RATED = (
    p.RatedLine("1,1", "wins in 3", ("a1", "b2", "c3") * 6, "O"),
    p.RatedLine("1,2", "-0.25", ("b1",), "X"),
)
VARIATIONS = (
    Move("X", "a1"),
    Move("O", "b1", "mistake"),
    Move("O", "b2", number=2, depth=1, starts=True),
    Move("X", "c1", number=3, depth=1),
    Move("X", "c2", number=3, depth=2, starts=True),
    Move("X", "c3", number=3),
)
PAGES = {
    "lobby": p.Page("/", 0, "Welcome.", (rows("Table", 4), TILES, MAIN, rows("Here", 20)), home=True),
    "projector": p.Page("/t", 0, "Club night", (STANDINGS, TILES), subtitle="Round 2 of 5", wide=True),
    "review": p.Page(
        "/r",
        0,
        "Review",
        (
            p.Diagram(replace(STRIP, rows=(*STRIP.rows, *["....."] * 4)), "Four wins", SEATS, (HAND,)),
            p.Text(("Ada misses a win: 3,2 was better.",)),
            p.Chart("at", (0, *((n % 11 - 5) / 5 for n in range(36)), *[None] * 5), 21, "Ada", "Bob"),
            p.Moves("at", MOVES, 21),
            p.Buttons((button("p", "Previous", shortcut="left"), button("n", "Next", shortcut="right"))),
        ),
    ),
    "analysis": p.Page(
        "/a",
        0,
        "Analysis",
        (
            p.Diagram(STRIP),
            p.Lines(
                "move", "O to move, depth 9", RATED, replace(button("g", "Engine"), chosen=True), busy=True
            ),
            p.Moves("at", VARIATIONS, 3),
        ),
    ),
    "lesson": p.Page(
        "/l",
        0,
        "Lesson",
        (
            p.Prose(
                (
                    Passage(
                        "Goal", "Four in a row. " * 7, ("Across", "Down"), STRIP, (Item("Moth", card=CARD),)
                    ),
                )
            ),
            p.Ladder((p.Rung(button("1", "Pro", "Methodical."), "Kates", "won 2, lost 1", True),), "Ladder"),
            p.Form(FIELDS, "Options"),
        ),
    ),
    "album": p.Page(
        "/a",
        0,
        "Album",
        (
            p.Input("q", "Search", "moth"),
            p.Share("Your key", "duel-key-secret", secret=True),
            p.Cards(
                "Cards",
                (
                    p.CardButton(button("1", "Moth", chosen=True), CARD),
                    p.CardButton(button("2", "?"), Card(), "Not won yet"),
                ),
                9,
            ),
            p.Device(),
            p.FileBox("A class list", 1000, (".csv",)),
            p.SignIn(),
        ),
    ),
}


def paint(display, size=(80, 24), as_ascii=False):
    canvas = Canvas(*size, as_ascii, colour=False, focus=display.focus)
    draw_screen(canvas, display)
    return canvas


def test_the_samples_hold_every_kind_of_part():
    assert {type(part) for page in PAGES.values() for part in page.parts} == set(get_args(p.AnySection))


@pytest.mark.parametrize("name", PAGES)
def test_a_page_reads_without_colour(name):
    assert_golden(name, paint(Display(page=PAGES[name])).text())
    assert paint(Display(page=PAGES[name]), as_ascii=True).text().isascii()


@pytest.mark.parametrize("size", [(50, 15), (80, 24), (120, 40), (200, 60)])
@pytest.mark.parametrize("name", PAGES)
def test_tab_brings_every_spot_into_view(name, size):
    display = Display(page=PAGES[name])
    canvas = paint(display, size)
    wanted = {target for target, spot in canvas.spots.items() if not spot.mouse_only and target[0] != "move"}
    for _ in range(len(wanted)):
        focus.tab(canvas, display, 1)
        canvas = paint(display, size)
        box = canvas.spots[display.focus].box
        assert canvas.spot_at(box.right - 1, box.y + box.height - 1) == display.focus
        wanted.remove(display.focus)


def test_a_page_keeps_the_servers_order_and_arrows_reach_its_end():
    display = Display(page=PAGES["lobby"])
    places = [paint(display).text().index(text) for text in ("! Table 1", "Table 4", "Game 1", "Entry 1 ")]
    assert places == sorted(places)
    for _ in range(40):
        focus.move(paint(display), display, "down")
    assert "▸h20 Here 20" in paint(display).text()


def test_a_page_has_the_banner_unless_it_lists_the_calls_with_their_countdowns():
    row = p.Row((button("1", "Round 2"),), urgent=True, deadline=NOW + 150)
    page = p.Page("/agenda", 0, "Agenda", (p.Rows((row,)),), calls=(ROUND,), call_count=1)
    assert ROUND.title in paint(Display(page=page)).text()
    canvas = paint(Display(page=replace(page, lists_calls=True), server_ahead=NOW, now=10))
    assert ROUND.title not in canvas.text() and "2:20" in canvas.text() and canvas.stale_in < 1.1


def test_chat_gives_way_to_what_a_review_says():
    page, log = PAGES["review"], [Entry("chat", "old talk", "O", "<Bob>")] * 3
    assert paint(Display(page=page, log=log)).text().count("old talk") == 3
    long = replace(
        page, parts=(*page.parts[:2], p.Text((*["A remark."] * 15, "The line ends.")), page.parts[-1])
    )
    text = paint(Display(page=long, log=log)).text()
    assert "The line ends." in text and text.count("old talk") == 1


def test_the_tiles_button_heads_them_and_a_folded_form_shows_its_key():
    solo = replace(TILES, title="", button=button("1", "Solo", "Against a bot."))
    parts = (solo, p.Buttons((button("2", "Duo"),)), p.Form(FIELDS, "Options", True, "7+1", key="o"))
    canvas = paint(Display(page=p.Page("/", 0, "Welcome.", parts, home=True)))
    places = [canvas.text().index(text) for text in ("1 Solo", "g1 Game 1", "2 Duo", "o + Options")]
    assert places == sorted(places) and canvas.spots["button", "Solo"].action == solo.button


def test_a_part_from_a_later_server_is_skipped():
    frame = json.loads(msgspec.json.encode(PAGES["projector"]))
    frame["parts"].insert(1, {"kind": "hologram"})
    assert decode_reply(json.dumps(frame)) == PAGES["projector"]
    assert [decode_reply(odd) for odd in ('{"type":"weather"}', '{"parts":[1]}', "[]", "{")] == [None] * 4


def test_dates_are_local_and_long_clocks_count_days(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "EAST-13")
        time.tzset()
        text = date_text(1_700_000_000)  # 22:13 on 14 November, in Greenwich
    time.tzset()
    assert text == "15 Nov 2023"
    assert [clock_text(seconds) for seconds in (59.2, 5 * 3600, 71 * 3600)] == ["1:00", "5h 00m", "2d 23h"]
