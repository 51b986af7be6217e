"""The tour of `triad`."""

from random import Random

import msgspec
import pytest

from duelhall_server.games.triad.card_list import list_text, read_deck
from duelhall_server.games.triad.options import RULES
from duelhall_server.games.triad.own_cards import OWN_LIST
from duelhall_server.games.triad.tour import TOUR
from duelhall_server.kit.record import Record
from duelhall_server.tools.verify import verify
from tests.support.local_server import LocalServer
from tests.support.visitor import Visitor

HEADER, *LINES = OWN_LIST.splitlines()
MABEL = "/tour/triad/meet/mabel"


def card_file(lines):
    return "\n".join([HEADER, *lines])


def win(player, undo=False):
    """At random, as the first opponent plays."""
    random = Random(1)
    player.open(MABEL)
    player.line("p")
    while True:
        if undo:
            player.act(player.wait(lambda view: view["awaiting"])["legal"][0])
            player.wait(lambda view: view["awaiting"])
            assert player.line("/undo")["type"] == "view"
        while (view := player.wait(lambda view: view["awaiting"]))["phase"] != "over":
            player.act(random.choice(view["legal"]))
        if view["result"].get("winner") == view["you"]:
            return view
        player.act("replay")


def test_each_opponent_brings_at_most_one_rule_and_all_rules_are_met():
    known = set()
    for opponent in TOUR.opponents:
        assert len(set(opponent.options["rules"]) - known) <= 1
        known |= set(opponent.options["rules"])
    assert known == set(RULES)


@pytest.mark.parametrize("lines", [LINES, LINES[:5], [*LINES[:4], LINES[-1]], LINES[::9], LINES[80:]])
def test_any_list_gives_everybody_a_legal_deck(lines):
    cards = list_text(card_file(lines).encode())
    owned = set(TOUR.starting_cards(cards))
    for opponent in TOUR.opponents:
        own, theirs = TOUR.own_deck(cards, owned, "", opponent), TOUR.deck_of(cards, opponent)
        assert set(own) <= owned
        assert [read_deck(TOUR.deck_text(deck), cards, "standard")[1] for deck in (own, theirs)] == ["", ""]
        owned |= set(theirs)


def test_a_built_deck_counts_only_if_all_of_it_is_owned():
    first, last = TOUR.opponents[0], TOUR.opponents[-1]
    starting, best = TOUR.starting_cards(""), TOUR.deck_of("", last)
    assert set(TOUR.own_deck("", starting, TOUR.deck_text(best), first)) == set(starting)
    assert TOUR.own_deck("", starting + best, TOUR.deck_text(starting), first) == starting
    assert set(TOUR.own_deck("", starting + best, "", first)) == set(best)


def test_a_win_is_one_card_across_a_restart_and_a_change_of_list(tmp_path):
    with LocalServer(tmp_path / "server") as server:
        ada = Visitor(server)
        view = win(ada)
        assert view["choices"][0]["label"] == "Choose a card"
        verify(msgspec.convert(server.record(view["code"]), Record))
        server.restart()
        ada = ada.again(server)
        assert ada.line("/tour") and ada.labels[0] == "Choose your prize from Gran Mabel"
        ada.line("")
        assert ada.line("2") and ada.labels[0] == "Next: Pip"
        ada.open(MABEL)
        assert "Beat Gran Mabel" in ada.line("3")["reason"]
        assert ada.line("/album")["title"].startswith("Album: 6 of ")
    starting, prize = TOUR.starting_cards(""), TOUR.deck_of("", TOUR.opponents[0])[1]
    kept = [line for line in LINES if line.split(",")[0] in (prize, starting[0])]
    (tmp_path / "cards.csv").write_text(card_file(kept + LINES[60:]))
    with LocalServer(tmp_path / "server", cards=tmp_path / "cards.csv") as server:
        ada = ada.again(server)
        ada.line("/album")
        assert "not in today's list: 4 cards" in ada.text
        assert any(button["label"] == prize and button.get("chosen") for button in ada.buttons)


def test_the_road_is_taken_in_order_with_owned_cards_and_no_cheats(server):
    ada = Visitor(server)
    assert "Beat Gran Mabel first" in ada.open("/tour/triad/meet/ninefold")["reason"]
    assert "has no tour" in ada.line("/tour classic")["reason"]
    album = ada.open("/tour/triad/album")["parts"]
    assert [card.get("why") for card in album[1]["cards"]] == ["Missing: Gran Mabel has it"] * 5
    offers = [part for part in ada.open("/tour/triad/deck")["parts"] if part["kind"] == "cards"][-1]
    assert {card["card"]["name"] for card in offers["cards"]} == set(TOUR.starting_cards(""))
    assert ada.line("Sun Eater")["type"] == "error"
    ada.line("5 4 3 2 1")
    ada.open(MABEL)
    code = ada.choose("play")["code"]
    ada.wait(lambda view: view["awaiting"])
    assert ada.line("49;3")["type"] == "error"
    ada.line("/resign")
    own = next(one for one in server.record(code)["players"].values() if one["seat"] == 0)
    assert own["deck"].splitlines() == sorted(TOUR.starting_cards(""), reverse=True)


def test_the_album_shows_each_card_once_and_a_built_deck_leads_back_to_the_opponent(server):
    ada, names = Visitor(server, address="/tour/triad/album"), []
    total = int(ada.view["title"].split()[-2])
    while ada.view["title"].startswith("Album"):
        names += [card["card"]["name"] for part in ada.parts("cards") for card in part["cards"]]
        ada.line("")
    assert len(names) == len(set(names)) == total
    ada.open(MABEL), ada.line("d"), ada.line("1")
    assert ada.line("done")["address"] == MABEL


def test_an_assisted_win_earns_nothing(server):
    ada = Visitor(server)
    assert win(ada, undo=True)["choices"][0]["label"] == "Play again"
    assert ada.line("t") and ada.labels[0] == "Next: Gran Mabel"


def test_a_hint_says_first_that_it_costs_the_card(server):
    player = Visitor(server)
    player.open(MABEL)
    player.choose("play")

    def question():
        return next(one for one in player.look()["controls"] if one["command"] == "/hint").get("confirm")

    player.act(player.wait(lambda view: view["awaiting"])["legal"][0])
    player.wait(lambda view: view["awaiting"])
    assert "cannot win you a card" in question()
    assert "played" not in player.line("/undo")  # the opponent's move before is not told again
    assert question() is None
