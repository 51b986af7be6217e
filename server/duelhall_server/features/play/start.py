"""A `hello` that comes to start a game, and asking first whether to resume the last one."""

from collections.abc import Mapping

from msgspec.structs import replace

from duelhall_server.features.play.new_game import Mode, NewGame, quick_seek, spec_for
from duelhall_server.games.registry import find_variant
from duelhall_server.kit.options import keyword
from duelhall_server.kit.sparring import find_bot
from duelhall_server.table.commands import Leave
from duelhall_server.table.seeks import is_seeking
from duelhall_server.table.state import Table
from duelhall_server.ui.arrival import Arrival
from duelhall_server.ui.intents import Go, Intent, Run
from duelhall_server.ui.invitations import find_invitation
from duelhall_server.ui.menu import Menu, Screen
from duelhall_server.ui.option_form import read_options
from duelhall_server.ui.pages import page
from duelhall_server.ui.place import HOME, address
from duelhall_server.ui.router import carry_out
from duelhall_server.ui.session import Session
from duelhall_shared.errors import RETRIED, Code, Refusal
from duelhall_shared.pages import Buttons
from duelhall_shared.requests import Start


@page("/resume/{code}")
async def resume(
    session: Session,
    code: str,
    mode: Mode | None = None,
    game: str | None = None,
    bot: str | None = None,
    to: str | None = None,
    set: tuple[str, ...] = (),
) -> Screen:
    """The other parameters are what the player had come for."""
    table = await session.hall.seating.find(session.player, code)
    new = NewGame(mode, game, bot, to, read_options(set))
    if table.seat_held_by(session.player.person.id) is None:
        raise Refusal(Code.NOT_ALLOWED, f"You have no seat at table {table.code}.")
    names = " v ".join(seat.name for seat in table.seats if not seat.empty)
    menu, which = Menu(), f"{table.spec.variant.title}: {names}"
    go_back = Run(_resume, (table.code, new))
    leave, keep = Run(_go_on, (table.code, new, False)), Run(_go_on, (table.code, new, True))
    buttons = (
        menu.add("resume", "Resume", go_back, which, aliases=("y", "yes", "oui"), role="primary"),
        menu.add(
            "leave",
            "Give it up" if table.in_game else "Leave it",
            leave,
            "This resigns the game." * table.in_game,
            aliases=("n", "no", "non", "give up"),
            role="danger" if table.in_game else "plain",
            confirm="Resign this game?" * table.in_game,
        ),
        menu.add("keep", "Keep it for later", keep, "It stays among your tables."),
    )
    title = f"You have {'an unfinished game' if table.in_game else 'an open table'}."
    return Screen(title, "Resume it?", menu, (Buttons(buttons),), default="resume", resumes=table.code)


async def _resume(session: Session, code: str, new: NewGame) -> Intent | None:
    if (await session.hall.tables.ask(code)).seat_held_by(session.player.person.id) is None:
        return await _go_on(session, code, new, keep=False)
    await session.hall.seating.resume(session.player, code, whole_chat=True)
    return None


async def _go_on(session: Session, code: str, new: NewGame, keep: bool) -> Intent | None:
    if keep:
        await session.hall.seating.stay_away(session.player, code, on_purpose=True)
    else:
        await session.hall.seating.give_up(session.player, code, Leave())
    try:
        await carry_out(session, new.next_step)
    except Refusal as refusal:  # the question has been answered, so this page cannot stay
        if refusal.code in RETRIED:
            raise
        session.tell(refusal.reason)
        return Go(HOME)
    return None


async def take_start(session: Session, arrival: Arrival) -> Intent:
    seating, player, table = session.hall.seating, session.player, arrival.table
    new = await _checked(session, arrival.start)
    if table and _is_worth_resuming(table, new):
        await seating.stay_away(player, table.code, on_purpose=False)
        there = f"/resume/{table.code}"
        return Go(address(there, mode=new.mode, game=new.game, bot=new.bot, to=new.code, set=new.settings))
    if table and table.stage == "over":
        await seating.give_up(player, table.code, Leave(only_between_games=True))
    elif table:
        await seating.stay_away(player, table.code, on_purpose=True)
    return new.next_step


async def _checked(session: Session, start: Start) -> NewGame:
    """Refuses what cannot come true, before anything is given up for it."""
    seating, player = session.hall.seating, session.player
    game, options = None, _as_texts(start.options)
    if start.game:
        variant = find_variant(start.game)
        game, options = variant.game.name, variant.settings | options
    new = NewGame("invite" if start.mode == "duo" else start.mode, game, options=options)
    if game:
        spec_for(session, new)
    if new.mode == "quick":
        quick_seek(new)
    if start.code and (invitation := await find_invitation(session, start.code)):
        return replace(new, code=invitation.code)
    table = await seating.find(player, start.code) if start.code else None
    if table and start.mode == "join" and table.seat_held_by(player.person.id) is None:
        await seating.check_may_sit(player, table)
    return replace(new, bot=find_bot(start.bot) if start.bot else None, code=table.code if table else None)


def _is_worth_resuming(table: Table, new: NewGame) -> bool:
    has_company = not table.bot and not any(seat.left for seat in table.seats)
    is_due = table.spec.binding and table.stage == "waiting"
    return table.in_game or is_due or (new.mode is None and has_company and not is_seeking(table))


def _as_texts(options: Mapping[str, object]) -> dict[str, str]:
    """From JSON values, in a form that every option reads."""
    return {
        keyword(key): ",".join(map(str, value)) if isinstance(value, list) else str(value)
        for key, value in options.items()
        if value is not None
    }
