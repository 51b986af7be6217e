"""Asking a worker for the best moves, behind the bots' live ones, and putting its answer in words."""

import asyncio
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from duelhall_server.bots.jobs import Job
from duelhall_server.features.advisor.match import ME, Match, without
from duelhall_server.games.triad.cards import FACE_DOWN, Cards
from duelhall_server.games.triad.pool import pack
from duelhall_server.games.triad.state import Move, State
from duelhall_server.hall.hall import Hall
from duelhall_server.kit.brain import Budget
from duelhall_server.ui.session import Session

OWN_TURN_SECONDS, THEIR_TURN_SECONDS = 0.3, 0.05
WAIT_SECONDS = 0.08  # after which the page is shown without the advice, and again with it
KEPT = 200
CELL_WORDS = (
    "top left", "top middle", "top right", "middle left", "centre", "middle right",
    "bottom left", "bottom middle", "bottom right",
)  # fmt: skip


class Advice(Struct, frozen=True):
    moves: list[tuple[Move, tuple[float, float, float]]]  # best first, with the mover's chances
    deals: int


class Advise(Job, frozen=True):
    seen: State
    maybe: Cards

    def run(self, budget: Budget) -> Advice:
        from duelhall_server.games.triad.bots.advising import best_moves  # numba, for workers alone

        return Advice(*best_moves(self.seen, self.maybe, budget.seconds))


class Advisers:
    """Each player has one question in the pool at a time, and keeps its answer."""

    def __init__(self, hall: Hall) -> None:
        self._pool = hall.pool
        self._asked: dict[int, tuple[Advise, asyncio.Future[Any]]] = {}

    async def advice(self, session: Session, match: Match, cards: str) -> Advice | None:
        """None while it is being worked out: the page is then drawn again."""
        seen, player = replace(match.state(), pool=pack(cards)), session.player.person.id
        job = Advise("triad", seen, without(match.maybe, match.seen_of_theirs))
        known, answer = self._asked.pop(player, (None, None))
        if answer is None or known != job or (answer.done() and answer.exception()):
            if answer is not None:
                answer.cancel()
            seconds = OWN_TURN_SECONDS if seen.mover == ME else THEIR_TURN_SECONDS
            answer = asyncio.ensure_future(self._pool.ask(job, seconds, background=True))
        self._asked[player] = job, answer
        if len(self._asked) > KEPT:
            self._asked.pop(next(iter(self._asked)))[1].cancel()
        await asyncio.wait([answer], timeout=WAIT_SECONDS)
        if answer.done() and not answer.cancelled() and not answer.exception():
            advice: Advice = answer.result()
            return advice
        answer.add_done_callback(lambda done: done.cancelled() or done.exception() or session.look_again())
        return None


def move_in_words(state: State, move: Move) -> str:
    return f"{state.cards[move[0]].name}, {CELL_WORDS[move[1]]}"


def is_exact(state: State) -> bool:
    return FACE_DOWN not in state.cards and "chaos" not in state.rules


def chances_in_words(state: State, chances: tuple[float, float, float]) -> str:
    """The player's own, whoever is to move."""
    win, draw, lose = chances if state.mover == ME else chances[::-1]
    return f"win {win:.0%}, draw {draw:.0%}, lose {lose:.0%}"
