"""First lines, and what they cost a live bot: python -m benchmarks.analysis [PLAYERS] [SECONDS]"""

import sys
import tempfile
import threading
import time
from random import Random
from statistics import mean, median

from duelhall_server.games.registry import GAME_NAMES
from tests.support.player import Player
from tests.support.server import Server
from tests.support.visitor import Visitor

POSITIONS = 8
LOOK_SECONDS = (1, 4)  # for which somebody looks at each position
OPENINGS = ("8,8", "7,7", "8,10", "6,8", "10,9")


def next_position(player, game, random):
    """Plays one of the engine's lines, or begins again. Gives the seconds until the first lines."""
    shown = player.view["address"].startswith("/analys")
    lines = player.parts("lines")[0]["lines"] if shown else []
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


def first_lines(server):
    for game in GAME_NAMES:
        ada, random = Visitor(server), Random(0)
        cold = next_position(ada, game, random)
        time.sleep(3)
        times = []
        for _ in range(POSITIONS):
            times.append(next_position(ada, game, random))
            time.sleep(0.5)
        print(f"{game}: first lines in {median(times):.2f} s, at worst {max(times):.2f}; cold {cold:.2f}")
        ada.open("/")


def bot_moves(server, level, seconds):
    """The mean time from a person's move to the bot's answer. The games begin alike in each run."""
    ada, times, until = Player(server), [], time.monotonic() + seconds
    while time.monotonic() < until:
        ada.ask(type="new", game="gomoku", bot=level, options={"first": "me"})
        for move in OPENINGS:
            if move in ada.wait(awaiting=True)["legal"]:
                started = time.perf_counter()
                ada.act(move), ada.wait(awaiting=True)
                times.append(time.perf_counter() - started)
                time.sleep(0.2)
        ada.line("/resign")
    return mean(times)


def analyse(server, number, stop, times):
    player, random = Visitor(server, f"Reader {number}"), Random(number)
    game = ("gomoku", "gomoku", "tactics", "triad", "party")[number % 5]
    while not stop.wait(random.uniform(*LOOK_SECONDS)):
        times.append(next_position(player, game, random))


def main(players=20, seconds=30):
    with tempfile.TemporaryDirectory() as folder, Server(folder, "--bot-seconds", "1") as server:
        first_lines(server)
        levels = ("hacker", "legend")
        alone = {level: bot_moves(server, level, seconds) for level in levels}
        stop, times = threading.Event(), []
        crowd = [threading.Thread(target=analyse, args=(server, n, stop, times)) for n in range(players)]
        for thread in crowd:
            thread.start()
        time.sleep(LOOK_SECONDS[1])
        beside = {level: bot_moves(server, level, seconds) for level in levels}
        stop.set()
        for thread in crowd:
            thread.join()
    for level in levels:
        longer = beside[level] / alone[level] - 1
        print(f"{level}: {alone[level]:.3f} s alone, {beside[level]:.3f} s beside them ({longer:+.0%})")
    print(f"their {len(times)} first lines: median {median(times):.2f} s, at worst {max(times):.2f} s")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
