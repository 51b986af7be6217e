"""The sparring partner of one player: the store has its strength, and a table is told it for each game."""

from msgspec.structs import replace

from duelhall_server.features.play import store
from duelhall_server.kit.sparring import SPARRING
from duelhall_server.table.state import Rematch
from duelhall_server.ui.session import Session


async def strength_for(session: Session, game: str) -> float:
    return (await session.hall.database.read(store.pace_of, session.player.person.id, game)).strength


async def with_strength(session: Session, rematch: Rematch) -> Rematch:
    table = session.player.table
    if table is None or (rematch.bot or table.bot_name) != SPARRING:
        return rematch
    return replace(rematch, strength=await strength_for(session, rematch.game or table.spec.game))
