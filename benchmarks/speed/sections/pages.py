"""Every page, on the WebSocket as the browser asks for it.

The regular has 24 games at any age. The veteran has one in 40 of all, and is the host.
With several ages, the last lines name the pages that grow by more than half, and those over 5 ms.
"""

from collections import defaultdict
from functools import partial
from itertools import pairwise

from benchmarks.speed.aged import REGULAR, VETERAN
from benchmarks.speed.figures import Figure, print_figures
from benchmarks.speed.tour import AS_THE_PAGE, Tour

TIMES = 5  # in a turn
MOST_GROWTH, MOST_MS = 1.5, 5
NAMED = 12


def _before(tour, path, features):
    """Scenes are set by reading pages, which a lean client is not sent."""
    if features:
        return tour.before(path)
    tour.come(AS_THE_PAGE)
    address = tour.before(path)
    tour.come(features)
    return address


def time_pages(bench, features):
    rows = defaultdict(lambda: defaultdict(Figure))
    with bench.servers("--bot-seconds", 0.01) as servers:
        for number, who in ((REGULAR, "regular"), (VETERAN, "veteran")):
            tours = {age: Tour(server, number) for age, server in servers.items()}
            for tour in tours.values():
                tour.come(features)
            for path in filter(bench.wants, tour.paths()):
                visits = {
                    age: partial(tour.visit, _before(tour, path, features)) for age, tour in tours.items()
                }
                for visit in visits.values():
                    visit()  # what is loaded on first use
                for _ in range(bench.turns):
                    for age, visit in visits.items():
                        rows[f"{path} ({who})"][age].take_turn(visit, [servers[age].process.pid], TIMES)
    return dict(sorted(rows.items()))


def print_over(limit, unit, by_case):
    over = sorted((case for case in by_case if by_case[case] > limit), key=by_case.get, reverse=True)
    worst = "".join(f"\n    {by_case[case]:5.1f}  {case}" for case in over[:NAMED])
    print(f"Over {limit} {unit}: {len(over)} of {len(by_case)}{worst}")


def run(bench):
    rows = time_pages(bench, AS_THE_PAGE)
    print_figures(rows)
    for younger, older in pairwise(bench.ages):
        growth = {case: figures[older].cpu_ms / figures[younger].cpu_ms for case, figures in rows.items()}
        print_over(MOST_GROWTH, f"times the CPU, from {younger} to {older}", growth)
    for age in bench.ages:
        print_over(
            MOST_MS, f"ms at p50, at {age}", {case: row[age].latency_ms(0.5) for case, row in rows.items()}
        )
