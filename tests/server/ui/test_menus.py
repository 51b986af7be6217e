"""The menus and prompts at a table, and what errors tell somebody who types."""

import pytest

from tests.support.player import X_WINS, play
from tests.support.visitor import visiting_duo, visitor


def test_help_lists_what_is_usable_now(server):
    ada, bob = visiting_duo(server)
    assert "/resign" in ada.page("/help") and "/review" not in ada.page("/help")
    assert "in a row" in ada.page("/RULES")
    play(ada, bob, *X_WINS)
    assert "/resign" not in ada.page("/help") and "/review" in ada.page("/help")


def test_a_bot_accepts_a_draw_only_where_it_cannot_expect_to_win(server):
    ada = visitor(server, "Ada")
    ada.ask(type="new", bot="legend", options={"first": "me"})
    ada.line("/draw")
    assert ada.wait(phase="over")["result"]["reason"] == "agreement"
    ada.line("replay")
    for turn, line in ((1, "/pass"), (3, "/pass"), (5, "/draw")):
        ada.wait(turn=turn)
        ada.line(line)
    ada.hear("declines the draw")


def test_the_end_menus_first_three_keys(server):
    ada = visitor(server, "Ada")
    ada.ask(type="new", bot="beginner")
    for key, bots_wins in (("1", 1), ("1", 2), ("2", 0)):
        ada.line("/resign")
        view = ada.line(key)
        assert (view["phase"], view["seats"][1]["wins"]) == ("playing", bots_wins)
    ada.line("/resign")
    assert ada.line("3")["goodbye"]


@pytest.mark.parametrize("before", [(), ("99;99",), ("49;3",), ("/msg",), ("2",)])
def test_quit_works_at_every_prompt_and_resigns(server, before):
    ada, bob = visiting_duo(server)
    for line in before:
        assert ada.line(line)["type"] == "view"
    assert ada.line("QUIT")["goodbye"]
    view = bob.wait(phase="over")
    assert (view["result"], view["legal"]) == ({"winner": "O", "reason": "resignation"}, ["menu", "quit"])
    bob.hear(f"{ada.name} has left the table.")


def test_a_wrong_column_starts_again_from_the_row(server):
    ada, bob = visiting_duo(server)
    play(ada, bob, "2,3")
    bob.line("2")
    assert "2,3 is taken by X" in bob.line("3")["reason"]
    bob.line("1")
    assert bob.line("1")["rows"] == ["O..", "..X", "..."]


def test_an_open_prompt_survives_a_reconnection_and_an_answered_one_does_not(server):
    ada, bob = visiting_duo(server)
    ada.line("/msg")
    ada = ada.again(server)
    assert ada.view["prompt"] == "Your message" and ada.line("2,2")["type"] == "chat"
    assert ada.again(server).line("2,2")["rows"][1] == ".X."
    assert bob.look() and bob.chat == [(ada.name, "2,2")]


@pytest.mark.parametrize("text", ["8", "3,3"])
def test_a_late_move_or_a_wrong_key_after_the_game_is_no_message(server, text):
    ada, bob = visiting_duo(server)
    play(ada, bob, *X_WINS)
    assert "is not in this menu" in ada.ask(type="line", text=text, chat=True)["reason"]
    ada.ask(type="line", text="gg", chat=True)
    assert bob.look() and bob.chat == [(ada.name, "gg")]


def test_errors_are_short_and_name_the_limit_that_counts(server):
    ada = visitor(server, "Ada", address="/play/gomoku")
    assert ada.line("77")["reason"].endswith("Type the key before an entry, or /help.")
    assert ada.line("x" * 4000)["reason"] == "The limit for a message is 500 characters, and this has 4000."


def test_an_identity_is_carried_by_its_key_and_outlasts_a_new_nickname(server):
    ada = visitor(server, "Zoé", address="/me")
    assert ada.token in ada.page("/identity") and ada.parts("share")[0]["text"] == ada.token
    assert ada.choose("nickname", "x" * 25)["code"] == "BadName"
    assert ada.choose("nickname", "Grace")["notes"][0]["nickname"] == "Grace"
    ada.name = None
    assert ada.again(server).frames[0]["name"] == "Grace"
