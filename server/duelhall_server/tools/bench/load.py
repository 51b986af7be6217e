"""The workload: duos that play random legal moves, and replay when a game ends."""

import asyncio
import time
from collections import Counter, deque
from collections.abc import Sequence
from random import Random

import msgspec
from msgspec import Struct

from duelhall_server.tools.bench.socket import LeanSocket
from duelhall_shared.errors import DuelError
from duelhall_shared.replies import PROTOCOL

SEATING_AT_ONCE = 20
PATIENCE_SECONDS = 30


class Report(Struct):
    matches: int
    seconds: float
    moves: int  # marks: the two answers to each end menu are extra work that is not counted
    moves_per_second: float
    p50_ms: float
    p99_ms: float
    errors: dict[str, int]
    generator_cpu_seconds: float
    bytes_a_viewer: int  # for each move, besides `legal`


class _Frame(Struct, gc=False):
    type: str
    code: str | None = None
    reason: str = ""
    seq: int = 0
    phase: str = ""
    legal: msgspec.Raw = msgspec.Raw(b"[]")


_decode = msgspec.json.Decoder(_Frame).decode
_decode_legal = msgspec.json.Decoder(list[str]).decode
_encode = msgspec.json.Encoder().encode


class _Player:
    def __init__(self, load: "Load", url: str) -> None:
        self._load = load
        self.socket = LeanSocket(url, self._received, lambda: load.errors.update(["Disconnected"]))
        self.opponent = self
        self.view = _Frame("view")
        self.moved_at: dict[int, float] = {}  # by seq
        self._last_id = 0
        self._expected: tuple[str, asyncio.Future[_Frame]] | None = None

    async def request(self, phase: str, **message: object) -> _Frame:
        self._expected = (phase, asyncio.get_running_loop().create_future())
        self.socket.send(_encode(message))
        try:
            return await self._expected[1]
        finally:
            self._expected = None

    def _received(self, text: bytes) -> None:
        frame = _decode(text)
        self._load.bytes_received += len(text) - len(frame.legal)
        if self._expected and not self._expected[1].done():
            if frame.type == "error":
                self._expected[1].set_exception(DuelError(f"the server refused: {frame.reason}"))
            elif self._expected[0] == ("menu" if frame.type == "page" else frame.phase):
                self._expected[1].set_result(frame)
        if frame.type == "error":
            self._load.errors[frame.code or ""] += 1
        elif frame.type == "view" and frame.seq > self.view.seq:
            self.view = frame
            if moved_at := self.opponent.moved_at.pop(frame.seq - 1, None):
                self._load.latencies.append(time.perf_counter() - moved_at)
            if len(frame.legal) > len(b"[]"):
                self._load.wants_to_act(self)

    def act(self, random: Random) -> None:
        action = "replay"
        if self.view.phase == "playing":
            legal = _decode_legal(self.view.legal)
            while (action := random.choice(legal)).startswith("hold"):  # which would decide nothing
                pass
            self.moved_at[self.view.seq] = time.perf_counter()
        message = b'{"type":"act","seq":%d,"action":"%b"' % (self.view.seq, action.encode())
        self._last_id += 1
        self.socket.send(message + (b',"id":%d}' % self._last_id if self._load.features else b"}"))


class Load:
    def __init__(
        self,
        socket_url: str,
        password: str | None = None,
        game: str = "classic",
        features: Sequence[str] = (),
    ) -> None:
        """Players who name `features` also number their messages, as our own clients do."""
        self.features, self._game = features, game
        self.bytes_received = 0
        self.errors: Counter[str] = Counter()
        self.latencies: list[float] = []
        self._url, self._password = socket_url, password
        self._players: list[_Player] = []
        self._ready: deque[_Player] = deque()
        self._unpaced = False
        self._random = Random(0)

    def wants_to_act(self, player: _Player) -> None:
        if self._unpaced or player.view.phase == "over":
            player.act(self._random)
        else:
            self._ready.append(player)

    async def seat(self, matches: int) -> None:
        pending = iter(range(matches))

        async def work() -> None:
            for _ in pending:
                async with asyncio.timeout(PATIENCE_SECONDS):
                    await self._seat_pair()

        try:
            await asyncio.gather(*(work() for _ in range(SEATING_AT_ONCE)))
        except OSError as error:
            raise DuelError(f"cannot reach the server at {self._url}: {str(error) or 'no answer'}") from None

    async def _seat_pair(self) -> None:
        host, guest = _Player(self, self._url), _Player(self, self._url)
        host.opponent, guest.opponent = guest, host
        self._players += (host, guest)
        for player, name in ((host, "Bench A"), (guest, "Bench B")):
            await player.socket.open()
            asked = {"password": self._password} | ({"features": self.features} if self.features else {})
            await player.request("menu", type="hello", protocol=PROTOCOL, name=name, **asked)
        waiting = await host.request("waiting", type="new", game=self._game)
        await guest.request("playing", type="join", code=waiting.code)

    async def play(self, seconds: float, rate: float | None) -> Report:
        """Without a `rate` in moves a second, every move is answered at once."""
        self.latencies, self._unpaced, sent = [], rate is None, 0
        self.bytes_received = 0
        started, cpu = time.perf_counter(), time.process_time()
        while (elapsed := time.perf_counter() - started) < seconds:
            while self._ready and (rate is None or sent < elapsed * rate):
                self._ready.popleft().act(self._random)
                sent += 1
            await asyncio.sleep(0.001 if rate else 0.05)
        self._unpaced = False
        times = sorted(self.latencies)
        p50, p99 = (round(1000 * times[int(len(times) * share)], 2) if times else 0 for share in (0.5, 0.99))
        spent = round(time.process_time() - cpu, 2)
        matches = len(self._players) // 2
        return Report(
            matches,
            round(elapsed, 2),
            len(times),
            round(len(times) / elapsed),
            p50,
            p99,
            dict(self.errors),
            spent,
            self.bytes_received // (2 * len(times) or 1),
        )

    async def leave(self) -> None:
        """Quits, so that the server is left with no open table."""
        self._ready.clear()
        for player in self._players:
            player.socket.send(b'{"type":"line","text":"quit"}')
            player.socket.close()
        await asyncio.sleep(0)
