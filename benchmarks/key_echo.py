"""CPU for the full-screen client to echo a key at 120×40: python -m benchmarks.key_echo [KEYS]

The real `duel` runs on a pseudo-terminal. Its process's CPU time is read before a run of keys, each typed
once the last is on the screen, and after it. The server is another process, and is not counted. Linux only.
"""

import fcntl
import os
import pty
import select
import struct
import subprocess
import sys
import tempfile
import termios
from pathlib import Path

from tests.support.server import DUEL, Server, environment

TARGET_MS = 16
LETTER, ARROW = (b"x", b"\x7f"), (b"\x1b[C", b"\x1b[D")
SOLO = ("--bot", "beginner", "--set", "first=me")
SCREENS = {  # the flags, what to type first, and the sign that it is there
    "the first page": ((), b"\x1b[B", b"Solo"),
    "the deck builder": ((), b"/deck\r", b"Filters"),
    "19×19 stones": (("gomoku", *SOLO, "--set", "size=19"), b"", b"Your turn"),
    "cards": (("triad", *SOLO), b"", b"Your turn"),
}


def cpu_seconds(pid):
    return (
        sum(int(path.read_text().split()[0]) for path in Path(f"/proc/{pid}/task").glob("*/schedstat")) / 1e9
    )


def read_until_quiet(terminal, quiet, patience=60):
    output = b""
    while select.select([terminal], [], [], quiet if output else patience)[0]:
        output += os.read(terminal, 1 << 16)
    return output


def measure(server, home, flags, first, sign, count):
    """Milliseconds for typing, and for moving the cursor."""
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 40, 120, 0, 0))
    words = [*DUEL, "play", *flags, "--name", "Ada", "--server", server.url]
    env = environment(home, TERM="xterm-256color", COLUMNS="120", LINES="40")
    with subprocess.Popen(words, stdin=theirs, stdout=theirs, stderr=theirs, env=env) as duel:
        try:
            while b"F1" not in (output := read_until_quiet(ours, 1)) and b"F2" not in output:
                assert output, "the client did not start"
            os.write(ours, first)
            while sign not in output:
                output += read_until_quiet(ours, 1)
            arrows = ARROW if flags else (b"\x1b[B", b"\x1b[A")
            times = []
            for keys in (LETTER, arrows):
                for _ in range(2):  # past any animation, and onto a spot
                    os.write(ours, arrows[0] * (keys is arrows))
                    read_until_quiet(ours, 0.5, 0.5)
                before = cpu_seconds(duel.pid)
                for number in range(count):
                    os.write(ours, keys[number % 2])
                    assert read_until_quiet(ours, 0.04, 10), "a key changed nothing"
                times.append((cpu_seconds(duel.pid) - before) * 1000 / count)
        finally:
            duel.kill()
    os.close(ours)
    os.close(theirs)
    return times


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 200
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        for number, (name, screen) in enumerate(SCREENS.items()):
            typing, moving = measure(server, Path(folder, str(number)), *screen, count)
            print(f"{name}: {typing:.1f} ms a typed key, {moving:.1f} ms an arrow (target {TARGET_MS})")
