"""From starting `duel` to its first prompt: python benchmarks/startup.py PATH_OF_AN_INSTALLED_DUEL"""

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
        times = [seconds_until([sys.argv[1], *flags], sign) for _ in range(7)]
        print(f"{case}: median {statistics.median(times):.2f} s, most {max(times):.2f} s")
