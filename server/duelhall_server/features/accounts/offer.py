"""When a password is offered, and signing in."""

from sqlalchemy import Connection, bindparam, func, select

from duelhall_server.features.accounts import store
from duelhall_server.store import people
from duelhall_server.store.schema import games, seats
from duelhall_server.table.namesakes import skeleton
from duelhall_server.ui.session import Session
from duelhall_shared.replies import Note
from duelhall_shared.scene import Control

GAMES_WORTH_KEEPING = 3
_OFFERED = "account offered"  # among a player's preferences
_CHOOSE = (Control("/password", "Choose a password"),)
_PLAYED = (
    select(games.c.number).join(seats, seats.c.code == games.c.code).where(seats.c.player == bindparam("who"))
)
_COUNT = select(func.count()).select_from(_PLAYED.limit(GAMES_WORTH_KEEPING).subquery())


def _has_something_to_lose(connection: Connection, player: int) -> bool:
    return connection.scalar(_COUNT, {"who": player}) == GAMES_WORTH_KEEPING


async def offer_an_account(session: Session) -> None:
    """Not on a player's own server, where their key lies beside their games."""
    hall, player = session.hall, session.player
    if player.owns_name or player.person.program or hall.reach.owner_key or _OFFERED in player.preferences:
        return
    if await hall.database.read(_has_something_to_lose, player.person.id):
        await hall.players.remember(player, _OFFERED, True)
        session.tell(Note(text="Keep your games on any device?", controls=_CHOOSE))


async def remind_after_recovery(session: Session) -> None:
    player = session.player
    if player.owns_name and await session.hall.database.read(store.awaits_password, player.person.id):
        session.tell(Note(text="You have no password now.", controls=_CHOOSE))


async def offer_to_sign_in(session: Session) -> None:
    """Whoever types an account's name on a new device is likely its owner."""
    player = session.player
    if player.person.name == player.nickname or player.person.program:
        return
    if await session.hall.database.read(people.owner_of_name, skeleton(player.nickname)):
        text = f"{player.nickname} is an account's name. If it is yours, sign in."
        session.tell(Note(text=text, controls=(Control("/login", "Sign in"),)))
