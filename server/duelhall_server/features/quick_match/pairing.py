"""Who among the seekers meets whom: a pure function of the queue."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from duelhall_server.table.seeks import Seek
from duelhall_server.table.spec import clock_days

FIRST_REACH = 250  # rating points between two who have only just come
REACH_A_SECOND = 50
NEIGHBOURS = 20  # looked at for one whom a seeker may meet


class Seeker(Struct, frozen=True):
    player: int
    ratings: Mapping[Seek, int]  # for each of their seeks
    waited: float = 0
    code: str = ""  # of the table where they wait, if they have one yet
    is_there: bool = True


class Pair(NamedTuple):
    host: Seeker
    guest: Seeker  # is there, and goes to the host
    seek: Seek


MayMeet = Callable[[int, int], bool]


def pair_seekers(queue: Sequence[Seeker], may_meet: MayMeet) -> list[Pair]:
    """The nearest ratings first, where a wait counts as nearness. `queue` has the longest wait first."""
    pairs: list[Pair] = []
    while True:
        paired: set[int] = set()
        for _, _, pair in sorted(_candidates(queue, may_meet), key=lambda found: found[:2]):
            both = (pair.host.player, pair.guest.player)
            if paired.isdisjoint(both):
                paired.update(both)
                pairs.append(pair)
        if not paired:
            return pairs
        queue = [seeker for seeker in queue if seeker.player not in paired]


def _candidates(queue: Sequence[Seeker], may_meet: MayMeet) -> Iterator[tuple[float, int, Pair]]:
    """Each seeker with the next in rating, for each seek. With their distance, and place in the queue."""
    pools: dict[Seek, list[tuple[int, int]]] = defaultdict(list)
    for place, seeker in enumerate(queue):
        for seek, rating in seeker.ratings.items():
            pools[seek].append((rating, place))
    for seek, pool in pools.items():
        pool.sort()
        # Those who seek a game of days need not stay, so they cannot wait for the reach to widen.
        any_rating = bool(clock_days(seek.clock))
        for index, (rating, place) in enumerate(pool):
            for other_rating, other_place in pool[index + 1 : index + 1 + NEIGHBOURS]:
                earlier, later = sorted((place, other_place))
                first, second = queue[earlier], queue[later]
                distance = other_rating - rating - REACH_A_SECOND * first.waited
                if (
                    (any_rating or distance <= FIRST_REACH)
                    and (first.is_there or second.is_there)
                    and first.player != second.player
                    and may_meet(first.player, second.player)
                ):
                    host, guest = (first, second) if second.is_there else (second, first)
                    yield distance, earlier, Pair(host, guest, seek)
                    break
