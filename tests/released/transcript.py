"""Transcripts of the wire: taking one down, and playing it back.

A transcript is a list of steps. In each, one connection (`who`) sends a message, or hangs up where `send` is
null, and `got` holds the frames that each connection then received. A view is stored as its changes since
that connection's last view, with the fields that went under "-". What a server makes up is written as
<url>, <code N> and <token N>, in order of appearance, and a moment as the seconds until then. A step may
name the fields that `chance` decides, and under `or` another view that would do as its answer.
"""

import json
import re

from websockets.exceptions import ConnectionClosed

from tests.released.meaning import differences
from tests.support.player import Player
from tests.support.waiting import PATIENCE

TYPES = ("welcome", "view", "chat", "error")
QUIET_SECONDS = 0.04


class Connections:
    """`known` holds the codes and tokens that a database brings, which stand for themselves."""

    def __init__(self, server, known=()):
        self.server, self.players, self._known = server, {}, known
        self._names = {server.url: "<url>"}

    def send(self, who, message):
        if who not in self.players:
            self.players[who] = Player(self.server, greet=False)
        player = self.players[who]
        if message is None:
            self.players.pop(who).socket.close()
            return
        text = message if isinstance(message, str) else json.dumps(message)
        for value, name in self._names.items():
            text = text.replace(name, value)
        if "<commitment>" in text:
            text = text.replace("<commitment>", player.view["fairness"]["commitment"])
        player.socket.send(text)
        if isinstance(message, dict):
            player.last_id = max(player.last_id, message.get("id", 0))

    def receive(self, who, seconds=PATIENCE):
        try:
            frame = self.players[who].receive(seconds)
        except ConnectionClosed as closed:
            del self.players[who]
            return {"closed": closed.rcvd and closed.rcvd.code}
        assert frame["type"] in TYPES, f"a client that names no features was sent {frame}"
        if kind := {"welcome": "token", "view": "code"}.get(frame["type"]):
            self._name(kind, frame[kind])
        text = json.dumps(frame)
        for value, name in self._names.items():
            text = text.replace(value, name)
        frame = json.loads(text)
        for part in (frame, *frame.get("seats", ())):
            for moment in part.keys() & {"deadline", "clock_ends"}:
                part[moment] = round(part[moment] - frame["now"], 1)
        return frame

    def _name(self, kind, value):
        if value and value not in self._known and value not in self._names:
            count = sum(name.startswith(f"<{kind}") for name in self._names.values())
            self._names[value] = f"<{kind} {count + 1}>"

    def last(self, kind):
        return [name for name in self._names.values() if name.startswith(f"<{kind}")][-1]


class Recording(Connections):
    """Set `chance` to the fields that chance decides in the steps that follow."""

    def __init__(self, server, known=()):
        super().__init__(server, known)
        self.steps, self.chance, self.tokens, self._views, self._id = [], (), {}, {}, 1000

    def step(self, who, message, quiet=QUIET_SECONDS, answer_only=False):
        self.send(who, message)
        got = {}
        if message is not None:
            got[who] = [self.receive(who)]
            while not self._answers(got[who][-1], message):
                got[who].append(self.receive(who))
        for listener in () if answer_only else tuple(self.players):
            try:
                while listener in self.players:
                    frame = self.receive(listener, quiet)
                    got.setdefault(listener, []).append(frame)
            except TimeoutError:
                quiet = QUIET_SECONDS / 4
        stored = {name: [self._shorten(name, frame) for frame in frames] for name, frames in got.items()}
        self.steps.append({"who": who, "send": message, "got": stored})
        if self.chance:
            self.steps[-1]["chance"] = self.chance
        return got.get(who)

    @staticmethod
    def _answers(frame, message):
        if isinstance(message, dict) and "id" in message:
            return frame.get("id") == message["id"]
        return frame.get("type") in ("view", "error") and not frame.get("more")

    def _shorten(self, who, frame):
        if frame.get("type") != "view":
            return frame
        before, self._views[who] = self._views.get(who, {}), frame
        changes = {key: value for key, value in frame.items() if key not in before or before[key] != value}
        gone = [key for key in before if key not in frame]
        return {"type": "view", **changes, **({"-": gone} if gone else {})}

    def hello(self, who, token=None, answer_only=False, **more):
        """The nickname is the connection's name without its number."""
        hello = {"type": "hello", "protocol": 1, "name": who.rstrip("0123456789"), "token": token, **more}
        frames = self.step(who, hello, answer_only=answer_only)
        self.tokens[who] = frames[0].get("token")
        return frames[-1]

    def ask(self, who, type, **fields):
        self._id += 1
        return self.step(who, {"type": type, "id": self._id, **fields})

    def lines(self, who, *texts):
        """Each must be taken. `ask` is for those that are refused."""
        for text in texts:
            frames = self.ask(who, "line", text=text)
            assert all(frame["type"] != "error" for frame in frames), (text, frames)

    def act(self, who, action):
        frames = self.ask(who, "act", seq=self.players[who].view["seq"], action=action)
        assert frames[-1]["type"] == "view", frames

    def play(self, *actions):
        for action in actions:
            self.act(next(who for who, player in self.players.items() if player.view["legal"]), action)

    def duo(self, game, **options):
        for who in ("Ada", "Bob"):
            if who not in self.players:
                self.hello(who)
        self.ask("Ada", "new", game=game, bot=None, options={"first": "me", **options})
        self.ask("Bob", "join", code=self.last("code"))
        return self.last("code")


def play_back(server, steps, known=()):
    """Gives the players who are still connected, by the names of their connections."""
    wire, views = Connections(server, known), {}
    for number, step in enumerate(steps, 1):
        wire.send(step["who"], step["send"])
        for who, frames in step["got"].items():
            for frame in frames:
                if frame.get("type") == "view":
                    whole = views.get(who, {}) | frame
                    gone = ("-", *frame.get("-", ()))
                    frame = views[who] = {key: value for key, value in whole.items() if key not in gone}
                where = f"step {number}, {step['who']} sends {step['send']!r:.200}: for {who},"
                _expect(wire, who, frame, step, where)
    for who, player in wire.players.items():
        seen = len(player.frames)
        player.look()
        extra = [frame for frame in player.frames[seen:] if frame["type"] != "view" and not frame.get("bot")]
        assert not extra, f"{who} was also sent {extra}"
        _check_numbering(player.frames)
    return wire.players


def _expect(wire, who, old, step, where):
    """Further views may come first, since a new field can change one. Nothing else may."""
    found = [f"nothing came in place of {old}"]
    while found:
        try:
            new = wire.receive(who)
        except TimeoutError:
            break
        found = differences(old, new, step.get("chance", ()))
        if "or" in step and old["type"] == "view" and not differences(step["or"], new):
            return
        if new.get("type") != "view" or "id" in new:
            break
    assert not found, "\n".join([where, *found])


def _check_numbering(frames):
    """Chat is numbered upwards at each table, so that `after` can name a place in it."""
    numbers = []
    for frame in frames:
        if frame["type"] == "chat":
            assert not numbers or frame["n"] > numbers[-1], frame
            numbers.append(frame["n"])
        elif frame["type"] == "view" and frame["code"] is None:
            numbers.clear()


def as_text(document):
    """JSON with one step or record on each line."""
    text = json.dumps(document, ensure_ascii=False, separators=(",", ":"))
    return re.sub(r'(?=\{"who":|\{"format":|"[^"]+":\{"steps":)', "\n", text) + "\n"
