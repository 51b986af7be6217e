"""What a long class list, the progress and a backup cost others: python -m benchmarks.class_list [NAMES]"""

import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

from tests.support.accounts import PASSWORD, member, new_host, signed_in
from tests.support.player import OPEN, X_WINS, duo, play
from tests.support.server import Server


def timed(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def meanwhile(server, title, work):
    """Two play, and between their games somebody signs in."""
    (ada, bob), moves, sign_ins = duo(server), [], []
    with ThreadPoolExecutor(1) as thread:
        job = thread.submit(timed, work)
        while not (moves and job.done()):
            for turn, action in enumerate(X_WINS):
                moves.append(timed(play, *((ada, bob), (bob, ada))[turn % 2], action))
                time.sleep(0.01)
            ada.act("replay"), bob.act("replay"), ada.wait(phase="playing"), bob.wait(phase="playing")
            if len(moves) % 50 == len(X_WINS):
                sign_ins.append(timed(signed_in, server, "Member", PASSWORD))
    p99 = statistics.quantiles(moves, n=100, method="inclusive")[-1]
    print(
        f"{title:<10} {job.result():5.1f} s; {len(moves)} moves, p99 {1000 * p99:.0f} ms;"
        f" slowest of {len(sign_ins)} sign-ins {1000 * max(sign_ins):.0f} ms"
    )


def main(count):
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        host, _ = new_host(server), member(server, "Member")

        def add_class():
            host.open("/admin/class"), host.upload("\n".join(f"Kim Lee {n}" for n in range(count)).encode())
            assert host.press("make")["title"] == f"{count} cards"

        def back_up():
            host.open("/admin/backup"), host.line(host.password)
            server.get(host.parts("share")[0]["text"].removeprefix(server.url)).raise_for_status()

        meanwhile(server, "idle", lambda: time.sleep(3))
        meanwhile(server, "class list", add_class)
        meanwhile(server, "progress", lambda: host.line("/admin csv"))
        meanwhile(server, "backup", back_up)
        for socket in OPEN:
            socket.close()


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
