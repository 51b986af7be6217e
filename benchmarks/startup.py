"""From starting `duel` to its first prompt, in turns: python benchmarks/startup.py PATH_OF_DUEL [ANOTHER]"""

import os
import pty
import statistics
import subprocess
import sys
import tempfile
import time

CASES = {
    "--plain, the nickname prompt": (["--plain"], b"nickname"),
    "full screen, the nickname prompt": ([], b"nickname"),
    "--plain --name Ada, the menu": (["--plain", "--name", "Ada"], b"Solo or Duo"),
    "full screen --name Ada, the menu": (["--name", "Ada"], b"Welcome"),
}


def seconds_until(words, sign):
    ours, theirs = pty.openpty()
    with tempfile.TemporaryDirectory() as home:
        env = os.environ | {
            "DUEL_HOME": home,
            "DUEL_PORT": "0",
            "TERM": "xterm",
            "COLUMNS": "80",
            "LINES": "24",
        }
        started, output = time.perf_counter(), b""
        with subprocess.Popen(words, stdin=theirs, stdout=theirs, stderr=theirs, env=env) as duel:
            while sign not in output:
                output += os.read(ours, 65536)
            seconds = time.perf_counter() - started
            duel.kill()
    os.close(ours)
    os.close(theirs)
    return seconds


if __name__ == "__main__":
    for case, (flags, sign) in CASES.items():
        turns = [[seconds_until([duel, *flags], sign) for duel in sys.argv[1:]] for _ in range(11)]
        medians = ", ".join(f"{statistics.median(times):.2f} s" for times in zip(*turns, strict=True))
        print(f"{case}: {medians}")
