"""Real clients play through a round-robin proxy while faults strike. Each keeps what it was shown."""

import asyncio
import contextlib
import threading
from collections import Counter
from random import Random

import msgspec

from duelhall_client.frontend import Launch
from duelhall_client.servers import RemoteServer
from duelhall_client.session import Session
from duelhall_server.games.registry import load_game
from duelhall_server.kit.record import Record, play_back
from duelhall_shared.replies import Chat


class Witness:
    """Moves at random, and numbers its chat. It stops at the end of a game once told to."""

    def __init__(self, url, name, start, run):
        self.name, self._run, self._random = name, run, Random(name)
        self.session = Session(Launch(RemoteServer(url), RemoteServer, start, name), self)
        self.code = None
        self.boards = set()  # (game's number, seq, cells)
        self.moves = Counter()  # that it sent, by (game's number, cell)
        self.said, self.heard, self.refusals = [], [], []

    @property
    def view(self):
        return self.session.conversation.view

    def show(self, update):
        self.heard += [
            (news.sender, news.text) for news in update.news if isinstance(news, Chat) and not news.bot
        ]
        if update.view and update.view.rows:
            self.code = update.view.code
            self.boards.add((update.view.round, update.view.seq, "".join(update.view.rows)))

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
                cell = self._random.choice(view.legal)
                self.moves[view.round, cell] += 1
                self.session.act(cell)


class Run:
    def __init__(self, proxy, duos, solos, think_seconds=0.15):
        self._proxy, self._duos, self._solos = proxy, duos, solos
        self.think_seconds = think_seconds
        self.winding_down = False
        self.tables = []  # each a list of its witnesses
        self.struck = Counter()
        self._tasks = []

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
        """`faults` are blocking functions. Play must go on after each before the next strikes."""
        try:
            for _ in range(self._duos):
                host = await self._seat({"mode": "duo", "game": "classic"})
                self.tables.append([host, await self._seat({"mode": "join", "code": host.view.code})])
            for _ in range(self._solos):
                self.tables.append([await self._seat({"mode": "solo", "game": "classic", "bot": "pro"})])
            for fault in faults:
                goal = self._shown() + 3 * len(self.tables)
                assert await self._until(lambda goal=goal: self._shown() >= goal, patience), (
                    "play has stopped"
                )
                await asyncio.to_thread(fault)
                self.struck[fault.__name__] += 1
            self.winding_down = True
            await self._until(lambda: all(map(_at_rest, self.tables)), patience)
        finally:
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)

    def check(self, server):
        """What went wrong, by the server's records; and how many games and moves they hold."""
        problems, totals = [], Counter()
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
                plies = list(play_back(load_game(record.game), record))
                totals.update(games=1, moves=len(record.actions))
                if {cells for game, _, cells in shown if game == number} - {
                    ply.position.state.cells for ply in plies
                }:
                    problems.append(f"{code}: a shown move of game {number} is lost")
                for witness in table:
                    stored = Counter(
                        (number, p.action) for p in plies[1:] if record.players[p.side].name == witness.name
                    )
                    if stored != Counter({key: n for key, n in witness.moves.items() if key[0] == number}):
                        problems.append(f"{code}: the moves stored in game {number} are not the moves sent")
        return problems, totals


def _at_rest(table):
    views = [witness.view for witness in table]
    chat = sum(len(witness.said) for witness in table)
    settled = all(witness.session.conversation.idle and len(witness.heard) >= chat for witness in table)
    return settled and all(view.phase == "over" and view.round == views[0].round for view in views)


def cluster_faults(nodes, postgres, valkey, proxy, random):
    def kill_a_node():
        random.choice(nodes).restart()

    def kill_both_nodes():
        for node in nodes:
            node.kill()
        for node in nodes:
            node.launch()
        for node in nodes:
            node.await_listening()

    def stop_valkey():
        valkey.stop()
        threading.Event().wait(2.5)  # how long the fault lasts: the nodes fall back on polling meanwhile
        valkey.start()

    def restart_postgres():
        postgres.stop()
        postgres.start()

    def cut_connections():
        proxy.cut(lambda: random.random() < 0.5)

    return [kill_a_node, cut_connections, restart_postgres, stop_valkey, kill_both_nodes]
