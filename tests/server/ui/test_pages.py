"""Pages as a client that knows them gets them."""

import json
import sqlite3
from contextlib import closing

import msgspec
import pytest

from duelhall_shared.numbered import numbered_view
from duelhall_shared.pages import Page
from tests.support.player import X_WINS, Player, duo, play
from tests.support.routes import ROUTES


def reader(server, **hello):
    return Player(server, features=["pages", "of the future"], **hello)


def part(page, kind):
    return next(part for part in page["parts"] if part["kind"] == kind)


def keys(view):
    return [(choice["key"], choice["label"]) for choice in view.get("choices", ())]


def links(value):
    if isinstance(value, dict):
        yield from [value["address"]] if value.get("address") else ()
        value = list(value.values())
    for inner in value if isinstance(value, list) else ():
        yield from links(inner)


def test_choices_lead_from_home_to_a_game(server):
    ada = reader(server)
    assert ada.frames[0]["features"] == ["pages"] and ada.view["address"] == "/"
    assert len(part(ada.choose("solo"), "tiles")["tiles"][2]["picture"]["rows"]) == 7
    assert part(ada.choose("gomoku"), "ladder")["rungs"][1]["character"] == "Yacine"
    assert ada.choose("size", "40")["code"] == "BadOption"
    assert part(ada.choose("size", "9"), "form")["fields"][0]["value"] == "9"
    assert ada.view["address"] == "/play/gomoku"
    assert len(ada.choose("beginner")["rows"]) == 9


@pytest.mark.parametrize("choice", ["1", "n"])
def test_a_repeated_choice_is_stale_and_never_answers_the_next_page(server, choice):
    ada = reader(server)
    page = ada.ask(type="open", address="/deck/triad")
    again = {"type": "choose", "address": page["address"], "step": page["step"], "choice": choice}
    after = ada.ask(**again)
    assert ada.ask(**again)["code"] == "Stale"
    assert ada.receive() | {"id": 0} == after | {"id": 0}


def test_every_page_is_reached_by_links_and_a_client_without_pages_gets_its_numbered_form(local_server):
    ada, bob = duo(local_server)
    play(ada, bob, *X_WINS)
    code = ada.view["code"]
    seen, pending, pages = set(), ["/", f"/resume/{code}", "/goodbye", f"/review/{code}/1"], {}
    pending += ["/agenda", "/seeks", "/challenges", "/t/AAAAAAAA", "/change"]  # the last from the table
    ada = ada.again(local_server, features=["pages"])
    while pending:
        address = pending.pop()
        if address.partition("?")[0] not in seen:
            seen.add(address.partition("?")[0])
            page = pages[address] = ada.ask(type="open", address=address)
            assert page["type"] == "page", address
            pending = sorted([*pending, *links(page["parts"])], key=lambda link: link.startswith("/change"))
            pending = [link for link in pending if link != f"/t/{code}"]
    unseen = [path for path, route in ROUTES.items() if not any(map(route.pattern.fullmatch, seen))]
    elsewhere = (
        "/admin",
        "/advisor/",
        "/analysis/{link}",
        "/analyses",
        "/devices",
        "/logout",
        "/hosting",
        "/position/games",
        "/solution",
        "/tournaments/{code}/",
        "/review/{link}/line",
    )
    assert [path for path in unseen if not path.startswith(elsewhere)] == []
    plain = ada.again(local_server)
    for address, page in pages.items():
        if address.startswith("/review"):  # it fills in, but the next page may take its game from it
            plain.ask(type="open", address=address)
        elif not address.startswith("/change"):  # at the table
            derived = json.loads(msgspec.json.encode(numbered_view(msgspec.convert(page, Page))))
            shown = plain.ask(type="open", address=address)
            assert keys(shown) == keys(derived), address
            assert len(shown.get("choices", ())) <= 22, address
    assert {frame["type"] for frame in plain.frames} <= {"welcome", "view", "chat"}


def test_a_newcomers_home_is_short_however_busy_the_server(server):
    duo(server, public=True)
    Player(server).ask(type="new", options={"public": True})
    choices = Player(server).view["choices"]
    assert [choice["key"] for choice in choices] == [*"1234567q"]
    assert [choice["label"] for choice in choices[:3]] == ["Solo", "Duo", "Puzzle of the day"]


def test_any_form_can_be_filled_in_by_typing(server):
    ada = Player(server)
    for line in ("1", "5", "o"):
        ada.line(line)
    assert ada.view["title"] == "Options" and ada.line("1")["title"] == "Special rules: none"
    for rule in ("same", "plus"):
        assert ada.line(rule)["title"].lower().endswith(rule)
    assert ada.line("")["title"] == "Options"
    assert ada.line("Clock = 5+3")["title"] == "Options" and ada.line("clock=soon")["code"] == "BadOption"
    summary = next(choice["detail"] for choice in ada.line("b")["choices"] if choice["key"] == "o")
    assert summary == "Special rules: Same, Plus, Clock: 5+3"


def test_going_back_to_a_table_that_one_has_left_leads_home(server):
    ada, _ = duo(server)
    code = ada.line("/resign")["code"]
    ada.line("/menu")
    assert ada.again(server, features=["pages"]).ask(type="open", address=f"/t/{code}")["address"] == "/"


@pytest.mark.parametrize(
    ("address", "code"),
    [
        ("/nowhere", "NotUnderstood"),
        ("/history?skip=-1", "NotUnderstood"),
        ("/play/chess", "UnknownGame"),
        ("/play/gomoku?set=size%3D99", "BadOption"),
        ("/new/solo?set=%1B%5B2J", "NotUnderstood"),
        ("/deck/triad?browsing=%7B", "NotUnderstood"),
        ("/review/AAAAAAAA/1", "UnknownCode"),
        ("/review/0123456789abcdef", "UnknownCode"),
        ("/play/gomoku?field=nothing", "BadOption"),
        ("/play/gomoku?form=o&form=o", "NotUnderstood"),
        ("/watch/AAAAAAAA", "UnknownCode"),
        ("/" + "x" * 3000, "TooLong"),
    ],
)
def test_a_bad_address_names_its_cause_and_leaves_the_player_at_the_table(server, address, code):
    ada, _ = duo(server)
    assert ada.ask(type="open", address=address)["code"] == code
    assert ada.look()["phase"] == "playing"


def test_an_address_steps_away_and_comes_back(server):
    ada, bob = duo(server)
    ada, code = ada.again(server, features=["pages"]), bob.view["code"]
    assert part(ada.ask(type="open", address="/"), "rows")["rows"][0]["urgent"]
    assert ada.again(server, features=["pages"], address="/history").view["address"] == "/history"
    assert ada.again(server, features=["pages"], address=f"/t/{code}").view["you"] == "X"


def test_browsing_and_half_a_cell_write_no_row_of_the_log(local_server):
    def stored(query):
        with closing(sqlite3.connect(local_server.db)) as db:
            return db.execute(query).fetchall()

    ada, _ = duo(local_server)
    cy = reader(local_server, name="Cy")
    rows, place = (
        stored("SELECT * FROM events"),
        stored("SELECT place, last_id FROM players WHERE name = 'Cy'"),
    )
    for line in ("2", "", "99;99", "b", "49;3", "b", "/msg", "", "/stats", "/help"):
        assert ada.line(line)["type"] == "view"
    for address in ("/history", "/new/solo", "/watch"):
        cy.ask(type="open", address=address)
    assert stored("SELECT * FROM events") == rows
    assert stored("SELECT place, last_id FROM players WHERE name = 'Cy'") == place


def test_a_view_says_what_each_cell_does(server):
    ada = Player(server, features=["taps"])
    view = ada.ask(type="new", game="triad", bot="beginner", options={"first": "me"})
    assert "" not in view["taps"] and view["taps"]["2@"]["3,1"] == "2@3,1"
    assert sorted(a for cells in view["taps"].values() for a in cells.values()) == sorted(view["legal"])
    assert "taps" not in ada.again(server).view


def test_chat_works_during_a_review(server):
    ada, bob = duo(server)
    play(ada, bob, *X_WINS)
    ada.line("/review")
    assert ada.line("/msg look at move 2")["type"] == "chat" and ada.look()["title"].startswith("Review")
    bob.look()
    assert bob.chat == [("Ada", "look at move 2")]


def test_a_game_of_gomoku_is_saved_in_other_formats_too(server):
    ada, bob = duo(server, "gomoku")
    play(ada, bob, "8,8", "8,9")
    ada.line("/resign")
    file = ada.line("/save SGF")["notes"][0]["file"]
    assert file["name"].endswith(".sgf") and ";B[hh];W[ih]" in file["text"].replace("\n", "")
    assert ada.line("/save doc")["code"] == "BadOption"
