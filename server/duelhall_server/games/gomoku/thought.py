"""What a search is allowed, and what it found."""

import math

from msgspec import Struct
from msgspec.structs import replace

WIN = 30_000  # less the plies until the line is made
PROVEN = WIN - 1000
LOGIT = 200  # the score at which the odds of winning are e to 1


class Limits(Struct, frozen=True):
    seconds: float = 0  # 0 is no limit, and likewise for nodes
    nodes: int = 0
    depth: int = 60
    sight: int = 16  # the most fours in a row that are read out at the end of a line of play
    threats: int = 16  # the most threes and fours in a row that a proof is sought with
    remembers: bool = False  # it builds on the searches before, and so cannot be repeated
    explains: bool = False  # it looks on for a quicker win, and gives the `sequel`

    def part(self, share: float) -> "Limits":
        return replace(self, seconds=self.seconds * share, nodes=math.ceil(self.nodes * share))


class Thought(Struct, frozen=True):
    move: int
    score: int  # for the side that is to move
    depth: int = 0
    nodes: int = 0
    forced: bool = False  # the only move, so it was not searched and has no score
    sequel: tuple[int, ...] = ()  # the moves that are expected after it
    is_counted: bool = True  # a proven score tells within how many plies
