"""Commands about the other player: talking, not listening, blocking and reporting."""

from duelhall_server.table.chat import check_message
from duelhall_server.table.commands import Mute
from duelhall_server.table.state import Table
from duelhall_server.ui.command_table import Command, Use, add_commands, add_control, command
from duelhall_server.ui.intents import Ask, Intent
from duelhall_server.ui.needs import SEATED, Need, seated
from duelhall_server.ui.person_names import find_person, person_name
from duelhall_server.ui.session import Session
from duelhall_server.ui.table_input import read_message
from duelhall_shared.scene import Control
from duelhall_shared.text import counted, fold

# Away from a table they are about the last person whom the player sat with.
HAS_MET = Need(
    lambda table, seat: table is None or not table.bot or seat is None, "needs a person opposite you"
)


def _message(use: Use) -> Intent:
    return read_message(use.argument) if use.argument else Ask("message")


def _switch_mute(use: Use) -> Intent:
    assert use.table is not None and use.seat is not None
    return Mute(not use.table.seats[use.seat].muting)


add_commands(
    Command("msg", "send a message", "people", _message, SEATED, ("say", "chat")),
    Command("mute", "hide their messages", "people", _switch_mute, SEATED),
    Command("unmute", "", "people", Mute(False), SEATED),
)


@command("report", "report your opponent", "people", HAS_MET)
async def report(session: Session, reason: str) -> None:
    check_message(reason, session.hall.world.longest_message)
    reported = await session.hall.conduct.report(session.player, reason)
    session.tell(f"Reported {reported.name} to the host, with the recent chat. Block them to keep them away.")


@command("block", "never meet them again", "people", HAS_MET)
async def block(session: Session, named: str) -> None:
    conduct, player = session.hall.conduct, session.player
    if fold(named) in ("", "opponent"):
        name = (await conduct.block(player)).name
    else:
        other = await find_person(session, named)
        await conduct.block_player(player, other.id)
        name = person_name(other)
    session.tell(f"Blocked {name}: you will not hear from them or meet them, unless you unblock them.")


@command("unblock", "", "people")
async def unblock(session: Session, whom: str) -> None:
    """Everyone, unless it is only the "opponent" or one who is named."""
    table, seat = session.player.table, session.player.seat
    opposite = table.seats[1 - seat].person if table and seat is not None else None
    only = opposite.id if opposite and fold(whom) == "opponent" else None
    if fold(whom) not in ("", "opponent", "all", "everyone"):
        only = (await find_person(session, whom)).id
    session.tell(f"Lifted {counted(await session.hall.conduct.unblock(session.player, only), 'block')}.")


def _faces_person(table: Table, seat: int) -> bool:
    return table.seats[1 - seat].person is not None and not table.spec.one_screen


def _may_hear(table: Table, seat: int) -> bool:
    return table.full and not (table.seats[seat].blocking or table.spec.one_screen)


add_control(Control("/mute", "Mute"), seated(lambda t, seat: _may_hear(t, seat) and not t.seats[seat].muting))
add_control(Control("/unmute", "Unmute"), seated(lambda t, seat: _may_hear(t, seat) and t.seats[seat].muting))
add_control(Control("/report", "Report", asks="What should the host know?"), seated(_faces_person))
add_control(
    Control("/block", "Block", confirm="Block them? You will not hear from them or meet them again."),
    seated(lambda table, seat: _faces_person(table, seat) and not table.seats[seat].blocking),
)
add_control(Control("/unblock opponent", "Unblock"), seated(lambda table, seat: table.seats[seat].blocking))
