"""Swiss pairing, as a perfect matching of least cost: so one is found whenever one exists.

Nobody meets twice or has two byes. Within that, it avoids in this order: a bye for somebody who has won by
forfeit; a pair with a block; a side that a player has had twice running, or twice more than the other; a
difference in points; and a less due side. Among equals, the top half of a score group meets the bottom half.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations
from random import Random

from duelhall_server.features.tournaments.rules.round_robin import circle_round
from duelhall_server.features.tournaments.rules.standings import standings
from duelhall_server.features.tournaments.rules.state import BOT, Board, Tournament

Pair = tuple[int, int]  # the lower number first
_BYE = -1
_TIER = 2**22  # more than the sum, over a round, of any one kind of cost
_MUST = 3  # a claim to a side that is met even at the price of a worse match
_PLANS, _ALTERNATIVES = 6, 4


def pair_swiss(tournament: Tournament, blocks: Collection[Pair] = ()) -> list[Board] | None:
    """The next round, best board first. None where every pairing would repeat a game or a bye."""
    field = _Field(tournament, blocks)
    spares: list[list[int]] = [[]]
    if len(field.players) % 2:
        spares = [[BOT], [_BYE]] if tournament.terms.bot else [[_BYE]]
    for spare in spares:
        everyone = sorted(field.players + spare)
        costs = {pair: field.cost(*pair) for pair in combinations(everyone, 2) if pair not in field.met}
        pairs = _keeping_rounds_possible(everyone, costs, tournament.terms.rounds - len(tournament.rounds))
        if pairs is not None:
            pairs.sort(key=field.importance)
            return [field.board(*pair, index) for index, pair in enumerate(pairs)]
    return None


class _Field:
    """What the rounds so far say of each player."""

    def __init__(self, tournament: Tournament, blocks: Collection[Pair]) -> None:
        self._half_points = {row.player: int(2 * row.points) for row in standings(tournament)}
        self.players = sorted(tournament.active, key=lambda player: -self._half_points[player])
        self._place = {player: place for place, player in enumerate(self.players)}
        self._group_size = Counter(self._half_points[player] for player in self.players)
        self._blocks = {_pair(*pair) for pair in blocks}
        self.met: set[Pair] = set()
        self._won_by_forfeit: set[int | None] = set()
        sides: dict[int, list[int]] = {player: [] for player in (*self._half_points, BOT)}
        for boards in tournament.rounds:
            for board in boards:
                self.met.add(_pair(board.x, _BYE if board.o is None else board.o))
                if board.unplayed and board.result in ("x", "o"):
                    self._won_by_forfeit.add(board.x if board.result == "x" else board.o)
                if board.o is not None:
                    sides[board.x].append(1)
                    sides[board.o].append(-1)
        self._due = {player: _claim_to_x(had) for player, had in sides.items()}

    def cost(self, first: int, second: int) -> int:
        lowest = self._half_points[self.players[-1]]
        if first in (_BYE, BOT):  # it goes to the last of those who have not had it
            gap, misplaced = self._half_points[second] - lowest + 1, len(self.players) - self._place[second]
            undeserved = first == _BYE and second in self._won_by_forfeit
            return undeserved * _TIER**4 + gap * gap * _TIER**2 + misplaced * len(self.players) // 8
        gap, apart = (
            self._half_points[first] - self._half_points[second],
            self._place[first] - self._place[second],
        )
        misplaced = abs(abs(apart) - (0 if gap else self._group_size[self._half_points[first]] // 2))
        one, other = self._due[first], self._due[second]
        clash = min(abs(one), abs(other)) if one * other > 0 else 0
        forbidden = 256 * ((first, second) in self._blocks) + (clash >= _MUST)
        return ((forbidden * _TIER + gap * gap) * _TIER + clash) * _TIER + misplaced**2

    def importance(self, pair: Pair) -> tuple[bool, int]:
        return pair[0] in (_BYE, BOT), min(self._place.get(player, len(self.players)) for player in pair)

    def board(self, first: int, second: int, index: int) -> Board:
        if first == _BYE:
            return Board(second, None, result="x")
        if first == BOT:
            return Board(second, BOT) if self._due[second] >= 0 else Board(BOT, second)
        better, worse = sorted((first, second), key=self._place.__getitem__)
        lead = self._due[better] - self._due[worse] or self._due[better] or (-1) ** index
        return Board(better, worse) if lead > 0 else Board(worse, better)


def _claim_to_x(sides: Sequence[int]) -> int:
    """Negative for a claim to O. `sides` holds 1 for each game as X, and -1 for each as O."""
    balance = sum(sides)
    if abs(balance) >= 2:
        return -2 * balance
    if len(sides) >= 2 and sides[-1] == sides[-2]:
        return -_MUST * sides[-1]
    return -2 * balance or (-sides[-1] if sides else 0)


def _pair(one: int, other: int) -> Pair:
    return (one, other) if one < other else (other, one)


def _cheapest(everyone: Sequence[int], costs: Mapping[Pair, int]) -> list[Pair] | None:
    import rustworkx

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    node = dict(zip(everyone, graph.add_nodes_from(everyone), strict=True))
    ceiling = max(costs.values(), default=0) + 1
    graph.add_edges_from([(node[one], node[other], ceiling - cost) for (one, other), cost in costs.items()])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    pairs = sorted(_pair(everyone[one], everyone[other]) for one, other in matching)
    return pairs if 2 * len(pairs) == len(everyone) else None


def _keeping_rounds_possible(
    everyone: Sequence[int], costs: Mapping[Pair, int], rounds: int
) -> list[Pair] | None:
    """With many rounds for few players, the cheapest pairing may leave none for a later round."""
    best = _cheapest(everyone, costs)
    fewest = min(Counter(player for pair in costs for player in pair).values(), default=0)
    # Dirac's theorem: there is a pairing for as long as each may still meet half of all.
    if best is None or rounds <= 1 or fewest - (rounds - 1) >= len(everyone) // 2:
        return best
    for pairs in _alternatives(everyone, costs, best):
        if _first_of_a_plan(everyone, costs.keys() - set(pairs), rounds - 1):
            return pairs
    return _first_of_a_plan(everyone, costs.keys(), rounds) or best


def _alternatives(
    everyone: Sequence[int], costs: Mapping[Pair, int], best: list[Pair]
) -> Iterator[list[Pair]]:
    yield best
    for dropped in sorted(best, key=costs.__getitem__, reverse=True)[:_ALTERNATIVES]:
        if pairs := _cheapest(everyone, {pair: cost for pair, cost in costs.items() if pair != dropped}):
            yield pairs


def _first_of_a_plan(everyone: Sequence[int], allowed: Collection[Pair], rounds: int) -> list[Pair] | None:
    """The first of `rounds` pairings that share no pair.

    Each attempt has fixed costs, so a plan found now is found again next round. The first attempt follows the
    circle method, which makes a plan for any number of rounds that a new tournament may have.
    """
    size = len(everyone)
    circle = {
        _pair(everyone[one], everyone[other]): number
        for number in range(size - 1)
        for one, other in circle_round(size, number)
    }
    for attempt in range(_PLANS):
        random = Random(attempt)
        fixed = {pair: random.getrandbits(48) for pair in circle} if attempt else circle
        left, plan = {pair: fixed[pair] for pair in fixed if pair in allowed}, []
        while pairs := _cheapest(everyone, left):
            plan.append(pairs)
            if len(plan) == rounds:
                return plan[0]
            for pair in pairs:
                del left[pair]
    return None
