import re

import pytest
from playwright.sync_api import expect

from tests.client.web.browsing import CHROMIUM, PHONE, Visitor, chromium

expect.set_options(timeout=20_000)
# The browser's own notes on a server that a test has stopped, and on an address that is no page.
EXPECTED = re.compile(r"^WebSocket|net::ERR_|status of 404")


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("needs Chromium")
    with chromium() as running:
        yield running


@pytest.fixture
def visit(browser):
    """Fails the test on any console error that is not expected."""
    errors, contexts = [], []

    def opened(url, before=lambda page: None, beside=None, **options):
        """`beside` is a visitor in whose browser this is another tab."""
        if beside is None:
            contexts.append(browser.new_context(**PHONE | options))
        page = (beside.page.context if beside else contexts[-1]).new_page()
        page.set_default_timeout(30_000)
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.on("pageerror", lambda error: errors.append(str(error)))
        before(page)
        page.goto(url)
        return Visitor(page).settle()

    yield opened
    for context in contexts:
        context.close()
    assert [error for error in errors if not EXPECTED.search(error)] == []
