"""How much of a budget a search has used, by the clock or by its steps."""

from time import monotonic, process_time

from duelhall_server.kit.brain import Budget
from duelhall_server.kit.gauge import Gauge

LEAST_SECONDS = 0.02  # enough to see a threat
_USABLE = 0.96  # the rest is for putting the search away
_OVERRUN, _SPARE_CPU, _SPARE_WAIT = 2, 0.25, 6


class Allowance:
    def __init__(self, budget: Budget, gauge: Gauge) -> None:
        self.steps = 0.0
        self._seconds = max(budget.seconds, LEAST_SECONDS)
        self._most_steps = self._seconds * gauge.steps_a_second if budget.by_nodes else 0
        self._began, self._began_cpu = monotonic(), process_time()

    def has(self, share: float = 1) -> bool:
        """Whether less than this share is used."""
        passed = monotonic() - self._began
        if not self._most_steps:
            return passed < self._seconds * share * _USABLE
        # Rules can be slow in ways that the gauge does not count. An answer in time then matters most.
        late = passed - self._seconds * share * _OVERRUN
        if late > _SPARE_CPU:
            late_cpu = process_time() - self._began_cpu - self._seconds * share * _OVERRUN
            if late_cpu > _SPARE_CPU or late > _SPARE_WAIT:
                return False
        return self.steps < self._most_steps * share
