"""The worked examples of the rules, and the cards' creatures."""

import msgspec
import pytest

from duelhall_server.games.triad.card_list import own_cards
from duelhall_server.games.triad.creatures import creature
from duelhall_server.games.triad.game import GAME
from duelhall_server.games.triad.options import RULES, rule_title
from duelhall_server.kit.options import parse_options

BEATEN = {
    "Taking cards": {"2,3"},
    "Same": {"1,2", "2,3", "3,3"},
    "Plus": {"1,2", "2,3", "3,3"},
    "Fallen Ace": {"2,3"},
    "Ouroboros": {"2,3"},
}


def explained(*rules):
    return {
        passage.heading: passage for passage in GAME.explain(parse_options(GAME.options, {"rules": rules}))
    }


@pytest.mark.parametrize("reverse", [(), ("reverse",)])
def test_each_example_takes_what_its_text_says_also_among_other_rules(reverse):
    passages = explained("same", "plus", "fallen_ace", "ouroboros", "ascension", *reverse)
    assert {title: set(passages[title].board.line) for title in BEATEN} == BEATEN
    assert ("5 takes 8" if reverse else "6 takes 3") in passages["Taking cards"].text


@pytest.mark.parametrize("rule", RULES)
def test_a_rule_is_explained_only_where_it_is_in_force(rule):
    passages = explained(rule)
    assert {rule_title(other) for other in RULES} & set(passages) == {rule_title(rule)}
    passage = passages[rule_title(rule)]
    assert passage.points if rule == "roulette" else passage.board or passage.items


def test_every_card_has_a_small_creature_of_its_own():
    drawings = [creature(card.name, card.kind, card.stars) for card in own_cards()]
    assert len({tuple(shape.path for shape in drawing.shapes) for drawing in drawings}) >= len(drawings) - 2
    assert len(set(drawings)) == len(drawings)
    assert max(len(msgspec.json.encode(drawing)) for drawing in drawings) < 700
