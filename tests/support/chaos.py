"""Real clients play through a round-robin proxy while faults strike. Each keeps what it was shown."""

import asyncio
import contextlib
import itertools
import math
import threading
import time
from collections import Counter
from random import Random

import msgspec

from duelhall_client.frontend import Launch
from duelhall_client.servers import RemoteServer
from duelhall_client.session import Session
from duelhall_server.games.registry import load_game
from duelhall_server.kit.record import Record, play_back
from duelhall_server.kit.sides import BySide, other
from duelhall_shared.replies import Chat
from tests.support.chaos_tournament import Tournaments
from tests.support.proxy import Proxy
from tests.support.server import Server, frozen
from tests.support.services import Postgres, Valkey
from tests.support.wall_clock import WallClock

GAMES = {
    "classic": {},
    "party": {"pick_seconds": 0},  # or a pick that a fault delays is rightly refused
    "gomoku": {"size": 7, "k": 4},
    "tactics": {},
    "triad": {},
}
CLOCK = "0.5+2"
CHARGED_SECONDS = 0.75  # of an outage, at most: a heartbeat, and the error of measuring from outside
lasts = threading.Event().wait  # how long a fault lasts


class Witness:
    """Moves at random, and numbers its chat. It stops at the end of a game once told to."""

    def __init__(self, url, name, start, run):
        self.name, self._run, self._random = name, run, Random(name)
        self.session = Session(Launch(RemoteServer(url), RemoteServer, start, name), self)
        self.code = None
        self.boards = set()  # (game's number, seq, rows)
        self.moves = Counter()  # that it sent, by (game's number, action)
        self._sent = set()
        self.said, self.heard, self.refusals = [], [], []

    @property
    def view(self):
        return self.session.conversation.view

    def show(self, update):
        self.heard += [
            (news.sender, news.text) for news in update.news if isinstance(news, Chat) and not news.bot
        ]
        if update.view and update.view.now:
            self._run.saw_time(update.view.now)
        if update.view and update.view.rows:
            self.code = update.view.code
            self.boards.add((update.view.round, update.view.seq, update.view.rows))

    def show_refusal(self, reason):
        if "Send it again" not in reason:
            self.refusals.append(reason)

    def show_link(self, trouble):
        pass

    async def play(self):
        while True:
            await asyncio.sleep(self._random.expovariate(1 / self._run.think_seconds))
            view = self.view
            if not (view and view.legal and view.awaiting and self.session.conversation.idle):
                continue
            if view.phase == "over":
                if not self._run.winding_down:
                    self.session.act("replay")
            elif self._random.random() < 0.2:
                self.said.append((self.name, f"message {len(self.said)}"))
                self.session.type_line(f"/msg {self.said[-1][1]}")
            else:
                # The same action twice in one decision, such as a hold, would rightly count as a repeat.
                fresh = [action for action in view.legal if (view.seq, action) not in self._sent]
                action = self._random.choice(fresh)
                self._sent = {sent for sent in self._sent if sent[0] == view.seq} | {(view.seq, action)}
                self.moves[view.round, action] += 1
                self.session.act(action)


class Run:
    def __init__(self, proxy, duos, solos, think_seconds=0.15, entrants=0):
        """With `entrants`, so many more clients play tournaments meanwhile."""
        self.tournaments = Tournaments(proxy.url, entrants) if entrants else None
        self._proxy, self._duos, self._solos = proxy, duos, solos
        self.think_seconds = think_seconds
        self.winding_down = False
        self.tables = []  # each a list of its witnesses
        self.struck = Counter()
        self._tasks = []
        # For the start and each fault: its name, its outage, and how far the tables' time then led ours.
        self._spells = [["the start", 0, -math.inf]]

    def saw_time(self, now):
        self._spells[-1][2] = max(self._spells[-1][2], now - time.monotonic())

    async def _seat(self, start):
        witness = Witness(self._proxy.url, f"Witness {len(self._tasks)}", start, self)
        self._tasks += [asyncio.create_task(witness.session.run()), asyncio.create_task(witness.play())]
        assert await self._until(lambda: witness.view, 60), "a client could not start"
        return witness

    async def _until(self, condition, seconds):
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not condition():
                    for task in self._tasks:
                        if task.done():
                            task.result()
                    await asyncio.sleep(0.01)
        return bool(condition())

    def _shown(self):
        return sum(len(witness.boards) for table in self.tables for witness in table)

    async def play(self, faults, patience=90):
        """`faults` are blocking functions. Play must go on after each before the next strikes.

        One that stops all play gives the seconds for which it did.
        """
        try:
            for number, game in zip(range(self._duos), itertools.cycle(GAMES)):
                options = GAMES[game] | ({} if number % 3 == 2 else {"clock": CLOCK})
                host = await self._seat({"mode": "duo", "game": game, "options": options})
                self.tables.append([host, await self._seat({"mode": "join", "code": host.view.code})])
            for _ in range(self._solos):
                self.tables.append([await self._seat({"mode": "solo", "game": "classic", "bot": "pro"})])
            if self.tournaments:
                self._tasks += map(asyncio.create_task, self.tournaments.work(self))
                assert await self._until(lambda: self.tournaments.codes, patience), "no tournament has opened"
            for fault in faults:
                goal = self._shown() + 2 * len(self.tables)
                assert await self._until(lambda goal=goal: self._shown() >= goal, patience), (
                    "play has stopped"
                )
                outage = await asyncio.to_thread(fault)
                self._spells.append([fault.__name__, outage or 0, -math.inf])
                self.struck[fault.__name__] += 1
            self.winding_down, self.think_seconds = True, 0.02
            await self._until(lambda: all(map(_at_rest, self.tables)), patience)
            if self.tournaments:
                await self._until(lambda: self.tournaments.at_rest, patience)
        finally:
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)

    def check(self, server):
        """What went wrong, by the server's records; and how many games and moves they hold."""
        problems, totals = [], Counter()
        for (*_, before), (fault, outage, after) in itertools.pairwise(self._spells):
            if before > -math.inf and after - before + outage > CHARGED_SECONDS:
                problems.append(f"{fault}: the clocks were charged {after - before + outage:.1f} s")
            if after > -math.inf and before - after > 600:
                problems.append(f"{fault}: the clocks went back")
        for table in self.tables:
            code = table[0].code
            shown = set().union(*(witness.boards for witness in table))
            if len(shown) != len({board[:2] for board in shown}):
                problems.append(f"{code}: two histories were shown")
            for witness in table:
                problems += [f"{code}: refused: {reason}" for reason in witness.refusals]
                for speaker in table:
                    if [chat for chat in witness.heard if chat[0] == speaker.name] != speaker.said:
                        problems.append(f"{code}: chat was lost or repeated")
            for number in sorted({board[0] for board in shown}):
                answer = server.get(f"/api/tables/{code}/games/{number}")
                if answer.status_code != 200:
                    problems.append(f"{code}: game {number} did not end")
                    continue
                record = msgspec.json.decode(answer.content, type=Record)
                totals.update({"games": 1, "moves": len(record.actions), record.game: 1})
                problems += [
                    f"{code}: game {number}: {problem}" for problem in _compare(record, number, table)
                ]
        if self.tournaments:
            problems += self.tournaments.check(server)
            totals["tournaments"] = len(self.tournaments.codes)
        return problems, totals


def _compare(record, number, witnesses):
    game = load_game(record.game)
    names = {side: player.name for side, player in record.players.items()}
    boards, stored = set(), Counter()
    for ply in play_back(game, record):
        if ply.number:
            stored[names[ply.side], ply.action] += 1
        if ply.step.swap:
            names = {other(side): name for side, name in names.items()}
        over = ply.position.result is not None
        boards.add(game.scene(ply.position.state, None, BySide("", ""), over).board.rows)
    if record.result.reason == "time":
        yield "it was lost on time"
    for witness in witnesses:
        if {rows for shown_in, _, rows in witness.boards if shown_in == number} - boards:
            yield "a shown move is lost"
        sent = Counter({action: n for (sent_in, action), n in witness.moves.items() if sent_in == number})
        kept = Counter({action: n for (name, action), n in stored.items() if name == witness.name})
        if sent != kept:
            yield f"{record.game} moves lost: {list(sent - kept)}, doubled: {list(kept - sent)}"


def _at_rest(table):
    views = [witness.view for witness in table]
    chat = sum(len(witness.said) for witness in table)
    settled = all(witness.session.conversation.idle and len(witness.heard) >= chat for witness in table)
    return settled and all(view.phase == "over" and view.round == views[0].round for view in views)


class Cluster:
    """Two nodes on PostgreSQL and Valkey behind a proxy, and the faults that can strike them."""

    def __init__(self, folder, random, longest_seconds):
        self._folder, self._random, self._longest_seconds = folder, random, longest_seconds

    def __enter__(self):
        with contextlib.ExitStack() as stack:
            start = stack.enter_context
            self._clocks = [start(WallClock()) for _ in range(3)]
            self._postgres, self._valkey = start(Postgres(self._clocks[0].variables)), start(Valkey())
            flags, db = ("--bus", self._valkey.url), self._postgres.url
            self.nodes = [
                start(Server(self._folder / name, *flags, db=db, variables=clock.variables))
                for name, clock in zip("ab", self._clocks[1:], strict=True)
            ]
            self.proxy = start(Proxy(*self.nodes))
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *error):
        return self._stack.__exit__(*error)

    @property
    def faults(self):
        """Each with its share of a long run."""
        return {
            self.kill_a_node: 3,
            self.cut_connections: 5,
            self.restart_postgres: 2,
            self.hang_postgres: 3,
            self.freeze_a_node: 3,
            self.step_the_stores_clock: 1,
            self.step_a_nodes_clock: 1,
            self.stop_valkey: 1,
            self.kill_both_nodes: 1,
        }

    def _a_while(self):
        """Mostly short, and sometimes past every time limit."""
        return self._longest_seconds * self._random.choice((0.05, 0.1, 0.1, 0.2, 0.2, 0.3, 0.5, 1))

    def kill_a_node(self):
        self._random.choice(self.nodes).restart()

    def kill_both_nodes(self):
        for node in self.nodes:
            node.kill()
        for node in self.nodes:
            node.launch()
        for node in self.nodes:
            node.await_listening()

    def freeze_a_node(self):
        with frozen(self._random.choice(self.nodes).process):
            lasts(self._a_while())

    def stop_valkey(self):
        self._valkey.stop()
        lasts(self._a_while())
        self._valkey.start()

    def restart_postgres(self):
        self._postgres.stop()
        lasts(seconds := self._a_while() / 2)
        self._postgres.start()
        return seconds

    def hang_postgres(self):
        with self._postgres.hung():
            lasts(seconds := self._a_while())
        return seconds

    def step_the_stores_clock(self):
        self._step(self._clocks[0])

    def step_a_nodes_clock(self):
        self._step(self._random.choice(self._clocks[1:]))

    def _step(self, clock):
        clock.step(self._random.choice((-3600, -5, 5, 3600)))

    def cut_connections(self):
        self.proxy.cut(lambda: self._random.random() < 0.5)
