"""Programs that play, and `duel bot` as a real process."""

import json
import shlex
import subprocess
import sys

from tests.support.server import DUEL, ROOT, environment
from tests.support.waiting import wait_for

RANDOM_BOT = shlex.join([sys.executable, str(ROOT / "examples/bots/random_bot.py")])
FIRST_MOVE = shlex.join(["sh", str(ROOT / "examples/bots/first_move.sh")])


def shell_program(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    return shlex.join(["sh", str(path)])


def recorder(path):
    """Plays its first legal action, and keeps its views in `path`."""
    return shell_program(path.with_suffix(".sh"), f"tee -a {shlex.quote(str(path))} | {FIRST_MOVE}")


def recorded(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


class BotProcess:
    def __init__(self, home, command, name, *flags):
        self._log = home / "bot.log"
        self._words, self._home = [*DUEL, "bot", command, "--name", name, *flags], home

    def __enter__(self):
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(self._words, stdout=log, stderr=log, env=environment(self._home))
        self.says("Signed in")
        return self

    def __exit__(self, *error):
        self.process.terminate()
        status = self.process.wait(30)
        print(self.log())
        assert error[0] or (status == 0 and "Traceback" not in self.log())

    def log(self):
        return self._log.read_text()

    def says(self, text, times=1):
        wait_for(lambda: self.log().count(text) >= times, self.log)
