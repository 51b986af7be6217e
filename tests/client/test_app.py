"""The full-screen client, driven by keys and mouse against a real server."""

import re
from functools import partial

import pytest
from textual import events

from duelhall_client.storage import Storage
from duelhall_shared.replies import TOKEN_PREFIX
from tests.client.user import full_screen
from tests.support.player import Player
from tests.support.proxy import Proxy
from tests.support.visitor import visitor


@pytest.fixture
def start(server, tmp_path, monkeypatch):
    monkeypatch.setenv("DUEL_HOME", str(tmp_path))
    monkeypatch.setattr("duelhall_client.tui.director.BEAT_SECONDS", 0)
    return partial(full_screen, server)


def invite(server, game="classic"):
    host = Player(server, "[/oops] Bob")
    return host, host.ask(type="new", game=game, options={"first": "opponent"})["code"]


@pytest.mark.parametrize("no_colour", [False, True])
async def test_the_menus_by_keys_and_mouse(start, no_colour, monkeypatch):
    if no_colour:
        monkeypatch.setenv("NO_COLOR", "1")
    async with start(colour=not no_colour) as user:
        await user.sees("Your nickname")
        await user.types("x" * 30)
        await user.sees("at most 24")
        await user.types("Ada")
        await user.sees("Welcome, Ada")
        for _ in range(4):  # past the games' tiles, if they come first
            if not re.search("▸ *1 Solo", user.screen):
                await user.presses("down")
        await user.presses("enter")
        await user.sees("Which game?")
        await user.clicks("TicTacToe")
        await user.sees("Whom will you play")
        await user.types("o")
        await user.sees("Clock")
        await user.presses("escape")
        await user.sees("Whom will you play")
        await user.types("legend")
        await user.sees("<The GOAT>")


async def test_a_game_by_arrows_mouse_and_typing(start, server):
    bob, code = invite(server)
    async with start("Ada", mode="join", code=code) as user:
        await user.sees("Your turn")
        await user.presses("up", "left", "enter")
        await user.sees("Bob is to move")
        bob.look()
        bob.line("/msg [/oops] <b>")
        bob.act("2,2")
        await user.sees("Your turn")
        await user.sees("[/oops] <b>")
        await user.clicks(("cell", "2,2"))
        await user.sees("2,2 is taken by O")
        await user.clicks(("cell", "1,2"))
        await user.sees("Bob is to move")
        bob.look()
        bob.act("3,3")
        await user.sees("Your turn")
        await user.types("c1")
        await user.sees("Ada wins")


async def test_any_key_ends_an_animation_and_is_not_lost_and_motion_can_be_off(start, server):
    bob, code = invite(server)
    async with start("Ada", mode="join", code=code) as user:
        await user.sees("Your turn")
        bob.line("/msg rickrollhim")
        await user.sees("rickrolled!")
        await user.sends("2")
        assert user.app.shown.playing is None and user.shown.line.text == "2"
        await user.presses("escape")
        await user.types("/motion")
        await user.types("/resign")
        await user.sees("Replay")
        await user.types("replay")
        bob.wait(phase="over")
        bob.act("replay")
        await user.sees("game 2")
        bob.line("/msg rickrollhim")
        await user.until(lambda: sum("rickrolled" in entry.text for entry in user.shown.log) == 2)
        assert user.app.shown.playing is None


async def test_a_card_marks_its_targets_and_one_that_cannot_be_played_says_why(start, server):
    bob, code = invite(server, "tactics")
    async with start("Ada", mode="join", code=code) as user:
        await user.sees("Your turn")
        item = next(n for n, item in enumerate(user.app.shown.view.panels[0].items) if item.why)
        await user.clicks(("item", f"0.{item}"))
        await user.sees(user.app.shown.view.panels[0].items[item].why)
    bob, code = invite(server, "triad")
    async with start("Cy", mode="join", code=code) as user:
        await user.sees("Your turn")
        await user.presses("right", "enter")
        await user.sees("+3,3+")
        await user.presses("down", "enter")
        await user.sees("Bob is to move")
        assert bob.look()["rows"] == ["...", "...", ".X."]


async def test_lines_typed_ahead_stay_apart_and_words_are_chat(start, server):
    bob, code = invite(server)
    async with start("Ada", mode="join", code=code) as user:
        await user.sees("Your turn")
        await user.types("/msg a", "/msg b", "good luck", "9,9")
        await user.sees("! ")
        await user.settles()
        assert bob.look()["rows"] == ["..."] * 3
        assert [text for _, text in bob.chat] == ["a", "b", "good luck"]
        await user.sends("/m")
        await user.presses("up")
        assert user.shown.line.text == "/msg b"
        await user.presses("escape")
        await user.sends("/resi\t")
        assert user.shown.line.text == "/resign "


async def test_the_released_keys_work_when_typed_ahead_of_the_first_screen(start):
    async with start() as user:
        await user.sees("Your nickname")
        await user.types("Ada", "1", "", "5")
        await user.sees("<The GOAT>")


async def test_a_paste_keeps_the_link_on_its_second_line_and_a_long_message_comes_back(start, server):
    bob, code = invite(server)
    async with start("Ada") as user:
        await user.sees("Welcome")
        await user.sends(f"\x1b[200~Come and play!\r\n{server.url}/t/{code}.\r\n\x1b[201~\r")
        await user.sees("Your turn")
        await user.sends(f"\x1b[200~one\ntwo\x1b[201~\r\x1b[200~{'long ' * 500}\x1b[201~\r")
        await user.sees("The limit")
        bob.look()
        assert bob.chat == [("Ada", "one two")] and user.shown.line.text == "long " * 500


async def test_an_old_error_gives_way_to_the_status_and_the_player_is_called_back(start, server):
    async with start("Ada", mode="duo", game="classic", options={"first": "opponent"}) as user:
        await user.sees("Send this invitation")
        await user.types("sleep")
        await user.sees("counting sheep")
        bob = Player(server, "Bob")
        bob.ask(type="join", code=user.shown.view.code)
        await user.sees("Bob is to move")
        assert {"bell", "\x1b]2;(!) Bob is here - Duel\a", "\x1b]9;Duel: Bob is here\a"} <= set(user.written)
        await user.types("2,2")
        await user.sees("! It is not your turn")
        user.app.app_focus = False
        bob.look()
        bob.act("1,1")
        await user.sees("Your turn, Ada")
        bob.line("/msg psst")
        await user.sees("psst")
        assert {"\x1b]9;Duel: Bob has moved\a", "\x1b]9;Duel: Bob has written\a"} <= set(user.written)
        await user.presses("left")
        assert user.written[-1] == "\x1b]2;Your turn - Duel\a"


async def test_quit_asks_before_it_resigns(start, server):
    bob, code = invite(server)
    async with start("Ada", mode="join", code=code) as user:
        await user.sees("Your turn")
        await user.types("Quit")
        await user.sees("resign this game?")
        await user.presses("enter", "enter")
        await user.settles()
        assert (
            "resign this" not in user.screen and bob.look()["rows"] == ["..."] * 3 and not bob.view["result"]
        )
        await user.types("quit", "y")
        await user.until(lambda: user.app.return_value == "")
    assert bob.look()["result"]


async def test_a_doubled_click_does_not_answer_the_next_page(start, monkeypatch):
    monkeypatch.setattr("duelhall_client.tui.keys.REPEAT_SECONDS", 600)
    async with start("Ada") as user:
        await user.sees("Solo")
        x, y = user.finds("Solo")
        await user.clicks("Solo")
        await user.sees("Which game?")
        assert user.app.picture.canvas.spot_at(x, y)
        await user.clicks_at(x, y)
        await user.settles()
        assert "Which game?" in user.screen


@pytest.mark.parametrize(
    ("moments", "address"),
    [
        ((0, 0.001), "/play/classic"),  # typed ahead
        ((0, 0.3), "/play/classic"),  # a quick hand
        ((0, 0.1), "/new/solo"),  # doubled
        ((0, 0.5, 0.53, 0.531, 0.56), "/new/solo"),  # held
    ],
)
async def test_only_an_enter_that_is_meant_answers_the_next_page(start, moments, address):
    async with start("Ada") as user:
        await user.sees("Solo")
        await user.presses_enter_at(*moments)
        await user.until(lambda: user.app._keys.second_enter.due is None)
        await user.settles()
        assert user.shown.page.address == address


async def test_a_typed_plus_unfolds_the_options_and_a_pages_error_stays_behind(start):
    async with start("Ada") as user:
        await user.clicks("g1 ")
        await user.sees("+ Options")
        await user.types("+")
        await user.sees("Who starts")
        await user.types("77")
        await user.sees("is not in this menu")
        user.app.session.type_line("i")
        await user.sees("Send this invitation")
        assert not any("77" in entry.text for entry in user.shown.log) and not user.shown.refusal


async def test_quit_leaves_a_game_at_one_screen(start):
    async with start("Ada") as user:
        await user.types("g1", "t", "Bob")
        await user.sees("Your turn")
        await user.types("/quit", "y")
        await user.until(lambda: user.app.return_value == "")


async def test_a_form_is_filled_in_by_mouse_and_keys(start):
    async with start("Ada", size=(80, 60)) as user:
        await user.clicks("g3 ")
        await user.clicks("+ Options")
        await user.clicks("( ) My opponent")
        await user.sees("(•) My opponent")
        user.shown.focus = ("field", "clock")
        await user.types("7+1")
        await user.sees("[7+1_]")
        await user.types("i")
        await user.sees("Send this invitation")
        assert "7+1" in user.screen


async def test_the_deck_is_searched_while_typing_and_built_by_clicks(start):
    async with start("Ada") as user:
        await user.types("/deck")
        await user.sees("120 cards")
        user.shown.focus = next(spot for spot in user.app.picture.canvas.spots if spot[0] == "input")
        await user.sends("tower o")
        await user.until(lambda: "Tower Owl" in user.screen and "Acorn" not in user.screen)
        await user.clicks("Tower Owl")
        await user.until(lambda: user.screen.count("Tower Owl") >= 2 and user.screen.count("empty") == 4)


async def test_arrows_step_through_a_review_while_the_chat_goes_on(start, server):
    bob, code = invite(server)
    async with start("Ada", mode="join", code=code, size=(80, 30)) as user:
        await user.sees("Your turn")
        for mine, his in (("1,1", "2,1"), ("1,2", "2,2"), ("1,3", None)):
            await user.types(mine)
            await user.settles()
            if his:
                bob.look()
                bob.act(his)
                await user.sees("Your turn")
        await user.types("/review")
        await user.until(lambda: ("move", "1") in user.app.picture.canvas.spots)
        await user.clicks(("move", "1"))
        await user.sees("▶1 X")
        await user.presses("right", "right", "right", "left")
        await user.settles()
        bob.line("/msg again?")
        await user.sees("again?")
        assert "▶3 X" in user.screen


async def test_a_rename_is_kept_and_another_player_can_take_over(start, tmp_path):
    async with start("Ada") as user:
        await user.types("7")
        await user.sees("Nickname")
        assert TOKEN_PREFIX not in user.screen
        await user.clicks("Copy")
        assert user.app.clipboard == user.app.session.welcome.token
        user.shown.focus = next(spot for spot in user.app.picture.canvas.spots if spot[0] == "input")
        await user.types("Grace")
        await user.sees("DUEL  Grace")
        await user.presses("end")
        await user.clicks("Another player")
        await user.types("Cy")
        await user.sees("Welcome, Cy")
        await user.types("7")
        await user.sees("Nickname")
        await user.presses("end")
        await user.clicks("Play as Grace")
        await user.sees("Welcome, Grace")
        assert user.app.session.players() == ["Cy", "Grace"]


async def test_without_storage_no_file_is_touched(start, server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    _, code = invite(server)
    async with start("Ada", storage=Storage(), mode="join", code=code) as user:
        await user.sees("Your turn")
        await user.types("/sound", "/resign", "/save")
        await user.until(lambda: any("cannot be saved" in entry.text for entry in user.shown.log))
    assert list(tmp_path.iterdir()) == []


async def test_a_move_into_silence_is_pending_and_the_player_hears_what_became_of_it(
    start, server, monkeypatch
):
    monkeypatch.setattr("duelhall_client.connecting.AFTER_A_MESSAGE", (0.1, 0.5))
    bob = Player(server, "Bob")
    code = bob.ask(type="new", options={"first": "opponent", "clock": "5+3"})["code"]
    with Proxy(server) as proxy:
        async with full_screen(proxy, "Ada", mode="join", code=code) as user:
            await user.sees("Your turn")
            troubles, show_link = [], user.app.show_link
            user.app.show_link = lambda trouble: (troubles.append(trouble), show_link(trouble))
            proxy.silence()
            await user.app.on_event(events.Key("enter", None))
            assert "Sending…" in user.screen and user.screen.count("~") == 2
            await user.sees("Bob is to move")
            assert "The connection is lost: reconnecting. Your clock may be running." in troubles
            assert '"2,2" has now reached the server.' in [entry.text for entry in user.shown.log]


async def test_a_challenge_rings_and_is_accepted_at_home_with_its_terms_in_sight(start, server):
    async with start("Challenged One") as user:
        await user.sees("Welcome")
        visitor(server, "Bob").line("/challenge Challenged One gomoku 5+3 rated")
        await user.sees("Gomoku, 5+3, rated")
        assert "bell" in user.written
        await user.clicks("Accept")
        await user.sees("turn 1")


async def test_at_a_table_a_call_is_a_banner_with_its_countdown_and_answers(start, server):
    (_, code), cy = invite(server), visitor(server, "Cy")
    async with start("Called One", mode="join", code=code) as user:
        await user.sees("Your turn")
        cy.line("/challenge Called One gomoku 3d")
        await user.sees("/decline")
        assert re.search(r"Cy \w+ challenges you.* \dd \d+h  /accept", user.screen.split("\n")[0])
        await user.clicks("/decline")
        await user.sees(code)
        cy.hear("has declined")
