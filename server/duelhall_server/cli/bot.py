"""`duel bot`."""

import asyncio
import contextlib
import time
from typing import Annotated

from typer import Argument, Option

from duelhall_client.bot.limits import DAYS, FIRST_MOVE_SECONDS, MINUTES, NO_CLOCK, Limits
from duelhall_client.bot.link import BotLink
from duelhall_client.bot.playing import Bot
from duelhall_server.table.spec import ClockOption
from duelhall_server.tools.programs.command import read_command
from duelhall_server.tools.programs.player import ProgramPlayer
from duelhall_server.tools.programs.process import stop_like_ctrl_c
from duelhall_shared.errors import DuelError
from duelhall_shared.invitations import read_invitation
from duelhall_shared.text import fold, printable


def bot(
    command: Annotated[str, Argument(metavar="COMMAND", help='Your program, such as "python bot.py".')],
    name: Annotated[str, Option(help="Its nickname. The same one is the same player next time.")],
    server: Annotated[str | None, Option(envvar="DUEL_SERVER", help="The server's address.")] = None,
    password: Annotated[str | None, Option(help="The server's password, if it has one.")] = None,
    game: Annotated[list[str] | None, Option(help="Accept only this game. May be repeated.")] = None,
    clock: Annotated[
        list[str] | None,
        Option(help="Accept only this clock: 5+3, 3d, none, minutes or days. May be repeated."),
    ] = None,
    join: Annotated[
        list[str] | None, Option(metavar="LINK", help="Enter a tournament, or take a table's free seat.")
    ] = None,
    challenge: Annotated[
        list[str] | None, Option(metavar="TERMS", help='Challenge somebody: "Ada gomoku 5+3 rated".')
    ] = None,
    program_seconds: Annotated[
        float, Option(min=0.001, max=3600, help="Seconds after which a silent program resigns.")
    ] = 10.0,
    first_move_seconds: Annotated[
        float, Option(min=0.001, max=3600, help="Wait for a first move before a game of minutes is off.")
    ] = FIRST_MOVE_SECONDS,
) -> None:
    words = read_command(command.strip().removeprefix("program:"), 'duel bot "python bot.py"')
    invitations = [read_invitation(link) for link in join or ()]
    url = next((base for base, _ in invitations if base), server)
    if not url:
        raise DuelError("name the server with --server URL, or give --join a whole link")
    read_clock = ClockOption("clock", "", NO_CLOCK).parse
    limits = Limits(
        games=frozenset(_listed(game)),
        clocks=frozenset(one if one in (MINUTES, DAYS) else read_clock(one) for one in _listed(clock)),
        first_move_seconds=first_move_seconds,
    )
    link = BotLink(url, name, password, _log)
    player = Bot(link, lambda: ProgramPlayer(words, program_seconds), limits)
    stop_like_ctrl_c()
    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(player.run([code for _, code in invitations], challenge or ()))
    _log("Stopped. Its seats are kept.")


def _listed(values: list[str] | None) -> list[str]:
    return [fold(one) for value in values or () for one in value.split(",") if one.strip()]


def _log(text: str) -> None:
    print(time.strftime("%H:%M:%S"), printable(text), flush=True)
