"""What keeps the page quick, by counts: requests made, and elements built, changed and styled."""

import json
import re

from playwright.sync_api import expect

from tests.client.web.browsing import guest_of
from tests.support.player import Player
from tests.support.proxy import Proxy

_COUNT = """() => {
    window.counts = { built: 0, cellsRead: new Set() };
    const read = Element.prototype.getAttribute;
    Element.prototype.getAttribute = function (name) {
        if (this.dataset.cell) counts.cellsRead.add(this);
        return read.call(this, name);
    };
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
    built = ada.tap(ada.cell("8,8")).page.evaluate("counts.built")
    assert ada('.cell[data-holder="X"], .cell[data-holder="O"]').count() == 1
    assert 0 < built < 30


def test_a_board_that_closes_is_not_styled_anew(visit, server, browser):
    ada = guest_of(visit, Player(server, "Bob"), "gomoku", size=19).settle()
    ada.tap(ada.cell("8,8"))
    browser.chromium.start_tracing(page=ada.page, categories=["devtools.timeline"])
    try:
        ada.tap(ada.cell("8,8")).page.evaluate("document.body.offsetHeight")
    finally:
        events = json.loads(browser.chromium.stop_tracing())["traceEvents"]
    styled = [event["args"].get("elementCount", 0) for event in events if event["name"] == "UpdateLayoutTree"]
    assert ada(".cell.open").count() == 0 and 0 < max(styled) < 19 * 19 / 2


def test_a_stone_on_the_analysis_board_leaves_the_other_cells_alone(visit, server):
    ada = visit(f"{server.url}/analyse/gomoku")
    ada.tap(ada.cell("8,8")).page.evaluate(_COUNT)
    built, read = ada.tap(ada.cell("8,8")).page.evaluate("[counts.built, counts.cellsRead.size]")
    assert ada.address.startswith("/analysis/") and ada.cell("8,8").get_attribute("data-holder") == "X"
    assert built < 15 * 15 and 0 < read < 15


def test_a_pressed_button_is_drawn_as_waiting_only_if_its_answer_is_slow(visit, server):
    ada = visit(server.url)
    press = """(tile) => {
        WebSocket.prototype.send = () => {};
        tile.click();
        return tile.matches(".pending");
    }"""
    assert not ada(".tile").first.evaluate(press)
    expect(ada(".tile.pending")).to_have_count(1)


def test_the_line_for_a_slow_answer_does_not_start_with_the_touch(visit, server):
    ada = visit(server.url, reduced_motion="no-preference")
    press = """(tile) => {
        WebSocket.prototype.send = () => {};
        tile.click();
        return overlay.getAnimations({ subtree: true }).length;
    }"""
    assert ada(".tile").first.evaluate(press) == 0
    ada.page.wait_for_function("() => parseFloat(getComputedStyle(overlay, '::before').width) > 0")


def test_home_comes_back_with_the_pictures_that_it_had(visit, server):
    ada = visit(server.url)
    pictures = [picture.inner_html() for picture in ada(".picture").all()]
    ada.tap(ada(".tile").first).page.evaluate(_COUNT)
    built = ada.tap(ada(".logo")).page.evaluate("counts.built")
    assert [picture.inner_html() for picture in ada(".picture").all()] == pictures
    assert 0 < built < ada(".picture *").count() / 2


def test_an_engines_progress_waits_until_its_position_is_painted(visit, server):
    ada = visit(f"{server.url}/analyse/classic")
    # From here on the test is the server, and sends all of its frames before the browser can paint.
    feed = """() => new Promise((done) => {
        WebSocket.prototype.send = function (text) {
            const [take, { id }] = [this.onmessage, JSON.parse(text)];
            this.onmessage = null;
            WebSocket.prototype.send = () => {};
            const lines = { kind: "lines", id: "move", lines: [], switch: { label: "Engine" }, busy: true };
            const page = { type: "page", address: "/analyse/classic", step: 1, title: "Analysis" };
            const pageWith = (title, id) => JSON.stringify({ ...page, id, parts: [{ ...lines, title }] });
            (async () => {
                for (const frame of [["Thinking", id], ["Depth 1"], ["Depth 2"]]) {
                    await take({ data: pageWith(...frame) });
                }
                done(document.querySelector(".lines h2").textContent);
            })();
        };
        document.querySelector(".logo").click();
    })"""
    assert ada.page.evaluate(feed) == "Thinking"
    expect(ada(".lines h2")).to_have_text("Depth 2")


def test_folded_options_are_built_when_they_are_unfolded(visit, server):
    ada = visit(f"{server.url}/play/gomoku")
    assert ada("details .field").count() == 0
    assert ada.tap(ada("summary"))("details .field").first.is_visible()
