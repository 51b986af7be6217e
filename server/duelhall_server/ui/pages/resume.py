"""Asked at the start, where the last connection was looking at a table that is still open."""

from duelhall_server.games.registry import load_game
from duelhall_server.ui.intents import Go, Intent, Run
from duelhall_server.ui.menu import Menu, Screen
from duelhall_server.ui.page_table import page
from duelhall_server.ui.place import HOME, address
from duelhall_server.ui.session import Session
from duelhall_server.ui.wish import Mode, Wish, next_step, read_settings
from duelhall_shared.errors import RETRIED, Code, Refusal
from duelhall_shared.pages import Buttons


def resume_address(code: str, wish: Wish) -> str:
    return address(
        f"/resume/{code}", mode=wish.mode, game=wish.game, bot=wish.bot, to=wish.code, set=wish.settings
    )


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
    table, wish = (
        await session.hall.seating.find(session.player, code),
        Wish(mode, game, bot, to, read_settings(set)),
    )
    if table.seat_held_by(session.player.person.id) is None:
        raise Refusal(Code.NOT_ALLOWED, f"You have no seat at table {table.code}.")
    names = " v ".join(seat.name for seat in table.seats if not seat.empty)
    give_up, warning = ("Give it up", "This resigns the game.") if table.in_game else ("Leave it", "")
    menu = Menu()
    buttons = (
        menu.add(
            "resume",
            "Resume",
            Run(_resume, (table.code, wish)),
            f"{load_game(table.spec.game).title}: {names}",
            aliases=("y", "yes", "oui"),
            role="primary",
        ),
        menu.add(
            "leave",
            give_up,
            Run(_go_on, (table.code, wish, False)),
            warning,
            aliases=("n", "no", "non", "give up"),
            role="danger" if table.in_game else "plain",
            confirm="Resign this game?" * table.in_game,
        ),
        menu.add(
            "keep", "Keep it for later", Run(_go_on, (table.code, wish, True)), "The first menu lists it."
        ),
    )
    title = f"You have {'an unfinished game' if table.in_game else 'an open table'}."
    return Screen(title, "Resume it?", menu, (Buttons(buttons),), default="resume", resumes=table.code)


async def _resume(session: Session, code: str, wish: Wish) -> Intent | None:
    if (await session.hall.tables.ask(code)).seat_held_by(session.player.person.id) is None:
        return await _go_on(session, code, wish, keep=False)
    await session.hall.seating.resume(session.player, code, whole_chat=True)
    return None


async def _go_on(session: Session, code: str, wish: Wish, keep: bool) -> Intent | None:
    if keep:
        await session.hall.seating.stay_away(session.player, code, on_purpose=True)
    else:
        await session.hall.seating.give_up(session.player, code)
    step = next_step(wish)
    if not isinstance(step, Run):
        return step
    try:
        await step.work(session, *step.arguments)
    except Refusal as refusal:  # the question has been answered, so this page cannot stay
        if refusal.code in RETRIED:
            raise
        session.tell(refusal.reason)
        return Go(HOME)
    return None
