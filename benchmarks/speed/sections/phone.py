"""From a touch until the server's answer is painted, in Chromium slowed four times. CPU is the page's.

SLOWDOWN=1 in the environment takes the slowing off, for a profile or on a busy machine.
"""

import os
from collections import defaultdict
from random import Random

from benchmarks.speed.figures import Figure, print_figures
from tests.client.web.browsing import PHONE, Visitor, chromium
from tests.support.player import Player, duo

SLOWDOWN = float(os.environ.get("SLOWDOWN", 4))  # as Lighthouse's phone
GAMES = {  # the options, and how many moves are made before the first touch
    "classic": ("classic", {}, 0),
    "party": ("party", {"pick_seconds": 120}, 0),
    "gomoku": ("gomoku", {}, 0),
    "gomoku, 19×19 after 120 moves": ("gomoku", {"size": 19, "k": 8}, 120),
    "tactics": ("tactics", {}, 0),
    "triad": ("triad", {}, 0),
}
# Once a touch has sent something, `painted` gives the milliseconds until the frame with its answer.
_STOPWATCH = """
    let touchedAt, answer;
    addEventListener("click", (event) => { touchedAt = event.timeStamp; window.painted = null }, true);
    const atOnce = { priority: "user-blocking" };
    const afterPaint = (then) => requestAnimationFrame(() => scheduler.postTask(then, atOnce));
    WebSocket = class extends WebSocket {
        constructor(url) {
            super(url);
            this.addEventListener("message", ({ data }) => {
                if (!answer || !data.includes(`"id":${answer.id}`)) return;
                afterPaint(answer.done);
                answer = null;
            });
        }
        send(text) {
            const { id } = JSON.parse(text);
            if (id && touchedAt) window.painted = new Promise((done) => {
                answer = { id, done: () => done(performance.now() - touchedAt) };
            });
            super.send(text);
        }
    };"""


class Phone(Visitor):
    def __init__(self, browser, player):
        super().__init__(browser.new_context(**PHONE | {"reduced_motion": "no-preference"}).new_page())
        self.figures = defaultdict(Figure)
        self._devtools = self.page.context.new_cdp_session(self.page)
        self._devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
        self.page.add_init_script(_STOPWATCH)
        kept = {"duel:1:/:player": player.token, f"duel:1:/:player:{player.token}": player.name}
        self.page.add_init_script(f"Object.assign(localStorage, {kept})")

    def open(self, url):
        self.page.goto(url)
        self._devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        return self.settle()

    def cpu_seconds(self):
        metrics = self._devtools.send("Performance.getMetrics")["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")

    def time(self, case, target):
        """Gives whether the touch sent anything. If it did not, it is not counted."""
        target = self.control(target) if isinstance(target, str) else target
        point = self.aim(target)
        before = self.cpu_seconds()
        self.page.touchscreen.tap(*point)
        if milliseconds := self.page.evaluate(
            "landed.then(() => new Promise(setTimeout)).then(() => painted)"
        ):
            self.figures[case].add_turn([milliseconds / 1000], self.cpu_seconds() - before)
        self.page.keyboard.press("Shift")  # skips the cues
        self.settle()
        return bool(milliseconds)


def _move(phone, case, random):
    """By whatever can be touched, until that makes an action."""
    for _ in range(30):
        for selector in (
            ".cell.aimed.open",
            ".arena .cell.open",
            'button.item[aria-disabled="false"]',
            ".choice",
        ):
            if count := phone(selector).count():
                if phone.time(case, phone(selector).nth(random.randrange(count))):
                    return
                break


def _at_table(browser, server, case, times):
    game, options, before = GAMES[case]
    ada, bob = duo(server, game, **options)
    random = Random(0)
    for mover in [ada, bob] * (before // 2):
        mover.act(random.choice(mover.look()["legal"]))
    phone = Phone(browser, ada).open(f"{server.url}/t/{bob.view['code']}")
    while len(phone.figures[case].latencies) < times:
        view = bob.look()
        if view["phase"] == "over":
            phone.tap(phone(".choice.primary"))
            bob.line("replay")
        elif view["legal"]:
            bob.act(random.choice(view["legal"]))
        elif phone('[data-phase="playing"][data-awaiting]').count():
            _move(phone, case, random)
        else:
            phone.page.wait_for_timeout(50)
    return phone


def _pages(browser, server, case, times):
    phone = Phone(browser, Player(server)).open(f"{server.url}/deck/triad")
    for turn in range(times):
        phone.time("the deck builder: a card", phone(".collection .card-button").nth(turn // 2))
    for _ in range(max(1, times // 2)):
        phone.time("to Home", phone(".logo"))
        phone.time("to a game's page", phone(".tile").filter(has_text="Triad"))
        phone.time("to the deck builder", phone('a[href*="/deck/"]').first)
    return phone


def _analysis(browser, server, case, times):
    phone = Phone(browser, Player(server)).open(f"{server.url}/play/gomoku")
    random = Random(0)
    phone.time("to the analysis board", "Analysis board")
    for _ in range(times):
        _move(phone, "the analysis board: a stone", random)
    for _ in range(times):
        phone.time("the analysis board: a step back", phone('.steps [aria-label="Previous"]'))
    # The first opening shares the machine with the engine's process, which is starting. A phone would not.
    for _ in range(max(1, times // 2)):
        phone.open(f"{server.url}/play/gomoku").time("to the analysis board, engine loaded", "Analysis board")
    return phone


def run(bench):
    rows = defaultdict(dict)
    cases = dict.fromkeys(GAMES, _at_table) | {"pages": _pages, "analysis": _analysis}
    for age in bench.ages:
        with bench.server(age) as server, chromium() as browser:
            for case in filter(bench.wants, cases):
                phone = cases[case](browser, server, case, 2 * bench.turns)
                for name, figure in phone.figures.items():
                    rows[name][age] = figure
                phone.page.context.close()
    print_figures(rows)
