"""A plug-in's names for its sides, cells and moves, at a real table."""

import pytest

from tests.examples.test_plug_ins import declaring
from tests.support.player import duo
from tests.support.server import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    variables = declaring(tmp_path_factory.mktemp("site"), "notated = tests.support.notated_game:Notated")
    with Server(tmp_path_factory.mktemp("server"), variables=variables) as running:
        yield running


def type_in(player, text):
    return player.ask(type="line", text=text, chat=True)


def test_sides_have_names_and_moves_their_notation(server):
    ada, _ = duo(server, "notated")
    view = type_in(ada, "g1f3")
    assert [(seat["side"], seat["side_name"]) for seat in view["seats"]] == [("X", "White"), ("O", "Black")]
    assert view["played"] == "Ada plays Nf3."


@pytest.mark.parametrize("text", ["Nf6", "Qxh7+", "O-O-O", "e7 e8 r", "1. d4", "exd8=R#", "Nd2", "i9"])
def test_a_wrong_move_is_never_chat_in_turn_or_out_of_it(server, text):
    for player in duo(server, "notated"):
        assert type_in(player, text)["code"] == "InvalidMove"


@pytest.mark.parametrize("text", ["good luck", "e4 is best", "gg", "hi!"])
def test_words_are_chat(server, text):
    ada, _ = duo(server, "notated")
    assert type_in(ada, text)["type"] != "error"
