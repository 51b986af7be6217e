"""Quick matches. The queue is the set of waiting quick tables, so the log decides every pairing."""

import contextlib
from collections.abc import Callable
from typing import Any

from duelhall_server.games.registry import load_game
from duelhall_server.hall.cluster import Cluster
from duelhall_server.hall.kinds import is_seeking, quick_match
from duelhall_server.hall.player import Player
from duelhall_server.hall.seating import Seating
from duelhall_server.kit.game import Game
from duelhall_server.store import directory
from duelhall_server.store.database import Database
from duelhall_shared.errors import Refusal


class Matchmaking:
    def __init__(
        self,
        seating: Seating,
        database: Database,
        cluster: Cluster,
        cards_for: Callable[[str], str],
        patience: float,
    ) -> None:
        self._seating = seating
        self._database = database
        self._cluster = cluster
        self._cards_for = cards_for
        self._patience = patience

    async def seek(self, player: Player, game: Game[Any]) -> None:
        table = player.table
        if table and player.seat is not None and is_seeking(table) and table.spec.game == game.name:
            return None
        await self._seating.check_may_take_seat(player)
        await self._seating.leave(player)
        for code in await self._seekers(player, game.name, None):
            with contextlib.suppress(Refusal):
                return await self._seating.sit(player, code, only_with_host_here=True)
        await self._seating.open(player, quick_match(game, self._cards_for(game.name), self._patience))

    async def pair_if_possible(self, player: Player) -> None:
        """Two who came at the same instant each opened a table. The later one then moves."""
        table = player.table
        if table and is_seeking(table) and await self._seekers(player, table.spec.game, table.code):
            await self._seating.leave(player, only_waiting=True)
            await self.seek(player, load_game(table.spec.game))

    async def _seekers(self, player: Player, game: str, own: str | None) -> list[str]:
        nodes = self._cluster.live_nodes
        return await self._database.read(directory.seekers, game, player.person.id, nodes, own)
