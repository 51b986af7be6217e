"""The sparring partner of one player: the store has its strength, and a table is told it for each game."""

from msgspec.structs import replace

from duelhall_server.hall.player import Player
from duelhall_server.kit.sparring import SPARRING, Pace
from duelhall_server.store import sparring
from duelhall_server.store.database import Database
from duelhall_server.table.state import Rematch, Table


async def strength_for(database: Database, player: Player, game: str) -> float:
    return Pace(*await database.read(sparring.pace_of, player.person.id, game) or ()).strength


def is_with_partner(table: Table, rematch: Rematch) -> bool:
    return (rematch.bot or table.bot_name) == SPARRING


async def ask_rematch(database: Database, player: Player, rematch: Rematch, seq: int | None = None) -> None:
    table = player.table
    if table is not None and is_with_partner(table, rematch):
        strength = await strength_for(database, player, rematch.game or table.spec.game)
        rematch = replace(rematch, strength=strength)
    await player.ask(rematch, seq)
