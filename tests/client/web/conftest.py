import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=40_000)


@pytest.fixture(scope="module")
def browser():
    names = (os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None) or pytest.skip("needs Chromium")
    # lan.test is no secure context, as a LAN's address is none, yet it leads to loopback.
    flags = [
        "--host-resolver-rules=MAP lan.test 127.0.0.1",
        "--disable-background-networking",
        "--no-proxy-server",
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=flags)


@pytest.fixture
def open_page(browser):
    """Fails the test on any console error, but for the browser's own note that a socket could not connect."""
    errors, contexts = [], []

    def opened(url, **options):
        contexts.append(
            browser.new_context(**{"reduced_motion": "reduce", "ignore_https_errors": True} | options)
        )
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.goto(url)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert [error for error in errors if not error.startswith("WebSocket connection to")] == []
