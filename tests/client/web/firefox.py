"""Debian's Firefox, driven over WebDriver BiDi."""

import contextlib
import json
import re
import shutil
import subprocess

import psutil
from websockets.sync.client import connect

from tests.support.waiting import PATIENCE, wait_for

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
# Whatever it would fetch for itself goes to a closed port. Loopback addresses never use a proxy.
_PREFERENCES = {
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.http_port": 1,
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.ssl_port": 1,
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
    "ui.prefersReducedMotion": 1,
}


class Firefox:
    def __init__(self, socket):
        self._socket, self._count, self.errors = socket, 0, []
        self._ask("session.new", capabilities={})
        self._ask("session.subscribe", events=["log.entryAdded"])
        self._tab = self._ask("browsingContext.getTree")["contexts"][0]["context"]

    def _ask(self, method, **params):
        self._count += 1
        self._socket.send(json.dumps({"id": self._count, "method": method, "params": params}))
        while (answer := json.loads(self._socket.recv(2 * PATIENCE))).get("id") != self._count:
            if answer["params"].get("level") == "error":
                self.errors.append(answer["params"]["text"])
        assert answer["type"] == "success", answer
        return answer["result"]

    def open(self, url, viewport):
        self._ask("browsingContext.setViewport", context=self._tab, viewport=viewport)
        self._ask("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, expression):
        script = f"JSON.stringify(({expression}) ?? null)"
        answer = self._ask(
            "script.evaluate", expression=script, target={"context": self._tab}, awaitPromise=False
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def find(self, selector, text=""):
        """The box of the first such element, once there is one."""
        script = f"""[...document.querySelectorAll({json.dumps(selector)})]
            .find((element) => element.textContent.includes({json.dumps(text)}))?.getBoundingClientRect()"""
        return wait_for(lambda: self.evaluate(script), f"{selector} {text}")

    def click(self, selector, text=""):
        box = self.find(selector, text)
        middle = {"x": round(box["x"] + box["width"] / 2), "y": round(box["y"] + box["height"] / 2)}
        unlike_a_double_click = {"type": "pause", "duration": 460}
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act("pointer", [unlike_a_double_click, {"type": "pointerMove", **middle}, *press])

    def type_line(self, text):
        self._act(
            "key", [{"type": kind, "value": key} for key in f"{text}\ue007" for kind in ("keyDown", "keyUp")]
        )

    def _act(self, device, actions):
        self._ask(
            "input.performActions",
            context=self._tab,
            actions=[{"type": device, "id": device, "actions": actions}],
        )


@contextlib.contextmanager
def firefox(folder):
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in _PREFERENCES.items())
    (folder / "user.js").write_text("".join(lines))
    words = [FIREFOX, "--headless", "--no-remote", "--profile", str(folder), "--remote-debugging-port", "0"]
    log = folder / "firefox.log"
    with log.open("wb") as output:
        process = psutil.Popen(words, stdout=output, stderr=subprocess.STDOUT, env={"HOME": str(folder)})
    try:
        url = wait_for(lambda: re.search(r"ws://127\.0\.0\.1:\d+", log.read_text()), log.read_text)[0]
        with connect(f"{url}/session", proxy=None, max_size=None) as socket:
            yield Firefox(socket)
    finally:
        for started in (*process.children(recursive=True), process):
            with contextlib.suppress(psutil.NoSuchProcess):
                started.kill()
        process.wait()
