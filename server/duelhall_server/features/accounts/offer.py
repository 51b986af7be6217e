"""Offering an account to a guest: once, when they have something to lose."""

from sqlalchemy import Connection, func, select

from duelhall_server.store.schema import games, seats
from duelhall_server.ui.session import Session
from duelhall_shared.replies import Note
from duelhall_shared.scene import Control

GAMES_WORTH_KEEPING = 3
_OFFERED = "account offered"  # among a player's preferences


def _has_something_to_lose(connection: Connection, player: int) -> bool:
    played = select(games.c.number).join(seats, seats.c.code == games.c.code).where(seats.c.player == player)
    counting = select(func.count()).select_from(played.limit(GAMES_WORTH_KEEPING).subquery())
    return connection.scalar(counting) == GAMES_WORTH_KEEPING


async def offer_an_account(session: Session) -> None:
    """Not on a player's own server, where their key lies beside their games."""
    hall, player = session.hall, session.player
    if player.owns_name or player.person.program or hall.reach.owner_key or _OFFERED in player.preferences:
        return
    if await hall.database.read(_has_something_to_lose, player.person.id):
        await hall.players.remember(player, _OFFERED, True)
        text = "Only this device knows that your games are yours. With /password you can keep them anywhere."
        session.tell(Note(text=text, controls=(Control("/password", "Choose a password"),)))
