"""The fault run's tournaments: real clients play one Swiss after another, for as long as faults strike."""

import asyncio
from collections import Counter
from random import Random

from duelhall_client.frontend import Launch
from duelhall_client.servers import RemoteServer
from duelhall_client.session import Session

ROUNDS = 4
_OPENING = ("/tournament classic", f"rounds={ROUNDS}", "no_show=900", "pause=1", "open")


class Member:
    """Moves at random at whatever table it is taken to, and keeps what it was shown there."""

    def __init__(self, url, name):
        self.name, self._random = name, Random(name)
        self.session = Session(Launch(RemoteServer(url), RemoteServer, {}, name), self)
        self.tables = {}  # in the order in which it came to them, each with the result that it saw
        self.refusals = []

    @property
    def view(self):
        return self.session.conversation.view

    @property
    def idle(self):
        return self.view is not None and self.session.conversation.idle

    def show(self, update):
        if update.view and update.view.code:
            result = update.view.result
            seen = result and (result.winner or "draw").lower()
            self.tables[update.view.code] = seen or self.tables.get(update.view.code)

    def show_refusal(self, reason):
        if "Send it again" not in reason:
            self.refusals.append(reason)

    def show_link(self, trouble):
        pass

    async def play(self, run):
        while True:
            await asyncio.sleep(self._random.expovariate(1 / run.think_seconds))
            if self.idle and self.view.phase == "playing" and self.view.legal:
                self.session.act(self._random.choice(self.view.legal))


class Tournaments:
    def __init__(self, url, entrants):
        self._organiser = Member(url, "Organiser")
        self._entrants = [Member(url, f"Entrant {number}") for number in range(100, 100 + entrants)]
        self._members = [self._organiser, *self._entrants]
        self.codes = []
        self.at_rest = False

    def work(self, run):
        """The coroutines that must be kept running."""
        sessions = [member.session.run() for member in self._members]
        return [*sessions, *(entrant.play(run) for entrant in self._entrants), self._organise(run)]

    async def _organise(self, run):
        organiser = self._organiser
        while not (run.winding_down and self.codes):
            await self._type([organiser], *_OPENING)
            self.codes.append(organiser.view.tournament.code)
            await self._type(self._entrants, f"/join {self.codes[-1]}")
            await self._type([organiser], "/start")
            await _until(lambda: any("is over" in line for line in organiser.view.lines))
        self.at_rest = True
        await asyncio.Event().wait()

    async def _type(self, members, *lines):
        for line in lines:
            await _until(lambda: all(member.idle for member in members))
            for member in members:
                member.session.type_line(line)
        await _until(lambda: all(member.idle for member in members))

    def check(self, server):
        problems = [f"{one.name} was refused: {why}" for one in self._members for why in one.refusals]
        boards = []
        for code in self.codes:
            state = server.get(f"/api/tournaments/{code}").raise_for_status().json()
            problems += [f"tournament {code}: {problem}" for problem in self._compare(state, server)]
            boards += [board for round in state["rounds"] for board in round]
        for entrant in self._entrants:
            own = {
                board["table"]: board["result"]
                for board in boards
                if entrant.name in (board["x"], board["o"])
            }
            if list(own) != list(entrant.tables):
                problems.append(f"{entrant.name} was taken to other tables than the rounds list")
            if any(seen not in (None, own.get(table)) for table, seen in entrant.tables.items()):
                problems.append(f"{entrant.name} was shown a result that is lost")
        return problems

    def _compare(self, state, server):
        names, points = sorted(entrant.name for entrant in self._entrants), Counter()
        boards = [board for round in state["rounds"] for board in round]
        if (state["stage"], len(state["rounds"])) != ("over", ROUNDS):
            yield f"it is {state['stage']} after {len(state['rounds'])} rounds"
        if any(
            sorted(str(board[side]) for board in round for side in "xo") != names for round in state["rounds"]
        ):
            yield "a round does not seat everyone once"
        if len({frozenset((board["x"], board["o"])) for board in boards}) != len(boards):
            yield "two met twice"
        for board in boards:
            answer = server.get(f"/api/tables/{board['table']}/games/1")
            if answer.status_code != 200:
                yield f"the game at {board['table']} did not end"
                continue
            result = answer.json()["result"]
            if result["reason"] == "abandonment":
                yield f"the game at {board['table']} was forfeited"
            for side in "XO":
                points[board[side.lower()]] += {side: 1, None: 0.5}.get(result["winner"], 0)
        if Counter({row["name"]: row["points"] for row in state["standings"]}) != points:
            yield "the standings are not the sum of the games"


async def _until(condition):
    while not condition():
        await asyncio.sleep(0.02)
