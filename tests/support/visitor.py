"""A player who asks for pages, as our clients do, and reads them as a person would."""

import base64
import secrets

from duelhall_shared.replies import UPLOAD_PIECE
from tests.support.player import Player


def _within(value, is_wanted):
    if isinstance(value, dict) and is_wanted(value):
        yield value
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _within(inner, is_wanted)


def buttons_of(frame):
    """Of a page, of one of its parts or rows, or of a table's menu."""
    return list(_within(frame, lambda one: {"id", "key", "label"} <= one.keys()))


def _texts(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for inner in value:
            yield from _texts(inner)
    elif isinstance(value, dict):
        shown = (
            inner for name, inner in value.items() if name not in ("id", "key", "address", "kind", "path")
        )
        yield from _texts(list(shown))


class Visitor(Player):
    def __init__(self, server, name="Ada", token=None, **hello):
        super().__init__(server, name, token, **{"features": ["pages", "taps"]} | hello)

    def open(self, address):
        return self.ask(type="open", address=address)

    def press(self, wanted, value=None):
        """A button or a field, by its id or else by the start of its label."""
        buttons = self.buttons
        found = [one for one in buttons if one["id"] == wanted]
        found = found or [one for one in buttons if one["label"].startswith(wanted)]
        assert found, f"no {wanted!r} among {self.labels}"
        step = self.view["step" if self.view["type"] == "page" else "seq"]
        return self.ask(
            type="choose", address=self.view["address"], step=step, choice=found[0]["id"], value=value
        )

    def upload(self, data, name=""):
        """To the page's file box. Gives the last answer, or the first error."""
        file = {"address": self.view["address"], "step": self.view["step"], "name": name, "size": len(data)}
        for offset in range(0, len(data) or 1, UPLOAD_PIECE):
            piece = base64.b64encode(data[offset : offset + UPLOAD_PIECE]).decode()
            if (answer := self.ask(type="upload", offset=offset, data=piece, **file))["type"] == "error":
                break
        return answer

    @property
    def buttons(self):
        return buttons_of(self.view.get("parts") or self.view.get("choices", []))

    @property
    def labels(self):
        return [button["label"] for button in self.buttons]

    @property
    def text(self):
        """All that the page says."""
        return "\n".join(_texts([self.view.get(name, "") for name in ("title", "subtitle", "parts")]))

    @property
    def calls(self):
        return self.view.get("calls", [])

    def parts(self, kind):
        return [part for part in self.view["parts"] if part["kind"] == kind]

    def rows(self, title=None):
        return [
            row for part in self.parts("rows") if title in (None, part.get("title")) for row in part["rows"]
        ]


def visitor(server, name, **hello):
    """With a nickname that nobody else on a shared server has, and that holds a space."""
    return Visitor(server, f"{name} {''.join(secrets.choice('bcdfgjkmqvwz') for _ in range(7))}", **hello)


def visiting_duo(server, game="classic", **options):
    """At a table of their own. The first has X."""
    host, guest = visitor(server, "Ada"), visitor(server, "Bob")
    code = host.ask(type="new", game=game, options={"first": "me", **options})["code"]
    assert guest.ask(type="join", code=code)["phase"] == "playing"
    host.wait(phase="playing")
    return host, guest
