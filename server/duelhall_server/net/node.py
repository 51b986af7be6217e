"""The parts of one running server that its sockets and routes use."""

from duelhall_server.hall.hall import Hall
from duelhall_server.hall.reach import Reach
from duelhall_server.net.limits import Limits
from duelhall_server.net.metrics import Metrics
from duelhall_server.settings import Settings
from duelhall_server.store.location import database_at
from duelhall_server.ui.feature import Features


class Node:
    def __init__(self, settings: Settings, features: Features, cards: dict[str, str], reach: Reach) -> None:
        self.settings, self.features, self.reach = settings, features, reach
        self.limits = Limits(settings, lambda: reach.has_tunnel)
        metrics = self.metrics = Metrics()
        observers = metrics.commit_seconds.observe, metrics.move_seconds.observe
        self.hall = Hall(settings, database_at(settings.db), features.all, reach, cards, *observers)
        for make in features.all.services:
            service = make(self.hall)
            self.hall.services[type(service)] = service
        self.longest_text = max(settings.message_length, 500) + 100  # a message, with the command before it
