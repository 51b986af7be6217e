"""Every page, on the WebSocket of a client that names no feature."""

from benchmarks.speed.figures import print_figures
from benchmarks.speed.sections.pages import time_pages
from benchmarks.speed.tour import LEAN


def run(bench):
    print_figures(time_pages(bench, LEAN))
