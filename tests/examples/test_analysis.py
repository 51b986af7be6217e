"""A plug-in has an analysis board, with no work of its author's."""

from random import Random

import pytest

from tests.support.visitor import visitor


def offered(diagram):
    holders = [*diagram.get("panels", ()), diagram.get("window", {})]
    items = [item["action"] for one in holders for item in one.get("items", ()) if "action" in item]
    taps = diagram.get("taps", {})
    return items + [one for cells in taps.values() for one in cells.values() if one not in taps]


@pytest.mark.parametrize("game", ["othello", "connect-four", "auction"])
def test_it_is_played_on_both_sides_and_the_engine_answers(server, game):
    ada, random = visitor(server, "Ada"), Random(1)
    ada.open(f"/analyse/{game}")
    for _ in range(6):
        ada.wait(lambda page: "Thinking" not in str(page), 60)
        (lines,) = ada.parts("lines")
        assert lines["lines"] or "luck" in lines["note"]
        assert ada.choose("move", random.choice(offered(ada.parts("diagram")[0])))["type"] == "page"
    assert ada.line("f")["type"] == "page" and not ada.parts("moves")[0]["current"]


def test_a_number_is_a_move_where_moves_are_numbers(server):
    ada = visitor(server, "Ada")
    ada.line("/analyse connect-four 4453"), ada.line("2")
    assert [move["text"] for move in ada.parts("moves")[0]["moves"]] == list("44532")
    assert ada.line("#2") and ada.parts("moves")[0]["current"] == 2
