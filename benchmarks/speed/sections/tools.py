"""The `duel` commands that `commands` does not run, and every one of `admin` and `db`, beside a server.

Each is timed to its end, or to its first sign of life if it would go on.
A new command is run with no argument. If that fails, it needs a line here.
"""

import os
import shlex
import subprocess
import threading
import time
from collections import defaultdict
from itertools import count

import typer

from benchmarks.speed.aged import VETERAN
from benchmarks.speed.bench import DUEL, hang_up
from benchmarks.speed.figures import Figure, print_figures
from benchmarks.speed.sections import commands
from benchmarks.speed.tour import Tour
from duelhall_server.cli.main import COMMANDS, build_app
from tests.support.accounts import member
from tests.support.player import Player
from tests.support.server import ROOT, environment

PATIENCE_SECONDS = 300
AS_ADA = "--plain --name Ada{n} --server {url}"
ARGUMENTS = {
    "play": AS_ADA,
    "join": f"{{table}} {AS_ADA}",
    "watch": f"{{table}} {AS_ADA}",
    "serve": "--port 0",
    "review": "record.json",
    "bot": f"'sh {ROOT}/examples/bots/first_move.sh' --name Robo --server {{url}}",
    "check-game": "classic --games 2",
    "bench": "--server {url} --matches 2 --seconds 0.1",
    "puzzles find": "classic found{n}.jsonl --games 2",
    "puzzles check": "classic --every 20",
    "admin roster": "class{n}.txt",
    "admin close": "{table}",
    "admin take-over": "{tournament} {member}",
    "admin announce": "Welcome",
    "admin switch": "chat on",
    "admin rename": "{member} Zoe{n}",
    "admin backup": "backup{n}.db",
    "db copy": "duel.db copy{n}.db",
    **dict.fromkeys(
        (f"admin {name}" for name in ("grant", "password", "dismiss", "kick", "ban", "delete")), "{member}"
    ),
    "admin revoke": "{member}",
    "admin unban": "{member}",
}
FIRST = {"admin revoke": "admin grant", "admin unban": "admin ban"}  # untimed
SIGNS = {"serve": b"listening", "bot": b"\n", "watch": b"Bob", "join": b"Bob"}
CLIENTS = ("play", "join", "watch")  # they get no input, and the others a yes


def every_command():
    for name in COMMANDS:
        command = typer.main.get_command(build_app(name)).commands[name]
        if hasattr(command, "commands"):
            yield from (f"{name} {inner}" for inner in command.commands)
        elif name not in commands.INPUTS:
            yield name


def _run(name, folder, named):
    """Gives its seconds, and its CPU with that of the children that it has waited for."""
    words = [*DUEL, *name.split(), *shlex.split(ARGUMENTS.get(name, "").format(**named))]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    started, output = time.perf_counter(), b""
    with subprocess.Popen(words, env=environment(folder, DUEL_DB="duel.db"), cwd=folder, **pipes) as process:
        (watchdog := threading.Timer(PATIENCE_SECONDS, process.kill)).start()
        process.stdin.write(b"" if name in CLIENTS else b"y\n")
        process.stdin.close()
        while SIGNS.get(name, b"\0") not in output and (more := process.stdout.read1()):
            output += more
        seconds = time.perf_counter() - started
        watchdog.cancel()
        if name in SIGNS:
            process.terminate()
        _, status, used = os.wait4(process.pid, 0)
    assert SIGNS[name] in output if name in SIGNS else not status, f"duel {name}: {output.decode()[-500:]}"
    return seconds, used.ru_utime + used.ru_stime


def _scene(server, tour, number):
    (server.folder / f"class{number}.txt").write_text("\n".join(f"Pupil {number} {n}" for n in range(30)))
    table = Player(server, "Bob").ask(type="new")["code"]
    return {"n": number, "url": server.url, "table": table, "tournament": tour.tournament} | {
        "member": shlex.quote(member(server).name)
    }


def run(bench):
    rows, numbers = defaultdict(lambda: defaultdict(Figure)), count()
    for age in bench.ages:
        with bench.server(age) as server:
            tour = Tour(server, VETERAN)
            (server.folder / "record.json").write_bytes(
                server.get(f"/api/tables/{tour.lost}/games/1").content
            )
            for name in filter(bench.wants, every_command()):
                reads_the_store = name.split()[0] in ("admin", "db", "serve")
                for _ in range(bench.turns if reads_the_store or age == bench.ages[0] else 0):
                    named = _scene(server, tour, next(numbers))
                    if name in FIRST:
                        _run(FIRST[name], server.folder, named)
                    seconds, cpu = _run(name, bench.home(age) if name == "serve" else server.folder, named)
                    rows[name][age].add_turn([seconds], cpu)
                    hang_up()
                    for copy in server.folder.glob(f"*{named['n']}.db"):
                        copy.unlink()
    print_figures(rows)
