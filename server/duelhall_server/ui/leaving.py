"""Stepping away from a table, and giving its seat up."""

from duelhall_server.table.commands import Leave
from duelhall_server.ui.commands import TableControl, command
from duelhall_server.ui.intents import Go, Intent
from duelhall_server.ui.menu import Menu, Screen
from duelhall_server.ui.needs import NOT_PLAYING, PLAYING, WATCHING
from duelhall_server.ui.pages import page
from duelhall_server.ui.place import HOME
from duelhall_server.ui.session import Session
from duelhall_shared.scene import Control


async def leave(session: Session, leaving: Leave) -> None:
    if session.player.seat is not None:
        await session.player.ask(leaving)
        session.show(more=True)  # how the game ended
    session.hall.seating.look_away(session.player)


@command("home", "step away; keeps your seat", "leaving")
async def step_away(session: Session, _: str) -> Intent:
    if session.screen is not None and session.screen.resumes:
        await session.hall.seating.stay_away(session.player, session.screen.resumes, on_purpose=True)
    await session.hall.seating.step_away(session.player)
    return Go(HOME)


@command("menu", "leave for the main menu", "leaving", NOT_PLAYING)
async def to_main_menu(session: Session, _: str) -> Intent:
    await leave(session, Leave(only_between_games=True))
    return Go(HOME)


@command("quit", "leave; resigns a game", "leaving", aliases=("exit",))
async def quit_duel(session: Session, _: str) -> Intent:
    await leave(session, Leave())
    return Go("/goodbye")


@page("/goodbye")
async def goodbye(session: Session) -> Screen:
    return Screen("Goodbye.", "", Menu(), (), home=True, goodbye=True)


COMMANDS = (step_away, to_main_menu, quit_duel)
CONTROLS = (
    TableControl(Control("/home", "Step away"), PLAYING),
    TableControl(Control("/menu", "Stop watching", main=True), WATCHING),
)
