"""Asking a worker for the best moves, behind the bots' live ones, and putting its answer in words."""

import asyncio
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from duelhall_server.bots.jobs import Job
from duelhall_server.features.advisor.match import ME, Match, without
from duelhall_server.games.triad.cards import Cards
from duelhall_server.games.triad.pool import pack
from duelhall_server.games.triad.state import Chances, Move, Rated, State
from duelhall_server.hall.hall import Hall
from duelhall_server.hall.player import Limit
from duelhall_server.kit.brain import Budget
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Refusal

OWN_TURN_SECONDS, THEIR_TURN_SECONDS = 0.3, 0.05
WAIT_SECONDS = 0.08  # after which the page is shown without the advice, and again with it
KEPT = 200
QUESTIONS = Limit("questions to the advisor", 40)  # on one's own turn. One on theirs counts for its time.
CELL_WORDS = (
    "top left", "top middle", "top right", "middle left", "centre", "middle right",
    "bottom left", "bottom middle", "bottom right",
)  # fmt: skip


class Advice(Struct, frozen=True):
    moves: list[Rated]  # best first
    deals: int


class Advise(Job, frozen=True):
    seen: State
    maybe: Cards

    def run(self, budget: Budget) -> Advice:
        from duelhall_server.games.triad.bots.advising import best_moves  # numba, for workers alone

        return Advice(*best_moves(self.seen, ME, self.maybe, budget.seconds))


class Advisers:
    """Each player has one question in the pool at a time, and keeps its answer."""

    def __init__(self, hall: Hall) -> None:
        self._pool = hall.pool
        self._asked: dict[int, tuple[Advise, asyncio.Future[Any]]] = {}

    async def advice(self, session: Session, match: Match, cards: str) -> Advice | str:
        """Or why there is none yet: the page is then drawn again."""
        seen, player = replace(match.state(), pool=pack(cards)), session.player.person.id
        job = Advise("triad", seen, without(match.maybe, match.seen_of_theirs))
        known, answer = self._asked.pop(player, (None, None))
        if answer is None or known != job:
            if answer is not None:
                answer.cancel()
            answer = asyncio.ensure_future(self._ask(session, job))
        self._asked[player] = job, answer
        if len(self._asked) > KEPT:
            self._asked.pop(next(iter(self._asked)))[1].cancel()
        await asyncio.wait([answer], timeout=WAIT_SECONDS)
        if not answer.done() or answer.cancelled():
            answer.add_done_callback(lambda done: done.cancelled() or session.look_again())
            return "Thinking…"
        if answer.exception():
            self._asked.pop(player, None)
            return "The engine has failed at this position. Enter the next move, or open the page again."
        advice: Advice = answer.result()
        return advice

    async def _ask(self, session: Session, job: Advise) -> Any:
        """A player who has asked too much waits for their turn, and can go on entering the match."""
        seconds = OWN_TURN_SECONDS if job.seen.mover == ME else THEIR_TURN_SECONDS
        while True:
            try:
                session.player.quota.check(QUESTIONS)
                break
            except Refusal as refusal:
                await asyncio.sleep(refusal.retry_after or 1)
        session.player.quota.charge(QUESTIONS, seconds / OWN_TURN_SECONDS)
        return await self._pool.ask(job, seconds, background=True)


def move_in_words(state: State, move: Move) -> str:
    return f"{state.cards[move[0]].name}, {CELL_WORDS[move[1]]}"


def chances_in_words(state: State, chances: Chances) -> str:
    """The player's own, whoever is to move."""
    win, draw, lose = chances if state.mover == ME else chances[::-1]
    return f"win {win:.0%}, draw {draw:.0%}, lose {lose:.0%}"
