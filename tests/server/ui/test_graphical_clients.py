"""What the server does for clients that draw pages: buttons, forms, the chat box and invitations."""

import pytest

from tests.server.ui.test_pages import part, reader
from tests.support.player import X_WINS, Player, play


def rich_duo(server, game="classic", **options):
    ada, bob = reader(server), reader(server, name="Bob")
    code = ada.ask(type="new", game=game, options={"first": "me", **options})["code"]
    bob.ask(type="join", code=code)
    ada.wait(phase="playing")
    return ada, bob


def press(player, choice):
    view = player.view
    return player.ask(type="choose", address=view["address"], step=view["seq"], choice=choice)


def labels(player):
    return [control["label"] for control in player.look()["controls"]]


def fields(page):
    return {field["id"]: field for field in part(page, "form")["fields"]}


def test_a_game_starts_in_two_choices_from_the_first_page(server):
    ada = reader(server)
    assert ada.choose("gomoku")["address"] == "/play/gomoku"
    view = ada.choose("beginner")
    assert (view["game"], view["address"]) == ("gomoku", f"/t/{view['code']}")


@pytest.mark.parametrize("text", ["Quit", "3", "666", "n1", "2,2", "resign", "yes"])
def test_the_chat_box_only_chats(server, text):
    ada, bob = rich_duo(server, "gomoku")
    assert ada.ask(type="line", text=text, only_chat=True)["text"] == text
    assert bob.look()["phase"] == "playing" and "moves" not in bob.view and bob.chat == [("Ada", text)]


def test_the_chat_box_takes_commands_and_the_two_cells_but_never_a_key(server):
    ada, bob = rich_duo(server)
    assert ada.ask(type="line", text=f"mine is {ada.token}", only_chat=True)["code"] == "NotAllowed"
    assert ada.ask(type="line", text="49;3", only_chat=True)["prompt"].startswith("Powerful")
    assert ada.ask(type="line", text="99;99", only_chat=True)["prompt"] == "Weak commands"
    press(ada, "/msg")
    assert ada.line("/resign")["phase"] == "over"
    assert "replay" in [choice["id"] for choice in ada.view["choices"]]
    assert bob.look() and bob.chat == []


def test_a_doubled_tap_does_not_answer_the_next_menu(server):
    ada = reader(server)
    ada.ask(type="new", bot="beginner")
    ada.line("/resign")
    press(ada, "difficulty")
    assert press(ada, "difficulty")["code"] == "Stale"
    assert ada.look()["phase"] == "over" and ada.view["seats"][1]["wins"] == 1


def test_buttons_follow_the_state_of_the_table(server):
    ada, bob = rich_duo(server)
    assert {"Abort", "Resign", "Rules", "Mute", "Block", "Report", "Cheat"} <= set(labels(ada))
    play(ada, bob, "1,1", "2,2")
    assert "Abort" not in labels(ada) and "Offer a draw" in labels(ada) and "Cheat" not in labels(bob)
    ada.line("/block")
    assert "Unblock" in labels(ada) and "Mute" not in labels(ada)
    ada.line("/unblock opponent")
    assert "Block" in labels(ada)


def test_a_solo_game_keeps_four_main_buttons(server):
    def main():
        return {control["label"] for control in ada.view["controls"] if control.get("main")}

    ada = reader(server)
    ada.ask(type="new", bot="beginner", options={"first": "me"})
    assert main() == {"Hint", "Abort", "Resign", "Rules"}
    ada.line("1,1")
    ada.wait(turn=3)
    assert main() == {"Hint", "Undo", "Resign", "Rules"} and "Offer a draw" in labels(ada)


def test_the_list_of_moves_survives_a_reload_and_an_exchange_of_sides(server):
    ada, bob = rich_duo(server)
    play(ada, bob, "1,1", "2,2")
    ada.line("49;3"), ada.line("/inverser")
    bob.look(), bob.act("3,3")
    moves = ada.again(server, features=["pages"]).view["moves"]
    assert [(move["side"], move["text"]) for move in moves] == [("X", "1,1"), ("O", "2,2"), ("X", "3,3")]


def test_options_are_remembered_for_each_game_but_not_for_scripts(server):
    ada = reader(server)
    ada.choose("gomoku")
    assert ada.choose("size", "99")["code"] == "BadOption"
    ada.choose("size", " 9 ")
    assert fields(ada.choose("public", "on"))["cheats"]["value"] == "off"
    ada = ada.again(server, features=["pages"], address="/play/gomoku")
    assert fields(ada.view)["size"]["value"] == "9"
    assert fields(ada.ask(type="open", address="/play/party"))["public"]["value"] == "off"
    script = ada.again(server, address="/")
    assert len([script.line(key) for key in ("1", "3", "1")][-1]["rows"]) == 15


def test_an_option_may_have_the_name_of_a_button(server):
    ada = reader(server, address="/play/triad")
    assert fields(ada.choose("rules", "same,plus"))["rules"]["value"] == "same, plus"


def test_change_game_offers_options_and_the_opponent_is_told_them(server):
    ada, bob = rich_duo(server)
    play(ada, bob, *X_WINS)
    assert press(ada, "game")["table"] == bob.view["code"]
    ada.choose("gomoku"), ada.choose("size", "7")
    assert ada.choose("play")["phase"] == "over"
    assert "(size 7)" in bob.look()["status"]
    assert len(press(bob, "game gomoku")["rows"]) == 7


@pytest.mark.parametrize("end", ["", ".", ")", ").", "/"])
def test_an_invitation_is_shown_before_the_seat_is_taken(server, end):
    ada = Player(server)
    code = ada.ask(type="new", game="gomoku", options={"clock": "5+3"})["code"]
    bob = reader(server, name="Bob", address=f"/t/{code}{end}")
    assert bob.view["title"] == "Ada invites you to play"
    assert part(bob.view, "prose")["passages"][0]["points"][0] == "5+3"
    assert ada.look()["phase"] == "waiting"
    assert bob.choose("sit")["phase"] == "playing"


def test_an_invitation_says_when_the_table_is_full_or_gone(server):
    ada, bob = rich_duo(server)
    code = ada.view["code"]
    cy = reader(server, name="Cy", address=f"/t/{code}")
    assert cy.view["title"] == "This table is full"
    assert cy.choose("watch")["address"] == f"/watch/{code}" and "Stop watching" in labels(cy)
    ada.line("quit"), bob.line("quit")
    assert cy.ask(type="open", address=f"/t/{code}")["title"] == "This table is gone"


def test_a_spectator_can_take_a_free_seat(server):
    code = Player(server).ask(type="new")["code"]
    bob = reader(server, name="Bob", address=f"/watch/{code}")
    assert "Take the seat" in labels(bob)
    assert bob.line("/join")["you"] is not None


def test_a_player_is_renamed_and_keeps_their_key(server):
    ada = reader(server, address="/me")
    assert part(ada.view, "share")["text"] == ada.token
    assert ada.choose("nickname", " ")["code"] == "BadName"
    assert ada.choose("nickname", "Grace")["notes"][0]["nickname"] == "Grace"
    assert ada.again(server).frames[0]["name"] == "Grace"
