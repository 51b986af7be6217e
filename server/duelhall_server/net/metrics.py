"""What /metrics shows. Each node has its own registry."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


class Metrics:
    def __init__(self) -> None:
        registry = self.registry = CollectorRegistry()
        ProcessCollector(registry=registry)

        def gauge(name: str, meaning: str) -> Gauge:
            return Gauge(f"duel_{name}", meaning, registry=registry)

        def seconds(name: str, meaning: str) -> Histogram:
            return Histogram(f"duel_{name}_seconds", meaning, buckets=_BUCKETS, registry=registry)

        self.connections = gauge("connections", "Open WebSocket connections")
        self.tables = gauge("tables", "Tables in memory")
        self.timers = gauge("timers", "Tables in memory with a timer set")
        self.tasks = gauge("tasks", "Tasks on the event loop")
        self.bot_queue = gauge("bot_queue", "Jobs that wait for a worker")
        self.moves = Counter("duel_moves", "Game actions committed", registry=registry)
        self.refusals = Counter("duel_refusals", "Errors sent", ["reason"], registry=registry)
        self.commit_seconds = seconds("commit", "One grouped commit")
        self.move_seconds = seconds("move", "From an action's arrival to its views being sent")
        self.loop_lag_seconds = seconds("event_loop_lag", "How late the event loop woke")
