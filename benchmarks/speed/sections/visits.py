"""A first and a later visit to the site, counted on the wire, with the worker and the WebSocket."""

import time

from playwright.sync_api import sync_playwright

from benchmarks.speed.figures import Figure, cpu_seconds, print_figures
from tests.client.web.browsing import PHONE, launch_options
from tests.support.proxy import Proxy

STRAGGLERS_SECONDS = 3  # a browser looks for a new worker some time after the page has loaded


def run(bench):
    rows = {"a first visit": {}, "a later visit": {}}
    with bench.server("new") as server, Proxy(server) as proxy, sync_playwright() as playwright:
        profile = bench.home()
        for case, columns in rows.items():
            with playwright.chromium.launch_persistent_context(
                profile, **launch_options(), **PHONE
            ) as browser:
                page, proxy.requests, proxy.answered_bytes = browser.new_page(), [], 0
                started, before = time.perf_counter(), cpu_seconds(server.process.pid)
                page.goto(proxy.url)
                page.locator(".tile").first.wait_for()
                figure = columns["until Home; the server's CPU"] = Figure()
                figure.add_turn([time.perf_counter() - started], cpu_seconds(server.process.pid) - before)
                time.sleep(STRAGGLERS_SECONDS)
            names = ", ".join(request.partition("?")[0] for request in proxy.requests)
            print(f"{case}: {len(proxy.requests)} requests, {proxy.answered_bytes / 1000:.0f} KB: {names}")
    print_figures(rows)
