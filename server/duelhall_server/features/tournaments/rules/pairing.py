"""The next round of either system, as a pure function and as a job for a worker process."""

from collections.abc import Collection

from duelhall_server.bots.jobs import Job
from duelhall_server.features.tournaments.rules.round_robin import pair_round_robin
from duelhall_server.features.tournaments.rules.state import Board, Tournament
from duelhall_server.features.tournaments.rules.swiss import Pair, pair_swiss
from duelhall_server.kit.brain import Budget


def pair(tournament: Tournament, blocks: Collection[Pair] = ()) -> list[Board] | None:
    """None where no further round can be played."""
    if len(tournament.active) < 2:
        return None
    if tournament.terms.system == "round_robin":
        return pair_round_robin(tournament)
    return pair_swiss(tournament, blocks)


class PairRound(Job, frozen=True):
    tournament: Tournament
    blocks: list[Pair]

    def run(self, budget: Budget) -> list[Board] | None:
        return pair(self.tournament, self.blocks)

    @property
    def needs_engine(self) -> bool:
        return False

    @property
    def is_instant(self) -> bool:
        return self.tournament.terms.system == "round_robin"
