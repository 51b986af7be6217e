"""Every page in the slowed Chromium of `phone`: from a change of address until the page is painted."""

from collections import defaultdict

from benchmarks.speed.aged import VETERAN
from benchmarks.speed.bench import hang_up
from benchmarks.speed.figures import print_figures
from benchmarks.speed.sections.phone import Phone
from benchmarks.speed.tour import Tour
from tests.client.web.browsing import chromium

# As the Back button does. The click on nothing starts the stopwatch.
_GO = """(address) => {
    document.body.click();
    history.pushState(null, "", address);
    dispatchEvent(new PopStateEvent("popstate"));
    return new Promise(setTimeout).then(() => painted);
}"""
ELSEWHERE = "/join"  # a small page, so that each is drawn anew


def run(bench):
    rows, age = defaultdict(dict), bench.ages[-1]
    with bench.server(age, "--bot-seconds", 0.01) as server, chromium() as browser:
        tour = Tour(server, VETERAN)
        addresses, tour.player.name = tour.addresses(), "Veteran"
        hang_up()
        phone = Phone(browser, tour.player).open(server.url + "/")
        for path in filter(bench.wants, addresses):
            for _ in range(bench.turns):
                phone.page.evaluate(_GO, ELSEWHERE if path != ELSEWHERE else "/")
                before = phone.cpu_seconds()
                milliseconds = phone.page.evaluate(_GO, addresses[path])
                assert milliseconds, f"{path} was not asked for"
                phone.figures[path].add_turn([milliseconds / 1000], phone.cpu_seconds() - before)
            rows[path][age] = phone.figures[path]
    print_figures(rows)
