"""A node's hall, put together. Each part is given only the others that it needs."""

import secrets
from collections.abc import Callable

from duelhall_server.bots.characters import CAST
from duelhall_server.bots.pool import Pool
from duelhall_server.games.registry import load_game
from duelhall_server.hall.archive import Archive
from duelhall_server.hall.bot_turns import BotTurns
from duelhall_server.hall.challenges import Challenges
from duelhall_server.hall.cluster import Cluster, player_of
from duelhall_server.hall.conduct import Conduct
from duelhall_server.hall.hints import Hints
from duelhall_server.hall.live_table import Backing
from duelhall_server.hall.lobby import Lobby
from duelhall_server.hall.log_checks import LogChecks
from duelhall_server.hall.matchmaking import Matchmaking
from duelhall_server.hall.missed_wins import MissedWins
from duelhall_server.hall.players import Players
from duelhall_server.hall.presence import Presence
from duelhall_server.hall.ratings import RatingDisplay
from duelhall_server.hall.return_links import ReturnLinks
from duelhall_server.hall.reviews import Reviews
from duelhall_server.hall.seating import Seating
from duelhall_server.hall.ssh_keys import SshKeys
from duelhall_server.hall.tables import Tables
from duelhall_server.hall.tasks import Tasks
from duelhall_server.hall.tournaments.bulletin import Bulletin
from duelhall_server.hall.tournaments.desk import Desk
from duelhall_server.hall.tournaments.director import Director
from duelhall_server.hall.tournaments.watch import Watch
from duelhall_server.hall.uptime import UptimeClock
from duelhall_server.kit.parts import read_cards
from duelhall_server.logs import Troubles, log
from duelhall_server.settings import Settings
from duelhall_server.store.bus import Bus, RedisBus
from duelhall_server.store.committer import Committer
from duelhall_server.store.database import Database
from duelhall_server.table.draft import World


class Hall:
    def __init__(
        self,
        settings: Settings,
        database: Database,
        cards: dict[str, str],
        observe_commit: Callable[[float], None],
        observe_move: Callable[[float], None],
    ) -> None:
        """`cards` holds the host's own card lists, by game."""
        self._cards = cards
        self._committer = Committer(database, observe_commit)
        bus = RedisBus(settings.bus) if settings.bus else Bus()
        node, has_peers = secrets.token_hex(4), bool(settings.bus) or database.path is None
        self.clock = UptimeClock(database, node, self._committer.stalled_since)
        cluster = self.cluster = Cluster(node, bus, has_peers, self.clock)
        self.database = database
        self.tasks = Tasks()
        self._log_checks = LogChecks(database, self.tasks)
        self.troubles = Troubles()
        self.pool = Pool(settings.workers, lambda game, why: log.warning("worker failed", game=game, why=why))
        self.world = World(
            new_secret=lambda: secrets.token_hex(32),
            cards_for=self.cards_for,
            characters=CAST,
            longest_message=settings.message_length,
            claim_seconds=settings.claim_seconds,
            expire_seconds=settings.expire_hours * 3600,
            first_move_seconds=settings.first_move_seconds,
        )
        backing = Backing(
            database,
            self._committer,
            self.clock,
            self.world,
            cluster,
            self.tasks,
            self.troubles,
            observe_move,
            RatingDisplay(database, self.tasks),
        )
        self.bots = BotTurns(self.pool, self.clock, settings.bot_seconds)
        self.players = Players(database, cluster, settings.name_length)
        self.tables = Tables(backing, self.bots, self.players.look_again)
        self.seating = Seating(self.tables, database, cluster)
        self.matchmaking = Matchmaking(
            self.seating,
            self.players,
            database,
            cluster,
            self.tasks,
            self.cards_for,
            settings.bot_offer_seconds,
        )
        self.challenges = Challenges(
            self.seating, database, cluster, self.clock.now, self.cards_for, self.players.look_again
        )
        self.conduct = Conduct(self.tables, database, self.challenges)
        self.presence = Presence(self.players, database, self.troubles)
        self.lobby = Lobby(database, self.troubles)
        self.ssh_keys = SshKeys(database)
        self.return_links = ReturnLinks()
        director = Director(database, self.clock, self.pool, self.tables, self.seating, self.cards_for)
        bulletin = Bulletin(database, self.players, self.clock)
        watch = Watch(database, self.clock, self.players, director, bulletin, self.tasks, self.troubles)
        self.tournaments = Desk(database, self.clock, director, bulletin, watch)
        self.missed_wins = MissedWins(database, self.pool, self.tasks, self.players.look_again)
        self.archive = Archive(database)
        self.hints = Hints(self.pool, settings.bot_seconds)
        self.reviews = Reviews(self.pool, self.archive, self.tasks, settings.bot_seconds)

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
                self._log_checks.add(live)
            else:
                live.look_again(position)

    async def stop(self) -> None:
        self.cluster.stopping = True
        await self._committer.drain()
        self.tables.cancel_timers()
        await self.tasks.cancel_all()
        await self.pool.close()
        await self._committer.drain()
