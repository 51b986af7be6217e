"""A person at a real browser, who touches what is on the screen."""

import contextlib
import os
import shutil

import pytest
from playwright.sync_api import Error, sync_playwright

from tests.support.server import ROOT

WEB = ROOT / "client/duelhall_client/web"
AXE = ROOT / "client/node_modules/axe-core/axe.min.js"
_NAMES = (os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, _NAMES)), None)
SMALL, LARGE = {"width": 375, "height": 667}, {"width": 1366, "height": 768}
PHONE = {"viewport": SMALL, "has_touch": True, "reduced_motion": "reduce", "ignore_https_errors": True}
MARKUP = "<img src=x onerror=a()>"

_AUDIT = """async (rules) => {
    const isGrave = ({ impact }) => impact === "serious" || impact === "critical";
    const usual = axe._audit.rules.filter((rule) => rule.enabled && !rule.tags.includes("experimental"));
    const runOnly = rules ?? usual.filter(isGrave).map((rule) => rule.id);
    const { violations } = await axe.run(document, { resultTypes: ["violations"], runOnly, preload: false });
    const found = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target}`));
    const tooWide = document.documentElement.scrollWidth > innerWidth;
    return tooWide ? [...found, "scrolls sideways"] : found;
}"""

# Gives the middle of the element, or what covers it.
# A click on nothing comes first, so that no tap is the second half of a double tap.
_AIM = """(element) => {
    document.body.dispatchEvent(new MouseEvent("click", { detail: 1, clientX: -100 }));
    const middle = () => {
        const { x, y, width, height } = element.getBoundingClientRect();
        return [x + width / 2, y + height / 2];
    };
    const inReach = () => element.contains(document.elementFromPoint(...middle()));
    if (!inReach()) element.scrollIntoView({ block: "center" });
    if (!inReach()) document.querySelectorAll(".notice .square").forEach((x) => x.click());
    if (!inReach()) return String(document.elementFromPoint(...middle())?.outerHTML);
    window.landed = new Promise((done) => {
        const judge = (event) => {
            done(element.contains(event.target));
            if (element.contains(event.target)) return;
            event.preventDefault();
            event.stopPropagation();
        };
        addEventListener("click", judge, { capture: true, once: true });
    });
    return middle();
}"""


def launch_options():
    # lan.test is no secure context, as a LAN's address is none, yet it leads to loopback.
    # No other name leads anywhere, such as that of the browser's push service.
    hosts = "MAP lan.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
    flags = [f"--host-resolver-rules={hosts}", "--disable-background-networking"]
    flags.append("--ignore-certificate-errors")  # Caddy's own. A context's option does not reach the worker.
    flags += ["--disable-gpu", "--disable-software-rasterizer", "--in-process-gpu"]  # a third less CPU
    # The address bar's hidden pages cost more than a test. This list replaces Playwright's, so it repeats it.
    flags.append(
        "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,AvoidUnnecessaryBeforeUnloadCheckSync,"
        "DestroyProfileOnBrowserClose,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,"
        "PaintHolding,ThirdPartyStoragePartitioning,OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,"
        "PreconnectToSearch"
    )
    return {"executable_path": CHROMIUM, "args": [*flags, "--no-proxy-server"]}


@contextlib.contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(**launch_options())


class Visitor:
    def __init__(self, page):
        self.page = page

    def __call__(self, selector):
        return self.page.locator(selector)

    @property
    def address(self):
        return self.page.evaluate("location.pathname + location.search")

    @property
    def name(self):
        return self(".me bdi").text_content()

    def settle(self):
        """Until nothing waits for the server."""
        self.page.wait_for_function(
            "() => document.querySelector('main > div, .gate')"
            " && !document.querySelector('.loading, .busy, .pending')",
            polling=5,
        )
        return self

    def control(self, label):
        """Of the dialog, if one is open."""
        within = self("dialog[open], body:not(:has(dialog[open]))")
        return (
            within.locator("button, a:not(.about-call), summary").filter(has_text=label, visible=True).first
        )

    def aim(self, target):
        """Brings it in reach. Gives its middle, or what covers it."""
        return target.evaluate(_AIM)

    def touch(self, target):
        """Until its click has come. If the page moves under the finger, that tap is void and is made anew."""
        target = self.control(target) if isinstance(target, str) else target
        for _ in range(5):
            point = self.aim(target)
            if isinstance(point, list):
                self.page.touchscreen.tap(*point)
                if self._has_landed():
                    return self
        pytest.fail(f"{target} is covered or keeps moving: {point[:200]}")

    def _has_landed(self):
        """A page that has been loaded anew meanwhile, as by signing out, has taken the tap."""
        try:
            return self.page.evaluate("window.landed ?? true")
        except Error as error:
            if "context was destroyed" not in error.message:
                raise
            return True

    def keep_notices(self):
        """From now on nothing goes away after some seconds, however slowly the test looks at it."""
        self.page.evaluate(
            "() => { const set = setTimeout; setTimeout = (then, ms) => ms >= 2000 ? 0 : set(then, ms) }"
        )
        return self

    def tap(self, *targets):
        """Each is a label or a locator."""
        for target in targets:
            self.touch(target).settle()
        return self

    def cell(self, name):
        return self(f'.arena [data-cell="{name}"]')

    def move(self, name):
        self(f'.open[data-cell="{name}"]').wait_for()
        self.tap(self.cell(name))
        if self(".aimed").count():
            self.tap(self.cell(name))

    def from_menu(self, label):
        return self.tap(self(".more"), label)

    def say(self, text):
        self.page.fill("#line", text)
        self.page.press("#line", "Enter")
        return self.settle()

    def upload(self, data, name="file.txt"):
        """Chooses a file for the page's `FileBox`."""
        with self.page.expect_file_chooser() as chooser:
            self.touch("Choose a file")
        chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})
        self.page.wait_for_function("() => !document.querySelector('[type=file]')?.value", polling=5)
        return self.settle()

    def sign_in(self, name, password):
        self.page.fill("[autocomplete=username]", name)
        self.page.fill("[autocomplete=current-password]", password)
        self.touch(self("form.credentials .primary"))
        return self.settle()

    def paste(self, lines):
        self.page.fill(".filebox textarea", lines)
        return self.touch("Send these lines")

    def each_size(self):
        for size in (LARGE, SMALL):
            self.page.set_viewport_size(size)
            yield size

    def faults(self):
        """What axe finds serious at both sizes, light and dark. Only contrast depends on the theme."""
        if not AXE.exists():
            pytest.skip("needs axe-core: run npm ci in client/")
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text())
        found = []
        for size in self.each_size():
            for theme, rules in (("dark", ["color-contrast"]), ("light", None)):
                self.page.emulate_media(color_scheme=theme)
                self(f'html[data-theme="{theme}"]').wait_for(state="attached")
                faults = self.page.evaluate(_AUDIT, rules)
                found += [f"{self.address} {size['width']} {theme} {fault}" for fault in faults]
        return found


def guest_of(visit, host, game="classic", url=None, visiting=None, **options):
    """A browser that takes the seat at a player's table, and has the first move."""
    code = host.ask(type="new", game=game, options={"first": "opponent", **options})["code"]
    link = f"{url}/t/{code}" if url else host.view["invitation"]
    guest = visit(link, **visiting or {}).tap("Take the seat")
    host.wait(phase="playing")
    guest('[data-phase="playing"]').wait_for()
    return guest
