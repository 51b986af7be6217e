"""Every HTTP route in the server's OpenAPI document, and the page's own files."""

import re
from collections import defaultdict
from functools import partial

import httpx

from benchmarks.speed.aged import VETERAN, token_of
from benchmarks.speed.figures import Figure, print_figures
from benchmarks.speed.tour import Tour
from duelhall_server.features.admin import downloads
from duelhall_shared.awaiting import TOKEN_HEADER

TIMES = 10
LEFT_OUT = {downloads.PATH + "{key}": "works once: the section `meanwhile` fetches a backup"}


def _addresses(server):
    tour, index = Tour(server, VETERAN), server.get("/").text
    found = {"/docs": "/docs"}
    for path, methods in server.get("/openapi.json").json()["paths"].items():
        if "get" in methods and path not in LEFT_OUT:
            code = tour.tournament if "tournaments" in path else tour.lost
            found[path] = path.format(code=code, number=1, link=tour.link)
    return found | {name.partition("?")[0]: name for name in re.findall(r'(?:src|href)="\.(/[^"]+)"', index)}


def _get(client, address):
    client.get(address).raise_for_status()


def run(bench):
    rows, headers = defaultdict(lambda: defaultdict(Figure)), {TOKEN_HEADER: token_of(VETERAN)}
    with bench.servers() as servers, httpx.Client(trust_env=False, headers=headers) as client:
        addresses = {age: _addresses(server) for age, server in servers.items()}
        for path in filter(bench.wants, addresses[bench.ages[0]]):
            for _ in range(bench.turns):
                for age, server in servers.items():
                    (get := partial(_get, client, server.url + addresses[age][path]))()
                    rows[path][age].take_turn(get, [server.process.pid], TIMES)
    print_figures(rows)
