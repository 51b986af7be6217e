"""What others wait while one player repeats the slowest page, or a host or a class is at work.

The work comes from another process. Meanwhile two play, and a third reads their history. A class signs in
under the default limits, but for that on messages, which those three would pass. The rest has no rate limit.
"""

import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from itertools import cycle
from multiprocessing import get_context
from statistics import median

from benchmarks.speed.aged import REGULAR, VETERAN, token_of
from benchmarks.speed.bench import hang_up
from benchmarks.speed.figures import HEADER, Figure, cpu_seconds, family
from benchmarks.speed.tour import Tour
from tests.support.accounts import PASSWORD, member, signed_in
from tests.support.player import X_WINS, duo, play
from tests.support.server import ServerClient
from tests.support.visitor import Visitor

FARTHEST = ("/history?skip=2000000000", "/played?skip=2000000000")
CLASS, NAMES_IN_A_LIST = 30, 100
PAUSE_SECONDS = 0.01
SIGN_IN = f"{CLASS} sign in at once"


def _seconds(work):
    started = time.monotonic()
    work()
    return time.monotonic() - started


# Each kind of work prepares, and gives a remark and the steps that are taken at once, again and again.
def _nothing(server):
    return "", [partial(time.sleep, 0.1)]


def _slowest_page(server, is_hosts):
    tour = Tour(server, VETERAN)
    addresses = [
        one for one in (*tour.addresses().values(), *FARTHEST) if one.startswith("/admin") == is_hosts
    ]
    slowest = max(addresses, key=lambda one: min(_seconds(partial(tour.visit, one)) for _ in range(3)))
    return slowest, [lambda: (tour.visit(slowest), tour.player.frames.clear())]


def _ten_at_top(server):
    return "", [partial(Visitor(server).open, "/top") for _ in range(10)]


def _class_signs_in(server):
    return "", [partial(signed_in, server, member(server).name) for _ in range(CLASS)]


def _host(server):
    return Visitor(server, None, token_of(VETERAN))


def _class_list(server):
    host = _host(server)

    def add():
        names = (f"Kim {number} {time.monotonic_ns() % 10**6}" for number in range(NAMES_IN_A_LIST))
        host.open("/admin/class"), host.upload("\n".join(names).encode())
        assert host.press("make")["title"] == f"{NAMES_IN_A_LIST} cards"

    return "", [add]


def _progress(server):
    return "", [partial(_host(server).line, "/admin csv")]


def _backup(server):
    host, other = _host(server), member(server)
    host.line(f"/admin grant {other.name}"), host.press("yes")

    def fetch():
        other.open("/admin/backup")
        if not other.parts("share"):
            other.line(PASSWORD)
        server.get(other.parts("share")[0]["text"].removeprefix(server.url), timeout=600).raise_for_status()

    return "", [fetch]


CASES = {
    "nothing": _nothing,
    "a player's slowest page": partial(_slowest_page, is_hosts=False),
    "a host's slowest page": partial(_slowest_page, is_hosts=True),
    "ten players at /top": _ten_at_top,
    SIGN_IN: _class_signs_in,
    f"a class list of {NAMES_IN_A_LIST}": _class_list,
    "the progress as CSV": _progress,
    "a backup": _backup,
}


def _work(case, port, pid, seconds):
    """In the other process. Gives its remark, its figure, and from when to when it worked."""
    server, figure = ServerClient(), Figure()
    server.port = port
    remark, steps = CASES[case](server)
    started, before = time.monotonic(), cpu_seconds(*family(pid))

    def repeat(step):
        times = [_seconds(step)]
        while time.monotonic() < started + seconds and len(steps) < CLASS:
            times.append(_seconds(step))
        return times

    with ThreadPoolExecutor(len(steps)) as threads:
        latencies = [one for times in threads.map(repeat, steps) for one in times]
    ended = time.monotonic()
    figure.add_turn(latencies, cpu_seconds(*family(pid)) - before, ended - started)
    hang_up()
    return remark, figure, started, ended


def _look_on(server, job):
    """Moves and pages, each as when it began and what it took."""
    (ada, bob), reader, moves, pages = duo(server), Visitor(server, None, token_of(REGULAR)), [], []
    while not job.done():
        for action, pair in zip(X_WINS, cycle(((ada, bob), (bob, ada)))):
            moves.append((time.monotonic(), _seconds(partial(play, *pair, action))))
            time.sleep(PAUSE_SECONDS)
            pages.append((time.monotonic(), _seconds(partial(reader.open, "/history"))))
            time.sleep(PAUSE_SECONDS)
        ada.act("replay"), bob.act("replay"), ada.wait(phase="playing"), bob.wait(phase="playing")
        ada, bob = (ada, bob) if ada.view["you"] == "X" else (bob, ada)
    return moves, pages


def _waits(timed, started, ended):
    times = sorted(1000 * seconds for at, seconds in timed if started <= at <= ended)
    return f"{median(times):7.1f} {times[int(len(times) * 0.99)]:7.1f}"


def _time(bench, elsewhere, server, case):
    job = elsewhere.submit(_work, case, server.port, server.process.pid, bench.turns * 0.6)
    moves, pages = _look_on(server, job)
    remark, figure, *span = job.result()
    return f"{figure} | {_waits(moves, *span)} | {_waits(pages, *span)} {remark}"


def run(bench):
    with ProcessPoolExecutor(1, get_context("spawn")) as elsewhere:
        for age in bench.ages:
            print(f"{age:26} | {'the work':31} | {'a move':15} | another's page")
            print(f"{'':26} | {HEADER} | {HEADER[16:]} | {HEADER[16:]}")
            for limits in (False, True):
                cases = [case for case in filter(bench.wants, CASES) if (case == SIGN_IN) == limits]
                if not cases:
                    continue
                with bench.server(age, "--bot-seconds", 0.01, "--message-rate", 100, limits=limits) as server:
                    for case in cases:
                        print(f"{case:26} | {_time(bench, elsewhere, server, case)}", flush=True)
                        hang_up()
