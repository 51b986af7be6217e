"""The clock that tables run on: wall time less every outage, so that downtime is charged to nobody."""

import time

from duelhall_server.store.heartbeat import GAP_SECONDS


class UptimeClock:
    def __init__(self) -> None:
        self._beat_at = 0.0
        self._lost = 0.0

    def beat(self, at: float, lost: float) -> None:
        self._beat_at, self._lost = at, lost

    def now(self) -> float:
        wall = time.time()
        # Long without a stored heartbeat, this may be an outage that is not counted yet: stand still.
        return (wall if wall - self._beat_at <= GAP_SECONDS else self._beat_at) - self._lost
