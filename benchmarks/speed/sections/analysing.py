"""A bot's answer in gomoku, alone and beside 20 players who analyse; and their first lines.

CPU is the server's with its workers', so beside them it includes theirs. `waits` has a lone player's lines.
"""

import threading
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random

from benchmarks.speed.bench import hang_up
from benchmarks.speed.figures import Figure, cpu_seconds, family, print_figures
from duelhall_server.games.registry import GAME_NAMES
from tests.support.player import Player
from tests.support.visitor import Visitor

CROWD = ("gomoku", "gomoku", "tactics", "triad", "party") * 4
LOOK_SECONDS = (1, 4)  # for which somebody looks at each position
OPENINGS = ("8,8", "7,7", "8,10", "6,8", "10,9")


def _next_position(player, game, random):
    """Plays one of the engine's lines, or begins again. Gives the seconds until the first lines."""
    lines = player.parts("lines")[0]["lines"] if player.view["address"].startswith("/analys") else []
    started = time.perf_counter()
    if lines:
        player.choose("move", random.choice(lines)["action"])
    elif game == "gomoku":  # so that few players share a position
        row, first, second = random.randint(4, 7), random.randint(4, 12), random.randint(4, 12)
        player.line(f"/analyse gomoku {row},{first} 8,8 9,{second}")
    else:
        player.open(f"/analyse/{game}?deal={random.random()}")
    player.wait(lambda page: "Thinking" not in player.parts("lines")[0].get("note", ""), 60)
    return time.perf_counter() - started


def _analyse(server, stop, number):
    player, random, times = Visitor(server, f"Reader {number}"), Random(number), []
    while not stop.wait(random.uniform(*LOOK_SECONDS)):
        times.append(_next_position(player, CROWD[number], random))
    return times


def _time_bots(bench, server, rows, column):
    """From a person's move to the bot's answer. The games begin alike in each run."""
    ada = Player(server)
    for level in filter(bench.wants, ("hacker", "legend")):
        for _ in range(bench.turns):
            ada.ask(type="new", game="gomoku", bot=level, options={"first": "me"})
            for move in (move for move in OPENINGS if move in ada.wait(awaiting=True)["legal"]):
                answered = partial(lambda move: (ada.act(move), ada.wait(awaiting=True)), move)
                rows[f"{level}'s answer"][column].take_turn(answered, family(server.process.pid))
                time.sleep(0.2)
            ada.line("/resign")


def run(bench):
    rows, stop = defaultdict(lambda: defaultdict(Figure)), threading.Event()
    with bench.server(None, "--bot-seconds", 1) as server, ThreadPoolExecutor(len(CROWD)) as threads:
        for game in GAME_NAMES:
            first = partial(_next_position, ada := Visitor(server), game, Random(0))
            rows[f"first lines, engine not loaded: {game}"]["alone"].take_turn(
                first, family(server.process.pid)
            )
            time.sleep(2)  # for the other workers to load it
            ada.open("/")
        _time_bots(bench, server, rows, "alone")
        started, before = time.perf_counter(), cpu_seconds(*family(server.process.pid))
        crowd = threads.map(partial(_analyse, server, stop), range(len(CROWD)))
        try:
            time.sleep(LOOK_SECONDS[1])
            _time_bots(bench, server, rows, "beside them")
        finally:
            stop.set()
        times, cpu = [one for times in crowd for one in times], cpu_seconds(*family(server.process.pid))
        rows["their first lines"]["beside them"].add_turn(times, cpu - before, time.perf_counter() - started)
        hang_up()
    print_figures(rows)
