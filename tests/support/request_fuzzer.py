"""Seeded players who wander over every page and phase, sending both what is offered and what is not."""

import json
import re
from random import Random
from typing import NamedTuple

from websockets.exceptions import ConnectionClosed

from duelhall_server.games.registry import GAME_NAMES
from duelhall_server.kit.levels import LEVELS
from duelhall_shared.replies import SIGNED_OUT
from tests.support.player import Player
from tests.support.routes import COMMANDS, ROUTES

TEXTS = {
    "nothing": "",
    "words": "a " * 299,
    "too many words": "a " * 7000,
    "letters": " ".join("abcdefghijklmnopqrstuvwxyz"),
    "one word": "x" * 490,
    "accents": "a" + "\u0315" * 240 + "\u0316" * 240,
    "too many accents": "a" + "\u0315" * 1000 + "\u0316" * 1000,
    "ligatures": "\ufdfa" * 490,
    "emoji": "👩‍👩‍👧" * 98,
    "digits": "9" * 490,
    "other digits": "²٣",
    "cells": "1,1 " * 120,
    "brackets": "(" * 490,
    "commas": "," * 490,
    "markup": "[/x]<b>{X}{0}%s\\'\"",
    "controls": "a\x00\x1b[2J\n\u202e",
    "link": "http://" + "a/t/" * 120,
    "negative": "-1",
    "not a number": "nan",
    "huge": "1e999",
    "setting": "size=9",
    "weak": "99;99",
    "power": "49;3",
    "small": "2",
    "cell": "2,2",
    "yes": "yes",
    "name": "Bob",
    "game": "triad",
    "clock": "Bob gomoku 3d",
    "bad setting": "clock=nan",
    "tables": "t1 t2",
}
FRAME_BYTES = 16_000  # a larger frame only closes the connection
NEVER = ("share", "tunnel")  # these act on the host's network, and are the owner's alone


class Sent(NamedTuple):
    where: str  # the route or the phase
    what: str  # the same for requests of one kind
    address: str
    message: dict


def route_of(address):
    path = address.partition("?")[0]
    return next((name for name, route in ROUTES.items() if route.pattern.fullmatch(path)), path)


def _objects(value):
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    for inner in value if isinstance(value, list) else ():
        yield from _objects(inner)


class Fuzzer:
    def __init__(self, server, seed):
        self.random, self._server = Random(seed), server
        features = {"Ada": ["pages", "taps"], "Bob": ["pages", "taps"], "Cy": []}
        self._features = features
        self.players = [Player(server, name, features=known) for name, known in features.items()]
        self.visited = set()
        self._codes = ["AAAAAAAA"]
        self._links = ["0"]  # of reviews

    def step(self, ask=lambda player, sent: player.ask(**sent.message)):
        """One request, by `ask`. Gives it with its answer."""
        index = self.random.randrange(len(self.players))
        player = self.players[index]
        if self.random.random() < 0.005:
            player = self.players[index] = player.again(self._server, features=self._features[player.name])
        player.look()
        view = player.view
        where = route_of(view["address"]) if view["type"] == "page" else view["phase"]
        self.visited.add(where)
        if where == "/review/{link}":
            self._links = [*self._links[-3:], view["address"].partition("?")[0].rpartition("/")[2]]
        code = view.get("code") or view.get("tournament", {}).get("code")
        if code and code not in self._codes:
            self._codes = [*self._codes[-3:], code]
        what, message = self._request(view)
        sent = Sent(where, what, view.get("address", ""), message)
        player.frames.clear()
        try:
            return sent, ask(player, sent)
        except ConnectionClosed as closed:
            if not closed.rcvd or closed.rcvd.code != SIGNED_OUT:
                raise
            self.players[index] = Player(self._server, player.name, features=self._features[player.name])
            return self.step(ask)

    def _request(self, view):
        ways = {self._offered: 10, self._command: 3, self._line: 3, self._address: 2, self._message: 1}
        if view.get("phase") == "playing":
            ways[self._offered] = 25  # or no game would ever end
        what, message = self.random.choices(list(ways), list(ways.values()))[0](view)
        return (what, message) if len(json.dumps(message)) < FRAME_BYTES else self._request(view)

    def _text(self):
        name = self.random.choice(list(TEXTS))
        return name, TEXTS[name]

    def _offered(self, view):
        random = self.random
        if view.get("legal") and random.random() < 0.85:
            return f"act {view['game']}", {
                "type": "act",
                "seq": view["seq"],
                "action": random.choice(view["legal"]),
            }
        offers = [
            offer
            for offer in _objects([view.get("parts"), view.get("choices"), view.get("controls")])
            if offer.keys() & {"id", "key", "command"}
        ]
        if not offers:
            return self._line(view)
        offer = random.choice(offers)
        if "command" in offer or "address" not in view or "id" not in offer:
            text = offer.get("command") or offer["key"]
            return f"line {text.partition(' ')[0]}", {"type": "line", "text": text}
        name, value = "", None
        if "control" in offer or "key" not in offer:
            presets = [("preset", preset["value"]) for preset in offer.get("presets", ())]
            name, value = random.choice([self._text(), ("on", "on"), *presets[:9]])
        step = view.get("step", view.get("seq"))
        message = {
            "type": "choose",
            "address": view["address"],
            "step": step,
            "choice": offer["id"],
            "value": value,
        }
        return f"choose {re.sub(r'[A-Z0-9]{8}|[0-9]+', 'N', offer['id'])} {name}", message

    def _command(self, view):
        command = self.random.choice(sorted(word for word in COMMANDS if COMMANDS[word].name not in NEVER))
        name, text = self._text() if self.random.random() < 0.5 else ("", "")
        return f"/{COMMANDS[command].name} {name}", {"type": "line", "text": f"/{command} {text}"}

    def _line(self, view):
        name, text = self._text()
        mode = self.random.choice(("chat", "only_chat", "strict"))
        return f"line of {name}", {"type": "line", "text": text, mode: True}

    def _address(self, view):
        random = self.random
        route = random.choice(sorted(ROUTES))
        likely = {
            "game": GAME_NAMES,
            "mode": ("solo", "duo"),
            "code": self._codes,
            "name": GAME_NAMES,
            "link": self._links,
        }

        def part(slot):
            return random.choice(likely.get(slot[1], "12")) if random.random() < 0.9 else self._text()[1]

        address, (name, text) = re.sub(r"\{(\w+)\}", part, route), self._text()
        if ROUTES[route].kinds and random.random() < 0.4:
            query = "&".join([f"{random.choice(sorted(ROUTES[route].kinds))}={text}"] * random.choice((1, 3)))
            return f"open {route} with {name}", {"type": "open", "address": f"{address}?{query}"}
        if view["type"] == "page" and random.random() < 0.3:
            return self._narrowing(view)
        return f"open {route}", {"type": "open", "address": address}

    def _narrowing(self, view):
        """One form or one field of the page in view, as typists get them."""
        forms = [part for part in view["parts"] if part["kind"] == "form"]
        fields = [field["id"] for form in forms for field in form["fields"]]
        to, ids = self.random.choice((("form", [form.get("key", "") for form in forms]), ("field", fields)))
        query = f"{'&' if '?' in view['address'] else '?'}{to}={self.random.choice(ids or [self._text()[1]])}"
        return f"open a {to}", {"type": "open", "address": view["address"] + query}

    def _message(self, view):
        random, (name, text) = self.random, self._text()
        game, code = random.choice(GAME_NAMES), random.choice(self._codes)
        key = random.choice(("size", "k", "clock", "rules", "first", "event_rate", text))
        message = random.choice(
            [
                {"type": "new", "game": game, "bot": random.choice(LEVELS[:2])},
                {"type": "new", "game": game, "options": {"public": True}},
                {"type": "new", "game": game, "options": {key: random.choice((text, [text] * 9, {}, 7))}},
                {"type": "join", "code": code},
                {"type": "join", "code": code},
                {"type": "watch", "code": code},
                {"type": "seek", "game": game, "clock": random.choice((None, text))},
                {
                    "type": "tournament",
                    "game": game,
                    "system": "swiss",
                    "rounds": random.choice((1, -1, 2**40)),
                },
                {"type": "act", "seq": random.choice((view.get("seq", 0), -1, 2**70)), "action": text},
                {"type": "choose", "address": text, "step": 0, "choice": text, "value": text},
                {"type": "entropy", "commitment": text, "value": "ab"},
                {"type": random.choice(("join", "watch", "new", text)), "code": text, "game": text},
            ]
        )
        plain = message["type"] in ("new", "join", "watch") and text not in json.dumps(
            message, ensure_ascii=False
        )
        return f"{message['type'][:10]} {game if plain else name}", message
