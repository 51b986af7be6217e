"""Having the engine go through finished games, behind the bots' live moves and only while somebody looks."""

import asyncio
import contextlib
import time
from collections.abc import Callable
from typing import Any

from msgspec import Struct

from duelhall_server.bots import review
from duelhall_server.bots.jobs import FollowLine, Job, LineMove, Weights
from duelhall_server.bots.review import Review
from duelhall_server.bots.worker_process import WorkerFailed
from duelhall_server.features.analysis.records import StoredGame, find_stored
from duelhall_server.games.registry import load_game
from duelhall_server.hall.hall import Hall
from duelhall_server.hall.player import Player
from duelhall_server.kit.variations import Tree
from duelhall_server.ui.session import Session

TELL_EVERY_SECONDS = 0.5
KEPT_STUDIES = 32  # besides those that are being looked at
MOST_LINES = 12


class Reader(Struct, frozen=True):
    is_looking: Callable[[], bool]
    on_progress: Callable[[], None]


class Study:
    """One game's review, as far as it has got."""

    def __init__(self, game: StoredGame, tree: Tree) -> None:
        self.game, self.record, self.tree = game, game.record, tree
        self.plies = plies = [node.ply for node in tree.nodes.values()]
        self.questions = review.questions(game.record.game, plies)
        self.answers: dict[int, Weights] = {}
        self.review = Review({}, exact=False)
        self.lines: dict[int, tuple[LineMove, ...]] = {}  # what should have been played, by action number
        self.is_done = False
        self.rests = asyncio.Event()  # it is done, or nobody looks, or the engine failed
        self.readers: dict[int, Reader] = {}  # by player
        self.rests.set()
        result = plies[-1].position.result
        self.is_drawn = result is not None and result.winner is None

    def is_read(self) -> bool:
        self.readers = {player: reader for player, reader in self.readers.items() if reader.is_looking()}
        return bool(self.readers)

    def tell_readers(self) -> None:
        if self.is_read():
            for reader in self.readers.values():
                reader.on_progress()


class Reviews:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._seconds = review.SECONDS_AN_ACTION * hall.settings.bot_seconds
        self._studies: dict[str, Study] = {}  # by link, the most recently used last

    async def study(self, player: Player, link: str, reader: Reader) -> Study:
        """At once. Each has one job in the pool at a time, so that no review can fill it."""
        study = self._studies.get(link)
        if study and study.tree.game is not load_game(study.record.game):  # its author has changed it
            study = None
        if not (study and study.is_read() and player.person.id in study.readers):
            game = await find_stored(self._hall, player.quota, link=link)
            if study is None or study.game != game:  # or one of its players has been deleted since
                study = Study(game, await asyncio.to_thread(Tree, load_game(game.record.game), game.record))
        self._studies.pop(link, None)
        unread = [key for key, other in self._studies.items() if other.rests.is_set()]
        for key in unread[:-KEPT_STUDIES]:
            del self._studies[key]
        self._studies[link] = study
        study.readers[player.person.id] = reader
        if study.rests.is_set() and not study.is_done:
            study.rests.clear()
            self._hall.tasks.spawn(self._work(study))
        return study

    async def _work(self, study: Study) -> None:
        try:
            await self._weigh(study)
            await self._follow_lines(study)
            study.is_done = True
        except WorkerFailed:  # the next look at it tries again
            return
        finally:
            study.rests.set()
        study.tell_readers()

    async def _weigh(self, study: Study) -> None:
        """From the end, where games are decided."""
        told_at = time.monotonic()
        for number, question in reversed(study.questions.items()):
            if number not in study.answers:
                study.answers[number] = await self._ask(study, question, self._seconds)
            if time.monotonic() - told_at > TELL_EVERY_SECONDS:
                study.review, told_at = review.conclude(study.plies, study.answers), time.monotonic()
                study.tell_readers()
        study.review = review.conclude(study.plies, study.answers)

    async def _follow_lines(self, study: Study) -> None:
        for number, finding in list(study.review.findings.items())[::-1][:MOST_LINES]:
            if number not in study.lines:
                asked, better = study.questions[number], (finding.winning or finding.better)[0]
                job = FollowLine(asked.game, asked.state, asked.side, better)
                study.lines[number] = await self._ask(study, job, 2 * self._seconds)

    async def _ask(self, study: Study, job: Job, seconds: float) -> Any:
        if not study.is_read():
            raise WorkerFailed("nobody waits for it")
        return await self._hall.pool.ask(job, seconds, background=True)


async def follow_study(session: Session, link: str, path: str, patience: float | None) -> Study:
    """It goes on while the player's page is at that path, which is drawn again as it does."""
    is_opening = True

    def is_looking() -> bool:
        return session.socket.open and (is_opening or session.place.page.startswith(path))

    def on_progress() -> None:
        if not is_opening:
            (session.look_again if study.is_done else session.show_progress)()

    try:
        study = await session.hall.service(Reviews).study(
            session.player, link, Reader(is_looking, on_progress)
        )
        if patience != 0:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(patience):
                    await study.rests.wait()
    finally:
        is_opening = False
    return study
