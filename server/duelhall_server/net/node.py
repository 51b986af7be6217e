"""The parts of one running server that its sockets and routes use."""

from duelhall_server.hall.hall import Hall
from duelhall_server.net.limits import Limits
from duelhall_server.net.metrics import Metrics
from duelhall_server.net.reach import Reach
from duelhall_server.settings import Settings
from duelhall_server.store.database import Database


class Node:
    def __init__(self, settings: Settings, database: Database, cards: dict[str, str], reach: Reach) -> None:
        """`cards` holds the host's own card lists, by game."""
        self.settings = settings
        self.reach = reach
        self.limits = Limits(settings, lambda: reach.is_tunnelled)
        metrics = self.metrics = Metrics()
        self.hall = Hall(
            settings, database, cards, metrics.commit_seconds.observe, metrics.move_seconds.observe
        )
        self.longest_text = max(settings.message_length, 500) + 100  # a message, with the command before it
