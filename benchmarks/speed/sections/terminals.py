"""The full-screen client, --plain and ssh at 120×40: a key, an arrow, a move, and each command typed on Home.

The real programs run on a pseudo-terminal. CPU is the client's, and latency is until its last byte.
"""

import fcntl
import os
import pty
import select
import struct
import subprocess
import termios
import time
from collections import defaultdict
from contextlib import contextmanager
from functools import partial

from benchmarks.speed.bench import DUEL
from benchmarks.speed.figures import Figure, cpu_seconds, family, print_figures
from benchmarks.speed.scenes import NAMES, at_home, scene_and_line
from tests.support.player import Player, duo
from tests.support.server import environment
from tests.support.ssh import ssh
from tests.support.waiting import wait_for

QUIET_SECONDS, PATIENCE_SECONDS = 0.1, 30
LETTERS, ARROWS = (b"x", b"\x7f"), (b"\x1b[C", b"\x1b[D")
BOARDS = {"3×3": ("classic", {}), "19×19": ("gomoku", {"size": 19}), "cards": ("triad", {})}
# These ask for a secret or a yes, or are a host's.
LEFT_OUT = ("password", "login", "admin", "unblock")


class Terminal:
    def __init__(self, screen, pids):
        self._screen, self.pids = screen, pids

    def read(self, until=b"", quiet=QUIET_SECONDS):
        """Gives the time of the last byte."""
        output, last = b"", None
        while select.select(
            [self._screen], [], [], quiet if output and until in output else PATIENCE_SECONDS
        )[0]:
            output, last = output + (more := os.read(self._screen, 1 << 16)), time.perf_counter()
            if b"\x1b[6n" in more:  # where is the cursor?
                os.write(self._screen, b"\x1b[40;1R")
        assert output and until in output, f"the client did not answer: {output[-400:]}"
        return last

    def type(self, keys):
        """They may change nothing."""
        os.write(self._screen, keys)
        if select.select([self._screen], [], [], 1)[0]:
            self.read()

    def time(self, figure, keys=b"", or_else=None):
        before, started = cpu_seconds(*self.pids), time.perf_counter()
        os.write(self._screen, keys) if keys else or_else()
        figure.add_turn([self.read() - started], cpu_seconds(*self.pids) - before)


@contextmanager
def _terminal(bench, server, client, *words):
    screen, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 40, 120, 0, 0))
    if client == "ssh":
        command = [*ssh(server, "Ada", "-t"), *words]
    else:
        command = [*DUEL, *(words or ["play"]), "--name", "Ada", "--server", server.url]
        command += ["--plain"] * (client == "--plain")
    env = environment(bench.home(), TERM="xterm-256color", COLUMNS="120", LINES="40")
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=env) as process:
        try:
            terminal = Terminal(screen, [process.pid])
            terminal.read(b"Bob" if words else b"Welcome", quiet=1)
            terminal.pids += family(server.process.pid)[1:] * (client == "ssh")
            yield terminal
        finally:
            process.kill()
            os.close(screen)
            os.close(theirs)


def _commands(bench, server, client, rows):
    lines = [line for scene, line in map(scene_and_line, NAMES) if scene is at_home and bench.wants(line)]
    with _terminal(bench, server, client) as terminal:
        for line in (line for line in lines if line[1:] not in LEFT_OUT):
            for _ in range(bench.turns):
                terminal.type(line.encode())
                terminal.time(rows[line][client], b"\r")
                terminal.type(b"\x1b" * (client != "--plain") or b"/home\r")


def _at_table(bench, server, client, rows, board):
    (game, options), bob = BOARDS[board], Player(server, "Bob")
    code = bob.ask(type="new", game=game, options={"first": "opponent", **options})["code"]
    with _terminal(bench, server, client, "join", code) as terminal:
        for name, keys in {"a typed key": LETTERS, "an arrow": ARROWS}.items() if client != "--plain" else ():
            for key in keys * 2:  # onto the board, and off its edge
                terminal.type(key)
            for number in range(4 * bench.turns):
                terminal.time(rows[f"{board}: {name}"][client], keys[number % 2])


def _watching(bench, server, client, rows, board):
    game, options = BOARDS[board]
    players = duo(server, game, **options)
    with _terminal(bench, server, client, "watch", players[0].view["code"]) as terminal:
        for _ in range(bench.turns):
            if mover := next(
                (one for one in players if one.look().get("legal") and one.view["phase"] == "playing"), None
            ):
                terminal.time(
                    rows[f"{board}: a move, watched"][client],
                    or_else=partial(mover.act, mover.view["legal"][0]),
                )


def run(bench):
    rows = defaultdict(lambda: defaultdict(Figure))
    with bench.server(bench.ages[-1], "--ssh-port", 0) as server:
        wait_for(lambda: "listening for ssh" in server.log())
        for client in ("full screen", "--plain", "ssh"):
            for board in filter(bench.wants, BOARDS):
                _at_table(bench, server, client, rows, board)
                _watching(bench, server, client, rows, board)
            _commands(bench, server, client, rows)
    print_figures(rows)
