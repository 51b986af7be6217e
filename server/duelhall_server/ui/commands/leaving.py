"""Giving a seat up."""

from duelhall_server.hall.kinds import is_seeking
from duelhall_server.table.commands import Leave
from duelhall_server.ui.command_table import add_control, command
from duelhall_server.ui.intents import Go, Intent
from duelhall_server.ui.menu import Menu, Screen
from duelhall_server.ui.needs import NOT_PLAYING, WATCHING, seated
from duelhall_server.ui.page_table import page
from duelhall_server.ui.place import HOME
from duelhall_server.ui.session import Session
from duelhall_server.ui.wish import Wish, next_step
from duelhall_shared.scene import Control

SEEKING = seated(lambda table, seat: is_seeking(table), "is for while you wait for a quick match")


async def _leave(session: Session, leaving: Leave) -> None:
    if session.player.seat is not None:
        await session.player.ask(leaving)
        session.show(more=True)  # how the game ended
    session.hall.seating.look_away(session.player)


@command("menu", "leave for the main menu", "leaving", NOT_PLAYING)
async def to_main_menu(session: Session, _: str) -> Intent:
    await _leave(session, Leave(only_between_games=True))
    return Go(HOME)


add_control(Control("/menu", "Stop watching", main=True), WATCHING)


@command("bot", "", "leaving", SEEKING)
async def play_a_bot_instead(session: Session, _: str) -> Intent:
    assert session.player.table is not None
    game = session.player.table.spec.game
    await _leave(session, Leave(only_waiting=True))
    return next_step(Wish("solo", game))


@command("quit", "leave; resigns a game", "leaving", aliases=("exit",))
async def quit_duel(session: Session, _: str) -> Intent:
    await _leave(session, Leave())
    return Go("/goodbye")


@page("/goodbye")
async def goodbye(session: Session) -> Screen:
    return Screen("Goodbye.", "", Menu(), (), home=True, goodbye=True)
