"""What the server does for clients that draw a table: buttons, the chat box and invitations."""

import pytest

from tests.support.player import play
from tests.support.visitor import visiting_duo, visitor


def controls(player):
    return [control["label"] for control in player.look()["controls"]]


@pytest.mark.parametrize("text", ["Quit", "3", "666", "n1", "2,2", "resign", "yes"])
def test_the_chat_box_only_chats(server, text):
    ada, bob = visiting_duo(server, "gomoku")
    assert ada.ask(type="line", text=text, only_chat=True)["text"] == text
    assert bob.look()["phase"] == "playing" and "moves" not in bob.view and bob.chat == [(ada.name, text)]


def test_the_chat_box_takes_commands_and_the_two_cells_but_never_a_key(server):
    ada, bob = visiting_duo(server)
    assert ada.ask(type="line", text=f"mine is {ada.token}", only_chat=True)["code"] == "NotAllowed"
    assert ada.ask(type="line", text="49;3", only_chat=True)["prompt"].startswith("Powerful")
    assert ada.ask(type="line", text="99;99", only_chat=True)["prompt"] == "Weak commands"
    ada.press("/msg")
    assert ada.line("/resign")["phase"] == "over" and "Replay" in ada.labels
    assert bob.look() and bob.chat == []


def test_a_doubled_tap_does_not_answer_the_next_menu(server):
    ada = visitor(server, "Ada")
    ada.ask(type="new", bot="beginner")
    view = ada.line("/resign")
    tap = {"type": "choose", "address": view["address"], "step": view["seq"], "choice": "difficulty"}
    assert [ada.ask(**tap).get("code") for _ in range(2)] == [view["code"], "Stale"]
    assert ada.look()["phase"] == "over" and ada.view["seats"][1]["wins"] == 1


def test_buttons_follow_the_state_of_the_table(server):
    ada, bob = visiting_duo(server)
    assert {"Abort", "Resign", "Rules", "Mute", "Block", "Report", "Cheat"} <= set(controls(ada))
    play(ada, bob, "1,1", "2,2")
    assert "Abort" not in controls(ada) and "Offer a draw" in controls(ada) and "Cheat" not in controls(bob)
    ada.line("/block")
    assert "Unblock" in controls(ada) and "Mute" not in controls(ada)
    ada.line("/unblock opponent")
    assert "Block" in controls(ada)


def test_a_solo_game_keeps_four_main_buttons(server):
    def main():
        return {control["label"] for control in ada.view["controls"] if control.get("main")}

    ada = visitor(server, "Ada")
    ada.ask(type="new", bot="beginner", options={"first": "me"})
    assert main() == {"Hint", "Abort", "Resign", "Rules"}
    ada.line("1,1")
    ada.wait(turn=3)
    assert main() == {"Hint", "Undo", "Resign", "Rules"} and "Offer a draw" in controls(ada)


def test_the_list_of_moves_survives_a_reload_and_an_exchange_of_sides(server):
    ada, bob = visiting_duo(server)
    play(ada, bob, "1,1", "2,2")
    ada.line("49;3"), ada.line("/inverser")
    bob.look(), bob.act("3,3")
    moves = ada.again(server).view["moves"]
    assert [(move["side"], move["text"]) for move in moves] == [("X", "1,1"), ("O", "2,2"), ("X", "3,3")]


@pytest.mark.parametrize("end", ["", ".", ")", ").", "/"])
def test_an_invitation_is_shown_before_the_seat_is_taken(server, end):
    ada = visitor(server, "Ada")
    code = ada.ask(type="new", game="gomoku", options={"clock": "5+3"})["code"]
    bob = visitor(server, "Bob", address=f"/t/{code}{end}")
    assert bob.view["title"] == f"{ada.name} invites you to play"
    assert bob.parts("prose")[0]["passages"][0]["points"][0] == "5+3"
    assert ada.look()["phase"] == "waiting"
    assert bob.press("sit")["phase"] == "playing"


def test_an_invitation_says_when_the_table_is_full_or_gone(server):
    ada, bob = visiting_duo(server)
    code = ada.view["code"]
    cy = visitor(server, "Cy", address=f"/t/{code}")
    assert cy.view["title"] == "This table is full"
    assert cy.press("watch")["address"] == f"/watch/{code}" and "Stop watching" in controls(cy)
    ada.line("quit"), bob.line("quit")
    assert cy.open(f"/t/{code}")["title"] == "This table is gone"


def test_a_spectator_can_take_a_free_seat(server):
    code = visitor(server, "Ada").ask(type="new")["code"]
    bob = visitor(server, "Bob", address=f"/watch/{code}")
    assert "Take the seat" in controls(bob)
    assert bob.line("/join")["you"] is not None
