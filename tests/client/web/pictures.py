"""Renews the README's pictures of the browser: python -m tests.client.web.pictures"""

import base64
import tempfile

from tests.client.web.browsing import LARGE, PHONE, Visitor, chromium
from tests.support.server import ROOT, Server

GAP, FRAME_COLOUR = 16, "#7d8296"


def arrive(browser, url, **options):
    page = browser.new_context(**PHONE | options).new_page()
    page.goto(f"{url}/me")
    page.get_by_label("Nickname").fill("Ada")
    visitor = Visitor(page)
    return visitor.tap("Rename", visitor(".logo"))


def start(visitor, game):
    return visitor.tap(
        game, "Options", visitor.page.get_by_role("button", name="Me", exact=True), "5+3", "Amateur"
    )


def play(visitor, cells, moves, with_cards=False):
    """On the first of `cells` that is free."""
    for _ in range(moves):
        visitor("[data-awaiting]").wait_for()
        if not with_cards and not visitor(".open").count():
            visitor.tap("End turn")(".open").first.wait_for()
        if with_cards:
            visitor.tap(visitor('.mine .item[aria-disabled="false"]').first)
        visitor.move(next(name for name in cells if visitor(f'.open[data-cell="{name}"]').count()))
    visitor("[data-awaiting]").wait_for()
    return visitor


def save_side_by_side(browser, name, *visitors):
    for visitor in visitors:
        visitor.page.wait_for_function("() => !document.querySelector('.notice')")
    shots = [base64.b64encode(visitor.page.screenshot()).decode() for visitor in visitors]
    images = "".join(
        f'<img src="data:image/png;base64,{shot}" style="border-radius: 14px">' for shot in shots
    )
    row = f"display: flex; align-items: center; gap: {GAP}px; padding: {GAP}px; width: max-content"
    page = browser.new_page()
    page.set_content(f'<div style="{row}; background: {FRAME_COLOUR}">{images}</div>')
    page.locator("div").screenshot(path=ROOT / "docs" / name)


def main():
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, chromium() as browser:
        home, ladder = (
            arrive(browser, server.url),
            arrive(browser, server.url, color_scheme="dark").tap("Tactics"),
        )
        cards = start(arrive(browser, server.url, viewport=LARGE, color_scheme="dark"), "Triple Triad")
        play(cards, ("2,2", "1,1", "3,3", "1,3"), 2, with_cards=True)
        middle = [f"{row},{column}" for row in (8, 7, 9, 6) for column in (8, 9, 7)]
        stones = play(start(arrive(browser, server.url), "Gomoku"), middle, 4)
        powers = start(arrive(browser, server.url, color_scheme="dark"), "Tactics")
        play(powers, ("5,5", "4,4", "5,4", "4,5", "6,5", "6,6", "3,3", "4,6"), 4)
        save_side_by_side(browser, "browser.png", cards)
        save_side_by_side(browser, "phones.png", home, ladder, stones, powers)


if __name__ == "__main__":
    main()
