"""Renews the README's picture from real games: python -m tests.client.picture. It needs Chromium."""

import asyncio
import html
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from duelhall_client.storage import Storage
from tests.client.user import full_screen
from tests.support.player import Player
from tests.support.server import ROOT, Server

STYLE = """
body { margin: 0; } main { display: inline-grid; grid-template-columns: auto auto; gap: 12px; padding: 12px; }
pre { margin: 0; font: 13.3px/15px "DejaVu Sans Mono", monospace; border-radius: 6px; overflow: hidden; }
i { font-style: normal; display: inline-block; width: 8px; height: 15px; vertical-align: top; }
"""


def as_html(canvas):
    def cells(segment):
        style = segment.style
        look = f"color:{style.color.name};background:{style.bgcolor.name};{'font-weight:bold' * style.bold}"
        return "".join(f'<i style="{look}">{html.escape(letter)}</i>' for letter in segment.text)

    rows = ("".join(map(cells, canvas.segments(y))) for y in range(canvas.height))
    return "<pre>" + "\n".join(rows) + "</pre>"


def photograph(screens, path):
    program = shutil.which("chromium") or shutil.which("google-chrome")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=program).new_page(
            viewport={"width": 2000, "height": 900}
        )
        page.set_content(f"<style>{STYLE}</style><main>{''.join(screens)}</main>")
        page.locator("main").screenshot(path=path, omit_background=True)


async def duo(server, game, moves, chat, then=(), **options):
    """Ada's screen. A move of None is the first that is legal."""
    bob = Player(server, "Bob")
    code = bob.ask(type="new", game=game, options={"first": "opponent", **options})["code"]
    async with full_screen(server, "Ada", storage=Storage(), mode="join", code=code) as ada:
        await ada.sees("Your turn")
        for number, move in enumerate(moves):
            if number % 2:
                bob.act(move or bob.look()["legal"][0])
            else:
                ada.app.session.act(move or ada.shown.view.legal[4])
            await ada.settles()
            seq = bob.look()["seq"]
            await ada.until(lambda seq=seq: ada.shown.view.seq == seq)
        bob.line(f"/msg {chat}")
        await ada.sees(chat)
        await ada.types(*then)
        await ada.settles()
        return as_html(ada.app.picture.canvas)


async def scenes(server):
    async with full_screen(server, "Ada", storage=Storage()) as ada:
        await ada.types("/deck", "7", "12", "5")
        await ada.settles()
        deck = as_html(ada.app.picture.canvas)
    stones = ["8,8", "7,9", "7,7", "9,9", "8,9", "8,10", "8,7", "6,8", "9,7", "10,7"]
    return [
        await duo(server, "classic", ["2,2", "1,2", "1,1", "3,3", "3,1", "2,1", "1,3"], "well played"),
        await duo(server, "triad", [None] * 4, "that one was my favourite"),
        await duo(server, "gomoku", stones, "I saw that coming", clock="5+3"),
        deck,
    ]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        photograph(asyncio.run(scenes(server)), ROOT / "docs/terminal.png")
