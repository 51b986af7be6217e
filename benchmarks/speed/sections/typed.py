"""Every typed command, each time in a fresh scene."""

from collections import defaultdict
from functools import partial

from benchmarks.speed.bench import hang_up
from benchmarks.speed.figures import Figure, print_figures
from benchmarks.speed.scenes import NAMES, scene_and_line
from benchmarks.speed.tour import answered


def _type(player, line):
    answered(player.line(line), line)


def run(bench):
    rows = defaultdict(lambda: defaultdict(Figure))
    with bench.servers("--bot-seconds", 0.01) as servers:
        for name in filter(bench.wants, NAMES):
            scene, line = scene_and_line(name)
            for turn in range(-1, bench.turns):
                for age, server in servers.items():
                    player, named = scene(server)
                    figure = rows[line][age] if turn >= 0 else Figure()  # the first loads what it needs
                    figure.take_turn(partial(_type, player, line.format(**named)), [server.process.pid])
                    hang_up()
    print_figures(rows)
