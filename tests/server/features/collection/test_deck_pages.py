"""The deck builder and the named decks, over a socket."""

import json

import pytest

from duelhall_server.features.collection.named_decks import MOST_DECKS, NamedDecks
from tests.support.visitor import Visitor


def builder(server):
    return Visitor(server, address="/deck/triad")


def parts(page, kind):
    return [part for part in page["parts"] if part["kind"] == kind]


def deck(page):
    return [each["card"]["name"] for each in parts(page, "cards")[0]["cards"]]


def grid(page):
    return {each["card"]["name"]: each for each in parts(page, "cards")[1]["cards"]}


def tap(ada, name):
    return ada.choose(grid(ada.view)[name]["button"]["id"])


def in_use(page):
    return {
        row["buttons"][0]["label"]: row["buttons"][0].get("chosen", False)
        for row in parts(page, "rows")[0]["rows"]
    }


def test_a_tap_adds_a_card_and_another_takes_it_out(server):
    ada = builder(server)
    assert (parts(ada.view, "cards")[0]["slots"], len(grid(ada.view))) == (5, 12)
    tap(ada, "Attic Bat")
    assert deck(tap(ada, "Barn Mouse")) == ["Attic Bat", "Barn Mouse"]
    assert grid(ada.view)["Attic Bat"]["button"]["chosen"]
    assert deck(tap(ada, "Attic Bat")) == ["Barn Mouse"]
    assert deck(ada.choose(parts(ada.view, "cards")[0]["cards"][0]["button"]["id"])) == []


def test_the_search_and_the_filters_combine_and_outlast_a_tap(server):
    ada = builder(server)
    first = set(grid(ada.view))
    assert not first & set(grid(ada.choose("n")))
    types = parts(ada.choose("stars", "5"), "form")[0]["fields"][1]["presets"]
    ada.choose("type", next(preset["value"] for preset in types if preset["label"] == "Tide"))
    assert set(grid(ada.view)) == {"Mother Monsoon", "The Ninth Wave", "Trench Empress"}
    assert set(grid(ada.choose("search", "TH"))) == {"Mother Monsoon", "The Ninth Wave"}
    page = tap(ada, "Mother Monsoon")
    assert parts(page, "input")[0]["value"] == "TH"
    assert "more than three stars" in grid(page)["The Ninth Wave"]["why"]
    assert tap(ada, "The Ninth Wave")["code"] == "NotAllowed"
    assert grid(ada.choose("search", "zebra")) == {}
    assert ada.choose("stars", "9")["code"] == "NotUnderstood"
    assert ada.choose("search", "z" * 61)["code"] == "TooLong"


def test_named_decks_are_kept_and_only_the_one_in_use_reaches_a_record(server):
    ada = builder(server)
    ada.line("1 2 3 4 5")
    ada.choose("decks")
    ada.choose("name", "Secret  plan")
    assert deck(ada.choose("new")) == []
    second = deck(ada.line("6 7 8 9 10"))
    ada = ada.again(server)
    assert in_use(ada.open("/deck/triad/all")) == {"Secret plan": False, "Deck 1": True}
    assert deck(ada.choose("use-1"))[0] == "Acorn Squire"
    ada.choose("decks")
    assert deck(ada.choose("use-2")) == second
    code = ada.ask(type="new", game="triad", bot="beginner", options={"first": "me"})["code"]
    ada.line("/resign")
    record = server.record(code)
    assert record["players"]["X"]["deck"].splitlines() == second
    assert "Acorn Squire" not in json.dumps(record["players"]) and "Secret plan" not in json.dumps(record)


def test_named_decks_can_be_typed(server):
    ada = Visitor(server)
    for line in ("/deck", "1 2", "decks", "new Fast", "3", "Decks"):
        ada.line(line)
    assert list(in_use(ada.view)) == ["Deck 1", "Fast"]
    for line, code in (
        ("rename deck 1", "NotAllowed"),
        ("use slow", "NotUnderstood"),
        ("new " + "x" * 25, "TooLong"),
    ):
        assert ada.line(line)["code"] == code
    ada.line("delete FAST")
    assert deck(ada.line("b")) == ["Acorn Squire", "Attic Bat"]


@pytest.mark.parametrize("word", ["Done", "d", "b", "back"])
def test_a_deck_is_kept_and_its_page_leads_back_to_the_game(server, word):
    ada = Visitor(server, address="/play/triad")
    ada.line("/deck")
    built = set(deck(ada.line("1 2 3 4 5")))
    assert ada.line(word)["address"] == "/play/triad"
    view = ada.again(server).ask(type="new", game="triad", bot="beginner", options={"first": "me"})
    assert len(built) == 5 and {item["card"]["name"] for item in view["panels"][0]["items"]} == built


def test_the_number_of_decks_is_bounded(server):
    ada = builder(server)
    for _ in range(MOST_DECKS):
        ada.choose("decks")
        answer = ada.choose("new")
    assert answer["code"] == "NotAllowed" and len(in_use(ada.look())) == MOST_DECKS


@pytest.mark.parametrize(("text", "name"), [("old", "A"), ("new", "B")])
def test_a_change_of_deck_that_was_cut_short_loses_nothing(text, name):
    decks = {"A": "old", "B": "new"}
    assert NamedDecks(decks, in_use="").holding(text) == NamedDecks(decks, name)
