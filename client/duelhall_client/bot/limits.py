"""The games and clocks that a bot agrees to."""

from msgspec import Struct

MINUTES, DAYS, NO_CLOCK = "minutes", "days", "none"


def pace_of(clock: str) -> str:
    return NO_CLOCK if clock == NO_CLOCK else DAYS if clock.endswith("d") else MINUTES


class Limits(Struct, frozen=True):
    """Empty allows all."""

    games: frozenset[str] = frozenset()
    clocks: frozenset[str] = frozenset()  # each a clock, or a pace

    def allow(self, game: str, clock: str) -> bool:
        is_paced = not self.clocks or not self.clocks.isdisjoint((clock, pace_of(clock)))
        return is_paced and (not self.games or game in self.games)
