"""The engine behind the analysis board. It looks at a position for longer and longer, while a player does."""

import asyncio
import contextlib
from dataclasses import dataclass, field

import msgspec

from duelhall_server.bots.jobs import Advice, Analyse
from duelhall_server.bots.worker_process import WorkerFailed
from duelhall_server.games.registry import load_game
from duelhall_server.hall.hall import Hall
from duelhall_server.ui.session import Session

GLANCE_SECONDS = 0.05
DEEPER_SECONDS = (0.25, 0.6, 1.5, 3)  # each a search of its own, where a bot has a second for its move
KEPT_POSITIONS = 2000
_CHECK_SECONDS = 0.25  # whether the player still looks
_WAIT_SECONDS = 3  # for a page that will not be drawn again


@dataclass
class Thought:
    """About one position, for all who look at it."""

    advice: Advice | None = None
    searches: int = 0

    def take(self, advice: Advice) -> None:
        """On a busy machine a longer search may get less far."""
        self.searches += 1
        if self.advice is None or advice.is_final or advice.analysis.depth >= self.advice.analysis.depth:
            self.advice = advice

    @property
    def is_done(self) -> bool:
        return self.searches > len(DEEPER_SECONDS) or bool(self.advice and self.advice.is_final)


@dataclass
class Watch:
    session: Session
    path: str
    thought: Thought
    task: asyncio.Task[None] | None = None
    has_failed: bool = False
    is_drawn: bool = False
    is_worth_showing: asyncio.Event = field(default_factory=asyncio.Event)

    def is_looking(self) -> bool:
        session = self.session
        return session.socket.open and (not self.is_drawn or session.place.page.startswith(self.path))


class Engine:
    """Each player has one search at a time."""

    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._thoughts: dict[object, Thought] = {}  # the most recently used last
        self.watches: dict[int, Watch] = {}  # by player

    async def watch(self, session: Session, path: str, job: Analyse) -> Watch:
        """Gives what is known so far. The player's page at that path is drawn again as more is."""
        player, thought = session.player.person.id, self._thought(job)
        watch = self.watches.get(player)
        if watch and (watch.session, watch.path) == (session, path) and watch.thought is thought:
            return watch
        self.stop(session)
        watch = Watch(session, path, thought)
        if not thought.is_done:
            self.watches[player] = watch
            watch.task = self._hall.tasks.spawn(self._deepen(watch, job))
            if thought.searches < 2 and (job.is_instant or session.is_drawn_once):
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(_WAIT_SECONDS):
                        await watch.is_worth_showing.wait()
        watch.is_drawn = True
        return watch

    def stop(self, session: Session) -> None:
        if (watch := self.watches.pop(session.player.person.id, None)) and watch.task:
            watch.task.cancel()

    def _thought(self, job: Analyse) -> Thought:
        key = load_game(job.game), msgspec.json.encode(job)  # its author may reload a game
        thought = self._thoughts[key] = self._thoughts.pop(key, Thought())
        if len(self._thoughts) > KEPT_POSITIONS:
            del self._thoughts[next(iter(self._thoughts))]
        return thought

    async def _deepen(self, watch: Watch, job: Analyse) -> None:
        thought, pool, scale = watch.thought, self._hall.pool, min(1, self._hall.settings.bot_seconds)
        try:
            while not thought.is_done:
                done = thought.searches
                search = (
                    pool.ponder(job, scale * DEEPER_SECONDS[done - 1])
                    if done
                    else pool.glance(job, GLANCE_SECONDS)
                )
                if (advice := await _while_looking(watch, asyncio.ensure_future(search))) is None:
                    break
                if thought.searches == done:  # or somebody else's search has been quicker
                    thought.take(advice)
                if done or thought.is_done:
                    watch.is_worth_showing.set()
                if watch.is_drawn:
                    watch.session.show_progress()
        except WorkerFailed:  # it stays listed while the player looks, so that drawing it starts nothing
            watch.has_failed = True
            watch.is_worth_showing.set()
            watch.session.show_progress()
            await _while_looking(watch, asyncio.get_running_loop().create_future())
        if self.watches.get(player := watch.session.player.person.id) is watch:
            del self.watches[player]


async def _while_looking(watch: Watch, search: asyncio.Future[Advice]) -> Advice | None:
    try:
        while not search.done():
            await asyncio.wait([search], timeout=_CHECK_SECONDS)
            if not watch.is_looking():
                return None
        return search.result()
    finally:
        search.cancel()
