"""The games, clocks and waiting that a bot agrees to."""

from msgspec import Struct

MINUTES, DAYS, NO_CLOCK = "minutes", "days", "none"
FIRST_MOVE_SECONDS = 30


def pace_of(clock: str) -> str:
    return NO_CLOCK if clock == NO_CLOCK else DAYS if clock.endswith("d") else MINUTES


class Limits(Struct, frozen=True):
    """Empty allows all."""

    games: frozenset[str] = frozenset()
    clocks: frozenset[str] = frozenset()  # each a clock, or a pace
    first_move_seconds: float = FIRST_MOVE_SECONDS

    def allow(self, game: str, clock: str) -> bool:
        is_paced = not self.clocks or not self.clocks.isdisjoint((clock, pace_of(clock)))
        return is_paced and (not self.games or game in self.games)
