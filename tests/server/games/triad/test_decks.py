"""Legal decks, the decks that the server deals, and the cards that it ships."""

from itertools import pairwise
from statistics import mean

import msgspec
import pytest

from duelhall_server.games.triad.card_list import deck_text, own_cards
from duelhall_server.games.triad.cards import to_json
from duelhall_server.games.triad.decks import fault
from duelhall_server.kit.levels import LEVELS
from duelhall_server.kit.sides import BySide
from tests.server.games.triad.positions import card, start

BUILT = deck_text(own_cards()[:5])


def with_stars(stars):
    return [card("1234", f"Card {index}", int(count)) for index, count in enumerate(stars, 1)]


@pytest.mark.parametrize(
    ("stars", "deck_rule", "problem"),
    [
        ("33335", "standard", ""),
        ("11111", "standard", ""),
        ("3333", "standard", "it has 4 cards and needs 5"),
        ("33344", "standard", "only one card may have more than three stars, and Card 4 and Card 5 do"),
        ("33345", "ffxiv", ""),
        ("33344", "ffxiv", ""),
        ("33355", "ffxiv", "only one card may have five stars, and Card 4 and Card 5 do"),
        ("33444", "ffxiv", "only two cards may have more than three stars, and Card 3, Card 4 and Card 5 do"),
    ],
)
def test_deck_rules(stars, deck_rule, problem):
    assert fault(with_stars(stars), deck_rule) == problem


def test_our_cards_get_stronger_with_their_stars():
    cards = own_cards()
    assert len(cards) >= 100
    assert max(len(one.name) for one in cards) <= 16
    sums = [[sum(one.values) for one in cards if one.stars == stars] for stars in range(1, 6)]
    assert all(max(weaker) < min(stronger) for weaker, stronger in pairwise(sums))


def test_a_random_deck_is_four_of_three_stars_and_one_of_five():
    for seed in range(20):
        cards = start(seed=seed).state.cards
        for deck in (cards[:5], cards[5:]):
            assert sorted(one.stars for one in deck) == [3, 3, 3, 3, 5]
            assert len(set(deck)) == 5


@pytest.mark.parametrize("stars", ["11111", "112344", "11115", "222255", "3333344455"])
@pytest.mark.parametrize("deck_rule", ["standard", "ffxiv"])
def test_any_list_that_holds_a_deck_gives_legal_ones(stars, deck_rule):
    listed = with_stars(stars)
    table = {"cards": msgspec.json.encode(to_json(listed)).decode(), "deck_rule": deck_rule}
    assert fault(start(**table).state.cards[:5], deck_rule) == ""
    for level in LEVELS:
        state = start(**table, decks=BySide(deck_text(listed[:5]), ""), bots=BySide(None, level)).state
        assert state.cards[:5] == tuple(listed[:5])
        assert fault(state.cards[5:], deck_rule) == ""


def test_a_saved_deck_that_does_not_fit_the_table_gives_way_to_a_random_one():
    two_rare = deck_text([*own_cards()[:3], *(next(c for c in own_cards() if c.stars == n) for n in (4, 5))])
    assert start(deck_rule="ffxiv", decks=BySide(two_rare, "")).tells[0].text == "You play your own deck."
    for saved, reason in (
        (two_rare, "only one card may"),
        ("Dodo\n" + BUILT, '"Dodo" is not in this card list'),
    ):
        step = start(decks=BySide(saved, ""))
        assert step.state.cards == start().state.cards
        assert reason in step.tells[0].text


@pytest.mark.parametrize(("rules", "better"), [("", 1), ("reverse", -1)])
def test_against_a_built_deck_a_higher_bot_brings_a_stronger_one(rules, better):
    def power(level):
        deals = [start(rules, seed, decks=BySide(BUILT, ""), bots=BySide(None, level)) for seed in range(20)]
        return better * mean(sum(one.values) for step in deals for one in step.state.cards[5:])

    assert all(weaker < stronger for weaker, stronger in pairwise(map(power, LEVELS)))


def test_against_a_random_deck_a_bot_has_a_random_one():
    assert start(bots=BySide(None, "legend")).state == start().state
