"""Each `duel` command from its start to its end, on a small input. Those that run on are timed by --help."""

import resource
import shlex
import subprocess
import time
from collections import defaultdict

from benchmarks.speed.bench import DUEL
from benchmarks.speed.figures import Figure, print_figures
from duelhall_server.cli.main import COMMANDS
from tests.support.server import ROOT, environment

RECORD = shlex.quote(str(ROOT / "tests/released/record-party-2.json"))
INPUTS = {
    "status": "",
    "replay": RECORD,
    "verify": RECORD,
    "analyse": "line.txt --as classic",
    "arena": "classic beginner amateur --games 2",
    "cards": shlex.quote(str(ROOT / "tests/released/cards.csv")),
    "new-game": "trial trial",
    "engine": "--level beginner",
    "admin": "players --db duel.db",
    "db": "copy duel.db copy.db",
}
FOR_ENGINE = "START 15\nBEGIN\nEND\n"


def _cpu_seconds():
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def _time(figure, words, home):
    """A command that the other version lacks, or an input that it refuses, gets no figure."""
    (home / "line.txt").write_text("2,2 1,1")
    started, before = time.perf_counter(), _cpu_seconds()
    ended = subprocess.run(
        words, input=FOR_ENGINE, capture_output=True, text=True, env=environment(home), cwd=home
    )
    assert ended.returncode == 0 or words[0] != DUEL[0], (words, ended.stderr)
    if ended.returncode == 0:
        figure.add_turn([time.perf_counter() - started], _cpu_seconds() - before)


def run(bench):
    rows = defaultdict(lambda: defaultdict(Figure))
    versions = {"this": DUEL} | ({"beside": (bench.beside,)} if bench.beside else {})
    cases = {flag: [flag] for flag in ("--version", "--help")}
    for name in COMMANDS:
        cases[name if name in INPUTS else f"{name} --help"] = [name, *shlex.split(INPUTS.get(name, "--help"))]
    for case in filter(bench.wants, cases):
        for turn in range(1 + bench.turns):  # the first leaves the bytecode
            for version, duel in versions.items():
                home = bench.home("new" if "duel.db" in cases[case] else None)
                _time(rows[case][version] if turn else Figure(), [*duel, *cases[case]], home)
    print_figures({case: {v: f for v, f in figures.items() if f.latencies} for case, figures in rows.items()})
