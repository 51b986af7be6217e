"""Building a deck, line by line."""

import pytest

from duelhall_server.games.triad import browsing
from duelhall_server.games.triad.game import GAME
from duelhall_server.kit.sides import BySide
from duelhall_server.kit.workshop import DeckDraft
from duelhall_shared.errors import Refusal
from tests.server.games.triad.positions import start

CARDS = GAME.read_cards(
    """name,stars,top,right,bottom,left,type
    Ant,1,1,2,3,4,Bug
    Bee,2,1,2,3,4,Bug
    Crêpe Cat,3,1,2,3,4,
    Dog,3,1,2,3,4,
    Next Door Eel,3,1,2,3,4,
    Fox,4,1,2,3,4,
    Giant Ant,5,A,2,3,4,Bug
    Hydra,5,1,2,3,4,
    """.encode()
)


def after(*lines, deck="", **options):
    draft = DeckDraft(CARDS, options, deck)
    for line in lines:
        draft = GAME.workshop.answer(draft, line)
    return draft


@pytest.fixture(autouse=True)
def _small_pages(monkeypatch):
    monkeypatch.setattr(browsing, "CARDS_A_PAGE", 5)


def listed(*lines):
    return [offer.line for offer in GAME.workshop.gallery(after(*lines)).offers]


@pytest.mark.parametrize(
    ("lines", "numbers"),
    [
        ([], "12345"),
        (["next"], "678"),
        (["N", "next"], "12345"),
        (["previous"], "678"),
        (["page 2"], "678"),
        (["bug"], "127"),
        (["CREPE"], "3"),
        (["search ant"], "17"),
        (["5*"], "78"),
        (["★★★"], "345"),
        (["bug 5 stars"], "7"),
        (["bug", "all"], "12345"),
    ],
)
def test_browsing_and_searching(lines, numbers):
    assert listed(*lines) == list(numbers)


def test_a_deck_is_built_found_again_and_played():
    saved = after("1", "crepe cat", "add hyd", "2, 4", "remove 1", "next door eel").deck
    gallery = GAME.workshop.gallery(after(deck=saved))
    expected = ["Crêpe Cat", "Hydra", "Bee", "Dog", "Next Door Eel"]
    assert [offer.card.name for offer in gallery.deck] == expected
    assert "saved" in gallery.status
    assert [card.name for card in start(cards=CARDS, decks=BySide("", saved)).state.cards[5:]] == expected
    assert after("random", deck=saved).deck == ""


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        (["1", "ant"], "a deck may hold Ant only once"),
        (["6", "7"], "only one card may have more than three stars, and Fox and Giant Ant do"),
        (["1 2 3 4 5", "6"], "already has 5 cards"),
        (["9"], "There is no card 9"),
        (["zebra"], 'No card matches "zebra"'),
        (["add bug"], "matches 3 cards"),
        (["remove 1"], "no cards to remove"),
        (["1", "remove 2"], "Say which card"),
        (["a " * 300], "at most 60 characters"),
        (["add " + "a " * 31], "at most 60 characters"),
        (["search " + "\ufdfa" * 4], "at most 60 characters"),
        (["page 3"], "pages go from 1 to 2"),
    ],
)
def test_refusals_say_why(lines, reason):
    with pytest.raises(Refusal, match=reason):
        after(*lines)


def test_a_long_search_that_was_stored_is_forgotten():
    draft = DeckDraft(CARDS, {}, browsing='{"search": "%s"}' % ("a " * 8000))
    assert GAME.workshop.gallery(draft) == GAME.workshop.gallery(after())


def test_the_tables_deck_rule_applies():
    assert after("6 7", deck_rule="ffxiv").deck == "Fox\nGiant Ant"
    with pytest.raises(Refusal, match="only one card may have five stars"):
        after("7 8", deck_rule="ffxiv")


def test_browsing_keeps_a_deck_from_another_list():
    draft = after("next", "bug", deck="Dodo\nAnt")
    assert draft.deck == "Dodo\nAnt"
    assert '"Dodo" is not in this card list' in GAME.workshop.gallery(draft).status
