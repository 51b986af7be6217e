"""A player on a real socket, who knows the protocol and nothing else."""

import json

from websockets.sync.client import connect

from duelhall_client.rebuilding import Rebuilder
from tests.support.waiting import PATIENCE

OPEN = []  # closed after each test


def open_socket(server, **options):
    socket = connect(
        f"ws{server.url.removeprefix('http')}/ws",
        proxy=None,
        close_timeout=0.2,
        ping_interval=None,
        **({"max_queue": None} | options),
    )
    socket = socket.__enter__()
    OPEN.append(socket)
    return socket


class Player:
    def __init__(self, server, name="Ada", token=None, headers=None, greet=True, **hello):
        self.socket = open_socket(server, additional_headers=headers)
        self._whole = Rebuilder().whole if "once" in hello.get("features", ()) else bytes
        self.frames = []
        self.view = None
        self.name, self.token, self.last_id = name, token, 0
        if greet:
            self.send(type="hello", protocol=1, name=name, token=token, **hello)
            welcome = self.receive()
            assert welcome["type"] == "welcome", welcome
            self.token, self.last_id = welcome["token"], welcome["last_id"]
            self.until(lambda frame: frame["type"] in ("view", "page"))

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def receive(self, seconds=PATIENCE):
        frame = json.loads(self._whole(self.socket.recv(seconds, decode=False)))
        self.frames.append(frame)
        if frame["type"] in ("view", "page"):
            self.view = frame
        return frame

    def until(self, wanted, seconds=PATIENCE):
        while not wanted(frame := self.receive(seconds)):
            pass
        return frame

    def wait(self, wanted=None, seconds=PATIENCE, **fields):
        """For a view with these fields; the current one will do."""
        while not (
            all(self.view.get(k) == v for k, v in fields.items()) and (wanted is None or wanted(self.view))
        ):
            self.receive(seconds)
        return self.view

    def hear(self, text):
        while not any(text in told for told in self.told):
            self.receive()

    def ask(self, **message):
        """Sends a numbered message, and gives its answer."""
        self.last_id += 1
        self.send(id=self.last_id, **message)
        return self.until(lambda frame: frame.get("id") == self.last_id)

    def line(self, text):
        return self.ask(type="line", text=text)

    def act(self, action):
        return self.ask(type="act", seq=self.view["seq"], action=action)

    def choose(self, choice, value=None):
        return self.ask(
            type="choose", address=self.view["address"], step=self.view["step"], choice=choice, value=value
        )

    def look(self):
        return self.ask(type="look")

    def page(self, command):
        page = self.line(command)["notes"][-1]["page"]
        return "\n".join([*map(" ".join, page.get("table", ())), *page.get("lines", ())])

    def again(self, server, **hello):
        return type(self)(server, self.name, self.token, **hello)

    def close_code(self):
        from websockets.exceptions import ConnectionClosed

        try:
            self.until(lambda frame: False)
        except ConnectionClosed as closed:
            return closed.rcvd.code if closed.rcvd else None

    @property
    def chat(self):
        return [(frame["from"], frame["text"]) for frame in self.frames if frame["type"] == "chat"]

    @property
    def told(self):
        return [note.get("text", "") for frame in self.frames for note in frame.get("notes", ())]


def duo(server, game="classic", other_server=None, names=("Ada", "Bob"), **options):
    """The first has X."""
    host, guest = Player(server, names[0]), Player(other_server or server, names[1])
    code = host.ask(type="new", game=game, options={"first": "me", **options})["code"]
    assert guest.ask(type="join", code=code)["phase"] == "playing"
    host.wait(phase="playing")
    return host, guest


def play(first, second, *actions):
    """In turns, each seen by both."""
    for action in actions:
        view = first.act(action)
        assert view["type"] == "view", view
        second.wait(seq=view["seq"])
        first, second = second, first


X_WINS = ("1,1", "2,1", "1,2", "2,2", "1,3")


def play_out(player, random):
    """Random actions against a bot, to the end of the game."""
    while (view := player.wait(lambda view: view["awaiting"], seconds=120))["phase"] != "over":
        player.act(random.choice(view["legal"]))
    return view
