"""A figure of speed is CPU, rate and latency together."""

import contextlib
import time
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

import psutil

HEADER = f"{'CPU ms':>7} {'a sec':>7} {'p50 ms':>7} {'p99 ms':>7}"
SETTLE_SECONDS = 0.0005  # a thread's clock is brought up to date when it goes to sleep


def cpu_seconds(*pids):
    """Of these processes' living threads, by the scheduler's clock, which is finer than psutil's."""
    total = 0
    for pid in pids:
        for thread in Path(f"/proc/{pid}/task").glob("*/schedstat"):
            with contextlib.suppress(OSError):  # it has just ended
                total += int(thread.read_text().split()[0])
    return total / 1e9


def family(pid):
    """It and all that it has started."""
    return [pid, *(child.pid for child in psutil.Process(pid).children(recursive=True))]


@dataclass
class Figure:
    """Of one case, gathered over several turns."""

    latencies: list[float] = field(default_factory=list)  # in seconds
    cpu: list[float] = field(default_factory=list)  # each turn's seconds, for one time
    rates: list[float] = field(default_factory=list)  # each turn's times a second

    def add_turn(self, latencies, cpu, seconds=None):
        """`cpu` is the whole turn's, and so are `seconds` where its times overlapped."""
        self.latencies += latencies
        self.cpu.append(cpu / len(latencies))
        self.rates.append(len(latencies) / (seconds or sum(latencies)))

    def take_turn(self, work, pids, times=1):
        """Runs `work` so many times, and counts the CPU of these processes."""
        time.sleep(SETTLE_SECONDS)
        latencies, before = [], cpu_seconds(*pids)
        for _ in range(times):
            started = time.perf_counter()
            work()
            latencies.append(time.perf_counter() - started)
        time.sleep(SETTLE_SECONDS)
        self.add_turn(latencies, cpu_seconds(*pids) - before)

    @property
    def cpu_ms(self):
        return 1000 * median(self.cpu)

    def latency_ms(self, share):
        return 1000 * sorted(self.latencies)[int(len(self.latencies) * share)]

    def __str__(self):
        numbers = (self.cpu_ms, median(self.rates), self.latency_ms(0.5), self.latency_ms(0.99))
        return " ".join(f"{number:7.{sum(number < top for top in (1, 10, 100))}f}" for number in numbers)


def print_figures(rows):
    """`rows` holds for each case a `Figure` by column: an age, say, or a version."""
    columns = list(dict.fromkeys(column for figures in rows.values() for column in figures))
    width = max(map(len, rows), default=0)
    lines = {"": columns, " ": [HEADER] * len(columns)}
    lines |= {case: [figures.get(column, "") for column in columns] for case, figures in rows.items()}
    for case, cells in lines.items():
        print(" | ".join([case.ljust(width), *(str(cell).ljust(len(HEADER)) for cell in cells)]), flush=True)
