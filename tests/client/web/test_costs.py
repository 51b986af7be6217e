"""What keeps the page quick, by counts: requests made and elements built."""

import re

from tests.client.web.browsing import guest_of
from tests.support.player import Player
from tests.support.proxy import Proxy

_COUNT = """() => {
    window.counts = { built: 0 };
    const create = document.createElement.bind(document);
    document.createElement = (name) => (counts.built++, create(name));
}"""
_AT_REST = "() => navigator.serviceWorker.controller && Object.keys(localStorage).join().includes(':cookie:')"


def test_a_first_visit_makes_at_most_twelve_requests_and_a_later_one_two(visit, server):
    with Proxy(server) as proxy:
        ada = visit(proxy.url)
        ada.page.wait_for_function(_AT_REST)
        assert len(proxy.requests) <= 12, proxy.requests
        ada.page.clock.set_fixed_time("2030-01-01T12:00")  # another day, which no midnight can end
        for cookie_requests in ([f"PUT /api/keys/{proxy.port}/cookie"], []):
            ada.page.goto("about:blank")
            seen = len(proxy.requests)
            ada.page.goto(proxy.url)
            ada.settle().page.wait_for_function(
                "() => Object.values(localStorage).join().includes('Jan 01 2030')"
            )
            # What the browser fetches for itself comes when it likes, and may be the first visit's.
            asked = {one for one in proxy.requests[seen:] if not re.search("icon|manifest|worker", one)}
            assert asked == {"GET /", "GET /ws", *cookie_requests}


def test_a_move_builds_only_the_elements_that_are_new(visit, server):
    ada = guest_of(visit, Player(server, "Bob"), "gomoku").settle()
    ada.tap(ada.cell("8,8")).page.evaluate(_COUNT)  # the first touch aims
    counts = ada.tap(ada.cell("8,8")).page.evaluate("counts")
    assert ada('.cell[data-holder="X"], .cell[data-holder="O"]').count() == 1
    assert 0 < counts["built"] < 30
