"""The full-screen client, driven by keys and mouse against a real server."""

import pytest

from tests.support.player import Player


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
        await user.presses("down", "enter")
        await user.sees("Which game?")
        await user.clicks("TicTacToe")
        await user.sees("who will you face")
        await user.types("o")
        await user.sees("Clock")
        await user.presses("escape")
        await user.sees("who will you face")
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
