"""What a node shows of tournaments. It reads each once for all who look, and tells entrants the news."""

import asyncio
import time
from weakref import WeakValueDictionary

from msgspec import Struct

from duelhall_server.features.tournaments import store
from duelhall_server.features.tournaments.report import Report, make_report
from duelhall_server.features.tournaments.rules import progress
from duelhall_server.features.tournaments.rules.state import News, Tournament
from duelhall_server.hall.hall import Hall
from duelhall_server.hall.player import Quota
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.invitations import is_code, read_invitation
from duelhall_shared.replies import Note
from duelhall_shared.text import quoted

RECENT_SECONDS = 15  # a change may be committed this long after it was stamped
REREAD_SECONDS = 3  # a new nickname or /hide changes no tournament, and so is only found by looking
REDRAWS_AT_ONCE, PAUSE_SECONDS = 8, 0.04


class _Cached(Struct):
    reading: store.Reading
    report: Report
    read_at: float


class _Shown(Struct, frozen=True):
    report: Report
    until: float


def unknown(code: str) -> Refusal:
    return Refusal(Code.UNKNOWN_CODE, f"There is no tournament {code} on this server.")


class LiveReports:
    def __init__(self, hall: Hall) -> None:
        self._database, self._players, self._clock = hall.database, hall.players, hall.clock
        self._cache: dict[str, _Cached] = {}
        self._readers: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._onlookers: dict[int, _Shown] = {}  # by player
        self._told: dict[str, int] = {}  # the number of each tournament's last news

    async def report(self, code: str, seconds: float = 0) -> Report | None:
        """At most `seconds` old. Those who ask together share one read."""
        since = time.monotonic() - seconds
        async with self._readers.setdefault(code, asyncio.Lock()):
            known, started = self._cache.get(code), time.monotonic()
            if known and known.read_at > since:
                return known.report
            reading = await self._database.read(store.read, code, known.reading if known else None)
            if reading is None:
                self._cache.pop(code, None)
                return None
            if known and known.reading == reading:
                report = known.report
            else:
                current = progress.add_results(reading.stored, reading.results, self._clock.now())
                report = make_report(current, reading.people)
            self._cache[code] = _Cached(reading, report, started)
            return report

    async def find(self, invitation: str, quota: Quota, seconds: float = 0) -> Report | None:
        """For what may be a guess. A miss is not charged as a wrong code, since it may be a table's."""
        quota.check("wrong codes")
        code = read_invitation(invitation)[1]
        return await self.report(code, seconds) if is_code(code) else None

    async def get(self, invitation: str, quota: Quota) -> Report:
        report = await self.find(invitation, quota)
        if report is None:
            quota.charge("wrong codes")
            raise unknown(quoted(invitation))
        return report

    def follow(self, player: int, report: Report, seconds: float) -> None:
        """Has the player look again, once: when the report is out of date, or at the latest in `seconds`."""
        self._onlookers[player] = _Shown(report, time.monotonic() + seconds)

    async def catch_up(self) -> None:
        revisions = await self._database.read(store.changed_since, self._clock.now() - RECENT_SECONDS)
        connected = self._players.connected
        self._onlookers = {player: seen for player, seen in self._onlookers.items() if player in connected}
        wanted = {seen.report.tournament.code for seen in self._onlookers.values()} | revisions.keys()
        for code in wanted:
            known = self._cache.get(code)
            is_behind = known is None or known.reading.revision < revisions.get(code, 0)
            await self.report(code, 0 if is_behind else REREAD_SECONDS)
            if code in revisions and code in self._cache:
                await self._tell_news(self._cache[code])
        stale = time.monotonic() - REREAD_SECONDS
        self._cache = {
            c: cached for c, cached in self._cache.items() if c in wanted or cached.read_at > stale
        }
        self._told = {code: number for code, number in self._told.items() if code in revisions}
        await self._redraw()

    async def _redraw(self) -> None:
        redrawn = 0
        for player, seen in list(self._onlookers.items()):
            cached = self._cache.get(seen.report.tournament.code)
            is_current = cached is not None and cached.report is seen.report and time.monotonic() < seen.until
            if self._onlookers.get(player) is seen and not is_current:
                del self._onlookers[player]
                self._players.look_again(player)
                redrawn += 1
                if redrawn % REDRAWS_AT_ONCE == 0:
                    await asyncio.sleep(PAUSE_SECONDS)

    async def _tell_news(self, cached: _Cached) -> None:
        tournament = cached.reading.stored
        told, recent = self._told.get(tournament.code, 0), self._clock.now() - RECENT_SECONDS
        for news in tournament.news:
            if news.number > told and news.at > recent and news.text:
                is_ending = news.text in progress.ENDINGS.values() and not news.is_announcement
                await self._tell(tournament, news, cached.report.stage_line if is_ending else news.text)
                self._told[tournament.code] = news.number

    async def _tell(self, tournament: Tournament, news: News, text: str) -> None:
        audience = set(news.to or (*tournament.active, tournament.organiser))
        if news.is_announcement:
            blocks = await self._database.read(store.blocks_among, tournament.code)
            audience -= {player for player, blocked in blocks if blocked == tournament.organiser}
            text = f"The organiser announces: {text}"
        for count, listener in enumerate(audience, 1):
            if player := self._players.connected.get(listener):
                player.client.tell(Note(text=text, urgent=news.is_announcement))
                player.client.look_again()
            if count % (4 * REDRAWS_AT_ONCE) == 0:
                await asyncio.sleep(0)
