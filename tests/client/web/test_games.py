"""Every game by touch alone, with the layout and axe checked on the way."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from duelhall_server.games.registry import GAME_NAMES
from tests.client.web.browsing import guest_of
from tests.support.player import Player

# With these, a game asks all that it can ask.
OPTIONS = {"gomoku": {"opening": "swap2"}, "party": {"event_rate": 1, "pick_seconds": 120}}
WANTED = {"party": {"cell", "hold", "pick", "bomb"}, "tactics": {"cell", "shield", "wall", "push", "end"}}

_LAYOUT = """() => {
    const box = (element) => element.getBoundingClientRect();
    const inReach = (element) => {
        const { left, right, top, bottom } = box(element);
        const edges = [[left + 3, (top + bottom) / 2], [right - 3, (top + bottom) / 2]];
        edges.push([(left + right) / 2, top + 3], [(left + right) / 2, bottom - 3]);
        return edges.every(([x, y]) => document.elementFromPoint(x, y)?.closest("button") === element);
    };
    const wanted = ".table :is(.item, .choice, .control, .more), .rank:is(:first-child, :last-child) > *";
    const buttons = [...document.querySelectorAll(wanted)].filter((element) => element.matches("button"));
    const over = document.querySelector(".result");
    const needed = buttons.filter((button) => !(over && button.matches(".item")));
    const { x, y, width, height } = box(document.querySelector(".arena"));
    const board = document.querySelector(".arena .board");
    return {
        arena: [x, y, width, height],
        board: board && [box(board).x, box(board).y, box(board).width].map(Math.round),
        hidden: needed.filter((button) => !inReach(button)).map((button) => button.outerHTML.slice(0, 200)),
    };
}"""
_PROMPT = """() => {
    const parts = [".window", ".result", ".panels", ".choices", 'button.item[aria-disabled="false"]'];
    return parts.filter((part) => document.querySelector(part)).join(" ");
}"""


def kind_of(action):
    return re.sub(r"[\d,@ ]+", " ", action).strip() or "cell"


class Game:
    """Ada plays by touch, and Bob by the protocol."""

    def __init__(self, visit, server, name):
        self.view, self.bob, self.random = None, Player(server, "Bob"), Random(1)
        self.kinds_offered, self.kinds_played = set(), set()
        self.prompts, self.places, self.faults = set(), set(), []

        def listen(page):
            page.add_init_script(
                """WebSocket = class extends WebSocket {
                    constructor(url) {
                        super(url);
                        const made = import("/web/net/once.js").then(({ Rebuilder }) => new Rebuilder());
                        this.addEventListener("message", async ({ data }) => {
                            const frame = (await made).whole(data);
                            if (frame.type === "view") window.lastView = frame;
                        });
                    }
                }"""
            )

        options = {"clock": "30+0", **OPTIONS.get(name, {})}
        self.ada = guest_of(visit, self.bob, name, visiting={"before": listen}, **options)

    def look(self):
        """Once the page has what Bob has. Each new prompt is also looked at on the large screen."""
        page, seq = self.ada.page, self.bob.look()["seq"]
        page.wait_for_function("(seq) => window.lastView?.seq >= seq", arg=seq)
        self.view = page.evaluate("lastView")
        prompt = f"{page.evaluate(_PROMPT)} {self.view.get('window', {}).get('title')}"
        is_new = prompt not in self.prompts
        for size in self.ada.each_size() if is_new else [page.viewport_size]:
            layout = page.evaluate(_LAYOUT)
            assert layout["hidden"] == [], (size, prompt)
            self.places.add((size["width"], "arena", *layout["arena"]))
            if layout["board"]:
                self.places.add((size["width"], "board", *layout["board"]))
        if is_new:
            self.faults += self.ada.faults()
        self.prompts.add(prompt)
        self.kinds_offered.update(map(kind_of, self.view["legal"] if self.view["phase"] == "playing" else ()))

    def play_by_touch(self, action):
        """By the item and the cells that the view names for it."""
        view = self.view
        items = [
            item
            for part in (*view.get("panels", ()), view.get("window", {}))
            for item in part.get("items", ())
        ]
        fitting = [item for item in items if item.get("action") == action] or [
            item for item in items if action.startswith(item.get("prefix", "\0"))
        ]
        rest = action
        if fitting:
            label = re.compile(f"{re.escape(fitting[0]['label'])}{':' * ('card' in fitting[0])}")
            self.ada.tap(self.ada('button.item[aria-disabled="false"]').filter(has_text=label).first)
            rest = "" if "action" in fitting[0] else action.removeprefix(fitting[0]["prefix"])
        for cell in rest.split():
            self.ada.tap(self.ada.cell(cell))
        if self.ada(".aimed").count():
            self.ada.tap(self.ada.cell(rest.split()[-1]))
        assert self.ada(".advice.problem").count() == 0
        self.kinds_played.add(kind_of(action))

    def play(self, wanted):
        """Until Ada has played every kind of action that was offered, and those `wanted`."""
        for count in range(200):
            self.look()
            done = count >= 4 and self.kinds_played >= self.kinds_offered | wanted
            if done or (self.view["phase"] == "over" and self.kinds_played >= wanted):
                break
            if self.view["phase"] == "over":
                self.ada.tap(self.ada(".choice.primary"))
                self.bob.line("replay")
                self.bob.wait(phase="playing")
            elif legal := self.view["legal"]:
                # To hold the object that is held already is legal, but a tap on it picks it.
                offered = [item.get("action") for item in self.view.get("window", {}).get("items", ())]
                legal = [action for action in legal if kind_of(action) != "hold" or action in offered]
                untried = [action for action in legal if kind_of(action) not in self.kinds_played]
                self.play_by_touch(self.random.choice(untried or legal))
            else:
                self.bob.act(self.random.choice(self.bob.view["legal"]))
        self.bob.line("/resign")
        self.look()


@pytest.mark.parametrize("name", ["triad", "tactics"])
def test_a_lessons_goal_leaves_room_for_the_hand(visit, server, name):
    ada = visit(f"{server.url}/learn/{name}")
    ada.tap(ada(".subject").last)(".goal").wait_for()
    for size in ada.each_size():
        assert ada.page.evaluate(_LAYOUT)["hidden"] == [], size


@pytest.mark.parametrize("name", GAME_NAMES)
@pytest.mark.slow
def test_a_game_by_touch_with_the_board_in_one_place(visit, server, name):
    game = Game(visit, server, name)
    game.play(WANTED.get(name, {"cell"}))
    assert game.ada(".result").is_visible() and game.kinds_played >= WANTED.get(name, {"cell"})
    assert game.faults == []
    assert len(game.places) == 4, sorted(game.places)


def test_a_forbidden_point_of_renju_is_marked_and_a_touch_says_why(visit, server):
    bob = Player(server, "Bob")
    ada = guest_of(visit, bob, "gomoku", renju=True)
    for column, cell in enumerate(("8,6", "8,7", "6,8", "7,8"), 1):
        ada.move(cell)
        bob.wait(turn=2 * column)
        bob.act(f"1,{2 * column}")
        ada("[data-awaiting]").wait_for()
    expect(ada.cell("8,8").locator(".badge")).to_have_text("!")
    ada.tap(ada.cell("8,8"))
    expect(ada(".advice")).to_contain_text("h8 is forbidden to X in Renju: it makes two threes")
