"""A node's hall, put together. Each part is given only the others that it needs."""

import secrets
import time
from collections.abc import Callable
from typing import Any, TypeVar

from duelhall_server.bots.characters import CAST
from duelhall_server.bots.pool import Pool
from duelhall_server.games.registry import load_game
from duelhall_server.hall.bot_turns import BotTurns
from duelhall_server.hall.cluster import Cluster, player_of, player_topic
from duelhall_server.hall.feeds import Feeds
from duelhall_server.hall.hooks import Hooks
from duelhall_server.hall.live_table import TableContext
from duelhall_server.hall.players import Players
from duelhall_server.hall.presence import Presence
from duelhall_server.hall.reach import Reach
from duelhall_server.hall.seating import Seating
from duelhall_server.hall.shared_reads import SharedRead
from duelhall_server.hall.tables import Tables
from duelhall_server.hall.tasks import Tasks
from duelhall_server.hall.uptime import UptimeClock
from duelhall_server.kit.parts import read_cards
from duelhall_server.logs import Troubles, log
from duelhall_server.settings import Settings
from duelhall_server.store.bus import Bus, RedisBus
from duelhall_server.store.committer import Committer
from duelhall_server.store.database import Database
from duelhall_server.table.draft import World

T = TypeVar("T")
REPEAT_SECONDS = 10


class Hall:
    def __init__(
        self,
        settings: Settings,
        database: Database,
        hooks: Hooks,
        reach: Reach,
        cards: dict[str, str],
        observe_commit: Callable[[float], None],
        observe_move: Callable[[float], None],
    ) -> None:
        """`cards` holds the host's own card lists, by game."""
        self.settings, self.database, self.hooks, self.reach = settings, database, hooks, reach
        self.services: dict[type, Any] = {}
        self.reloads = False  # it follows changes to a game's files
        self.frames_heard = 0  # from all clients
        self._cards = cards
        self._last_failure = "", 0.0
        self._committer = Committer(database, observe_commit)
        bus = RedisBus(settings.bus) if settings.bus else Bus()
        node, has_peers = secrets.token_hex(4), bool(settings.bus) or database.path is None
        self.clock = UptimeClock(database, node, self._committer.stalled_since)
        cluster = self.cluster = Cluster(node, bus, has_peers)
        self.troubles = Troubles()
        self.tasks = Tasks(self.troubles)
        self.pool = Pool(settings.workers, self._worker_failed)
        self.world = World(
            new_secret=lambda: secrets.token_hex(32),
            cards_for=self.cards_for,
            characters=CAST,
            longest_message=settings.message_length,
            claim_seconds=settings.claim_seconds,
            expire_seconds=settings.expire_hours * 3600,
            first_move_seconds=settings.first_move_seconds,
        )
        context = TableContext(
            database,
            self._committer,
            self.clock,
            self.world,
            cluster,
            self.tasks,
            self.troubles,
            observe_move,
            hooks,
            SharedRead(database, self.tasks, *hooks.seat_ratings) if hooks.seat_ratings else None,
        )
        bots = BotTurns(self.pool, self.clock, settings.bot_seconds, hooks)
        self.players = Players(database, cluster, settings.name_length)
        self.tables = Tables(context, bots, self.players.look_again)
        self.seating = Seating(self.tables, context)
        self.presence = Presence(self.players, database)
        self.feeds = Feeds(database)

    def _worker_failed(self, game: str, why: str) -> None:
        """Its first line is for the game's author. A job is tried twice, and they need hear it once."""
        log.warning("worker failed", game=game, why=why)
        cause, (last, told_at) = why.partition("\n")[0], self._last_failure
        if cause != last or time.monotonic() - told_at > REPEAT_SECONDS:
            self._last_failure = cause, time.monotonic()
            self.players.tell_authors(f"The bots of {game} failed: {cause}")

    def service(self, kind: type[T]) -> T:
        """What a feature keeps in this node's memory."""
        found: T = self.services[kind]
        return found

    def alert(self, player: int) -> None:
        """What waits for them has changed. Without a bus, another node learns of it by `people.change`."""
        self.cluster.bus.publish(player_topic(player), 0)
        self.players.look_again(player)

    def cards_for(self, game: str) -> str:
        if game not in self._cards:
            self._cards[game] = read_cards(load_game(game))
        return self._cards[game]

    def heard(self, topic: str, position: int | None) -> None:
        """From the bus: a table or a player has changed. Without a position, it only may have."""
        if (player := player_of(topic)) is not None:
            if position is not None:
                self.players.look_again(player)
        elif live := self.tables.in_memory.get(topic):
            if position is None:
                self.tasks.spawn(self.tables.catch_up(live))
            else:
                live.look_again(position)

    async def stop(self) -> None:
        self.cluster.stopping = True
        await self._committer.drain()
        self.tables.cancel_timers()
        await self.tasks.cancel_all()
        await self.pool.close()
        await self._committer.drain()
