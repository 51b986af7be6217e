"""Every page is reached by touch, and axe finds nothing serious on it."""

import re

import pytest

from duelhall_server.games.registry import GAME_NAMES
from tests.support.player import Player, duo
from tests.support.routes import ROUTES

# The pages that only a link or a terminal leads to. A host's and an account's have their own tests.
NOT_BY_TOUCH = re.compile(
    r"/(resume|goodbye|hosting|admin|devices)(/|$)|/advisor|/position/games|/review/.+/{number}"
)

# One of each kind: a list's entries differ only in codes and numbers. Rungs and cards all do the same.
_BUTTONS = """() => [...document.querySelectorAll("main :is(a, button)[data-key]")]
    .filter((one) => !one.matches(".back, .preset, .switch, .rung ~ .rung, .card-button ~ *"))
    .filter((one) => one.checkVisibility() && one.getAttribute("aria-disabled") !== "true")
    .map((one) => [one.dataset.key, one.pathname])"""


def route_of(address):
    path = address.partition("?")[0]
    return next((name for name, route in ROUTES.items() if route.pattern.fullmatch(path)), path)


class Crawl:
    def __init__(self, visitor):
        self.visitor, self.faults = visitor, []
        self.seen, self._tried, self._ahead = set(), {("/logout", "logout")}, []

    def look(self):
        """Audits what is new. Gives whether it is a page, and no table."""
        visitor = self.visitor
        table = visitor(".table").count() and visitor(".table").get_attribute("data-phase")
        place = f"a table, {table}" if table else route_of(visitor.address)
        if visitor("dialog[open]").count():
            place = f"a dialog, {visitor('dialog[open]').get_attribute('class')}"
        if place not in self.seen:
            self.seen.add(place)
            self.faults += visitor.faults()
            if place in ROUTES:
                assert visitor("kbd").count() == 0
        if place.startswith("a dialog"):
            visitor.page.keyboard.press("Escape")
        elif not table:
            self._note_buttons()
        return not table

    def follow(self, *targets):
        self.look()
        for target in targets:
            self.visitor.tap(target)
            self.look()

    def _note_buttons(self):
        address = self.visitor.address
        for key, leads_to in self.visitor.page.evaluate(_BUTTONS):
            kind = (route_of(address), re.sub(r"[0-9A-Z]{8}|\d+", "", key))
            if kind not in self._tried:
                self._tried.add(kind)
                self._ahead.append((address, key, leads_to))

    def _return_to(self, address):
        """As Back does."""
        script = "(to) => { history.pushState(null, '', to); dispatchEvent(new PopStateEvent('popstate')) }"
        self.visitor.page.evaluate(script, address)
        self.visitor.settle()

    def run(self):
        visitor = self.visitor
        while self._ahead:
            address, key, leads_to = self._ahead.pop()
            # Each game's page has ways of its own onwards.
            if leads_to and route_of(leads_to) in self.seen and not leads_to.startswith("/play/"):
                continue
            if visitor.address != address:
                self._return_to(address)
            button = visitor(f'main :is(a, button):not(.preset, .switch)[data-key="{key}"]')
            if not button.count():  # an earlier tap has done away with it
                continue
            visitor.tap(button.first)
            if not self.look():
                self._leave_table()

    def _leave_table(self):
        for label in ("Abort", "Stop watching", "Main menu"):
            if self.visitor(".table").count() and self.visitor.control(label).count():
                self.visitor.tap(label)


def play_badly(ada, host):
    """Ada misses a win, so that the review has a better move to show."""
    for turn, (mine, theirs) in enumerate((("1,1", "2,2"), ("1,2", "3,3"), ("3,2", "")), 1):
        ada.move(mine)
        host.wait(turn=2 * turn)
        if theirs:
            host.act(theirs)


def crowd(server):
    """Ada's key, on a server where each list of the front page is too long for it."""
    duo(server, names=("Bob", "Eve"), public=True)
    ada = Player(server, "Ada")
    for game in GAME_NAMES:
        ada.ask(type="new", game="gomoku", options={"clock": "3d"})
        ada.line("/home")
        ada.line("/analyse classic 2,2"), ada.line("/home")
        other = Player(server, f"Fan of {game}")
        other.line("/challenge Ada")
        ada.line(f"/challenge {Player(server, f'Foe of {game}').frames[0]['name']}")
        other.ask(type="seek", game=game)
    return ada.token


@pytest.mark.timeout(900)  # four audits of each page, on a machine that may be busy
@pytest.mark.slow
def test_every_page_is_reached_by_touch_and_passes_axe(visit, own_server):
    items = [{"name": "duel:1:/:player", "value": (key := crowd(own_server))}]
    items.append({"name": f"duel:1:/:player:{key}", "value": "Ada"})
    stored = {"cookies": [], "origins": [{"origin": own_server.url, "localStorage": items}]}
    ada, host = visit(own_server.url, storage_state=stored), Player(own_server, "Host")
    crawl = Crawl(ada)
    crawl.follow("that wait", ada(".logo"), "All your challenges", ada(".logo"), "Lobby", ada(".logo"))
    ada.page.goto(host.ask(type="new", options={"first": "opponent"})["invitation"])
    ada.settle()
    crawl.follow("Take the seat")
    play_badly(ada, host)
    crawl.follow("Rules", ada(".more"), "Resign")
    ada.tap("Resign", "Resign")
    crawl.follow(
        "Change game", "Options", "Gomoku", "Back", "Back", "Review", "Show the better move", ada(".logo")
    )
    crawl.follow("Lessons and puzzles", "Puzzles", "TicTacToe", "Next puzzle", "Show the solution")
    ada.tap("Show the solution", "Show the solution")
    crawl.follow("Analyse", ada('.study [data-key="more"]'), "Set a position up")
    crawl.follow(ada(".logo"), "Tournaments", "Open a tournament", "TicTacToe", "Open the tournament")
    host.ask(type="join", code=ada.address.rpartition("/")[2])
    crawl.follow("Enter", "Organise", "Remove an entrant", "Back", "Start")
    ada('[data-phase="playing"]').wait_for()
    host.wait(phase="playing")
    host.line("/resign")
    ada('[data-phase="over"]').wait_for()
    crawl.follow("Standings", "Organise", "Correct a result", "Host", ada(".logo"), ada(".me"))
    crawl.run()
    assert [path for path in ROUTES if path not in crawl.seen and not NOT_BY_TOUCH.match(path)] == []
    assert crawl.faults == []
