"""Legend's first move on a server that has just started, by what is in numba's cache."""

import time
from collections import defaultdict

from benchmarks.speed.figures import Figure, cpu_seconds, family, print_figures
from tests.support.new_installation import is_compiled, new_server
from tests.support.player import Player
from tests.support.waiting import wait_for

CACHES = {  # the files that the installation lacks, and its variables
    "it fits": None,  # this very one, since numba finds its files by their path
    "made at another path": ((), {}),
    "none": (("*.compiled", "*.nbi", "*.nbc"), {}),
    "another processor's": ((), {"NUMBA_CPU_NAME": "generic"}),
    "the stamp alone": (("*.nbi", "*.nbc"), {}),
}


def _server(bench, cache):
    if CACHES[cache] is None:
        return bench.server(None)
    without, variables = CACHES[cache]
    return new_server(bench.home(), without=without, variables=variables)


def _first_move(figure, server, game):
    ada = Player(server)
    started, before = time.perf_counter(), cpu_seconds(server.process.pid)
    ada.ask(type="new", game=game, bot="legend", options={"first": "opponent"})
    ada.wait(lambda view: view["seq"] > 1)
    figure.add_turn([time.perf_counter() - started], cpu_seconds(*family(server.process.pid)) - before)
    return started


def run(bench):
    """Run `duel warm` first. `--only compiled` also waits for the compiler."""
    rows = defaultdict(lambda: defaultdict(Figure))
    for game in ("gomoku", "tactics", "triad"):
        for cache in CACHES:
            for _ in range(bench.turns * bench.wants(f"{game}: {cache}")):
                with _server(bench, cache) as server:
                    _first_move(rows[cache][game], server, game)
        if bench.only == "compiled":
            with new_server(bench.home()) as server:
                started = _first_move(rows["none"][game], server, game)
                wait_for(lambda game=game: is_compiled(server, game), seconds=300)
                print(f"{game} is compiled after {time.perf_counter() - started:.0f} s")
    print_figures(rows)
