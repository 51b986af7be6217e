"""`duel --plain` as a process that is typed to."""

import re
import subprocess
import threading

from tests.support.forking import Forked, can_fork
from tests.support.server import DUEL, environment
from tests.support.waiting import wait_for

RUNNING = []  # ended after each test


class Terminal:
    def __init__(self, home, *words, command=DUEL, **env):
        home.mkdir(exist_ok=True)
        words = [*command, *map(str, words), "--plain"]
        if can_fork(words, env):
            self.process = Forked.piped(words, environment(home, **env), home)
        else:
            self.process = subprocess.Popen(
                words,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                env=environment(home, **env),
                cwd=home,
            )
        RUNNING.append(self)
        self.output = ""
        self._read_up_to = 0
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        for line in self.process.stdout:
            self.output += line

    def type(self, *lines):
        print(*lines, sep="\n", file=self.process.stdin, flush=True)

    def expect(self, pattern):
        """The next match after the one expected last."""
        found = wait_for(
            lambda: re.compile(pattern).search(self.output, self._read_up_to),
            lambda: f"{pattern} in {self.output}",
        )
        self._read_up_to = found.end()
        return found

    def invitation(self):
        return self.expect(r"Invitation: (\S+)")[1]

    def exit_status(self):
        status = self.process.wait(40)
        self._reader.join()
        return status

    def end(self):
        self.process.kill()
        self.exit_status()
        self.process.stdout.close()
        self.process.stdin.close()
