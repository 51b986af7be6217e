"""What /metrics shows. Each node has its own registry."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import accumulate

from prometheus_client import CollectorRegistry, Counter, Gauge, Metric, ProcessCollector
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.registry import Collector

from duelhall_server.store.bus import Bus

_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


class Timing(Collector):
    """A histogram without the library's locks, which would cost a twentieth of a move. One loop writes it."""

    def __init__(self, name: str, meaning: str, total: str = "") -> None:
        self._name, self._meaning, self._total = name, meaning, total
        self._counts = [0] * (len(_BUCKETS) + 1)
        self._sum = 0.0

    def observe(self, seconds: float) -> None:
        self._counts[bisect_left(_BUCKETS, seconds)] += 1
        self._sum += seconds

    def collect(self) -> Iterable[Metric]:
        buckets = list(zip((*map(str, _BUCKETS), "+Inf"), accumulate(self._counts), strict=True))
        yield HistogramMetricFamily(f"duel_{self._name}_seconds", self._meaning, buckets, self._sum)
        if self._total:
            yield CounterMetricFamily(f"duel_{self._name}s", self._total, buckets[-1][1])


class BusHealth(Collector):
    def __init__(self, bus: Bus) -> None:
        self._bus = bus

    def collect(self) -> Iterable[Metric]:
        if self._bus.up is not None:
            yield GaugeMetricFamily("duel_bus_up", "1 while the bus answers", self._bus.up)
            yield CounterMetricFamily("duel_bus_failures", "Times that the bus failed", self._bus.failures)


class Metrics:
    def __init__(self) -> None:
        registry = self.registry = CollectorRegistry()
        ProcessCollector(registry=registry)

        def gauge(name: str, meaning: str) -> Gauge:
            return Gauge(f"duel_{name}", meaning, registry=registry)

        def seconds(name: str, meaning: str, total: str = "") -> Timing:
            timing = Timing(name, meaning, total)
            registry.register(timing)
            return timing

        self.connections = gauge("connections", "Open WebSocket connections")
        self.tables = gauge("tables", "Tables in memory")
        self.timers = gauge("timers", "Tables in memory with a timer set")
        self.tasks = gauge("tasks", "Tasks on the event loop")
        self.bot_queue = gauge("bot_queue", "Jobs that wait for a worker")
        self.store_up = gauge("store_up", "1 while the store takes heartbeats")
        self.refusals = Counter("duel_refusals", "Errors sent", ["reason"], registry=registry)
        self.commit_seconds = seconds("commit", "One grouped commit")
        self.move_seconds = seconds(
            "move", "From an action's arrival to its views being sent", "Actions committed"
        )
        self.loop_lag_seconds = seconds("event_loop_lag", "How late the event loop woke")
