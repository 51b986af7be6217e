"""What /metrics shows. Each node has its own registry."""

import asyncio
from bisect import bisect_left
from collections.abc import Iterable, Sized
from itertools import accumulate

from prometheus_client import CollectorRegistry, Counter, Metric, ProcessCollector
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.registry import Collector

from duelhall_server.hall.hall import Hall

_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


class Timing(Collector):
    """A histogram without the library's locks, which would cost a twentieth of a move. One loop writes it."""

    def __init__(self, registry: CollectorRegistry, name: str, meaning: str, total: str = "") -> None:
        self._name, self._meaning, self._total = name, meaning, total
        self._counts = [0] * (len(_BUCKETS) + 1)
        self._sum = 0.0
        registry.register(self)

    def observe(self, seconds: float) -> None:
        self._counts[bisect_left(_BUCKETS, seconds)] += 1
        self._sum += seconds

    def collect(self) -> Iterable[Metric]:
        buckets = list(zip((*map(str, _BUCKETS), "+Inf"), accumulate(self._counts), strict=True))
        yield HistogramMetricFamily(f"duel_{self._name}_seconds", self._meaning, buckets, self._sum)
        if self._total:
            yield CounterMetricFamily(f"duel_{self._name}s", self._total, buckets[-1][1])


class Readings(Collector):
    """What is read off the node when somebody asks."""

    def __init__(self, hall: Hall, connections: Sized) -> None:
        self._hall, self._connections = hall, connections

    def collect(self) -> Iterable[Metric]:
        hall, bus, tables = self._hall, self._hall.cluster.bus, self._hall.tables.in_memory.values()
        timers = sum(live.timer is not None for live in tables)
        yield GaugeMetricFamily("duel_connections", "Open WebSocket connections", len(self._connections))
        yield GaugeMetricFamily("duel_tables", "Tables in memory", len(tables))
        yield GaugeMetricFamily("duel_timers", "Tables in memory with a timer set", timers)
        yield GaugeMetricFamily("duel_tasks", "Tasks on the event loop", len(asyncio.all_tasks()))
        yield GaugeMetricFamily("duel_bot_queue", "Jobs that wait for a worker", hall.pool.queued)
        yield GaugeMetricFamily("duel_store_up", "1 while the store takes heartbeats", hall.clock.beating)
        if bus.up is not None:
            yield GaugeMetricFamily("duel_bus_up", "1 while the bus answers", bus.up)
            yield CounterMetricFamily("duel_bus_failures", "Times that the bus failed", bus.failures)


class Metrics:
    def __init__(self) -> None:
        registry = self.registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.refusals = Counter("duel_refusals", "Errors sent", ["reason"], registry=registry)
        self.commit_seconds = Timing(registry, "commit", "One grouped commit")
        self.move_seconds = Timing(
            registry, "move", "From an action's arrival to its views being sent", "Actions committed"
        )
        self.loop_lag_seconds = Timing(registry, "event_loop_lag", "How late the event loop woke")
