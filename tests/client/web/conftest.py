import asyncio
import contextlib
import functools
import re
from collections import defaultdict

import pytest
from playwright.sync_api import expect

from duelhall_server.table import rounds
from tests.client.web.browsing import CHROMIUM, PHONE, Visitor, chromium

expect.set_options(timeout=20_000)
# The browser's own notes on a server that a test has stopped, and on an address that is no page.
EXPECTED = re.compile(r"^WebSocket|net::ERR_|status of (404|503)")


class Browser:
    """One Chromium for all tests. Opening a tab costs more than most tests do, so tabs are used again."""

    def __init__(self, chromium):
        self.chromium, self.errors = chromium, []
        self.spare_tabs = defaultdict(list)  # by what was done to them before their first visit

    def new_tab(self, context, before):
        page = context.new_page()
        page.set_default_timeout(30_000)
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        if before:
            before(page)
        return page

    def put_back(self, page, before, server):
        page.goto(f"{server.url}/healthz")
        page.evaluate("localStorage.clear(); sessionStorage.clear()")
        page.context.clear_cookies()
        page.context.new_cdp_session(page).send("Page.resetNavigationHistory")
        page.set_viewport_size(PHONE["viewport"])
        page.emulate_media(color_scheme="light")
        self.spare_tabs[before].append(page)


@functools.cache
def _launch(config):
    """A session's fixture would start again for each module that imports it."""
    stack = contextlib.ExitStack()
    running, loop = Browser(stack.enter_context(chromium())), asyncio.get_running_loop()
    stack.callback(asyncio._set_running_loop, loop)
    config.add_cleanup(stack.close)
    return running, loop


@pytest.fixture(autouse=True)
def patient_for_entropy(monkeypatch):
    """On a busy machine a browser may need longer than the server usually waits."""
    monkeypatch.setattr(rounds, "ENTROPY_WAIT_SECONDS", 60)


@pytest.fixture
def browser(pytestconfig):
    """Playwright marks its loop as running, which would keep later async tests from starting."""
    if not CHROMIUM:
        pytest.skip("needs Chromium")
    running, loop = _launch(pytestconfig)
    asyncio._set_running_loop(loop)
    yield running
    asyncio._set_running_loop(None)


@pytest.fixture
def visit(browser, server):
    """Fails the test on any console error that is not expected."""
    own, borrowed = [], []
    browser.errors.clear()

    def opened(url, before=None, beside=None, reusable=False, **options):
        """`beside` is a visitor in whose browser this is another tab. A `reusable` `before` may be kept."""
        is_plain = url.startswith(f"{server.url}/") or url == server.url
        is_plain &= (reusable or not before) and not beside and not options
        if is_plain and browser.spare_tabs[before]:
            page = browser.spare_tabs[before].pop()
        else:
            context = beside.page.context if beside else browser.chromium.new_context(**PHONE | options)
            page = browser.new_tab(context, before)
        if is_plain:
            borrowed.append((page, before))
        else:
            own.append(page if beside else page.context)
        page.goto(url)
        return Visitor(page).settle()

    yield opened
    for tab_or_context in reversed(own):
        tab_or_context.close()
    for page, before in borrowed:
        browser.put_back(page, before, server)
    assert [error for error in browser.errors if not EXPECTED.search(error)] == []
