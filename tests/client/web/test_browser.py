import hashlib
import re
from random import Random

import pytest
from playwright.sync_api import expect

from duelhall_server.games.registry import GAME_NAMES, load_game
from duelhall_shared import cues, replies, scene
from tests.support.caddy import caddy
from tests.support.player import Player, duo
from tests.support.server import ROOT, free_port
from tests.support.terminal import Terminal

WEB = ROOT / "client/duelhall_client/web"
PHONE = {"viewport": {"width": 375, "height": 720}, "has_touch": True}
MARKUP = "<img src=x onerror=a()>"


def sign_in(page, name="Ada"):
    page.fill("#answer", name)
    page.press("#answer", "Enter")
    return page


def choose(page, *labels):
    for label in labels:
        page.locator(".choice", has_text=label).first.click()


def say(page, text):
    page.fill("#line", text)
    page.press("#line", "Enter")


def cell(page, name):
    return page.locator(f'[data-cell="{name}"]')


def move(page, name):
    page.locator(f'.open[data-cell="{name}"]').click()


def test_a_duo_against_a_terminal_with_a_reload_and_a_restart(open_page, own_server, tmp_path):
    flags = ("--duo", "--set", "first=opponent", "--name", "<b>Bob</b>", "--server", own_server.url)
    bob = Terminal(tmp_path / "bob", "play", "classic", *flags)
    link = bob.invitation()
    preview = own_server.get(link.removeprefix(own_server.url))
    assert "default-src 'none'" in preview.headers["content-security-policy"]
    page = open_page(link.replace("127.0.0.1", "lan.test"), reduced_motion="no-preference")
    assert page.evaluate("[isSecureContext, !!crypto.subtle, !!navigator.clipboard]") == [False] * 3
    expect(page.locator("#gate")).to_be_visible()
    assert own_server.metric("connections") == 1
    sign_in(page, MARKUP)
    expect(page).to_have_title(re.compile("Your turn"))
    say(page, "<script>a()</script>")
    move(page, "1,1")
    bob.expect(re.escape(f"<{MARKUP}> <script>a()</script>"))
    expect(page).not_to_have_title(re.compile("Your turn"))
    bob.type(f"/msg {MARKUP}", "2,1")
    expect(page.locator(".chat").last).to_contain_text(MARKUP)
    page.reload()
    expect(page.locator(".chat")).to_have_count(2)
    move(page, "1,2")
    bob.type("2,2")
    expect(cell(page, "2,2")).to_have_attribute("data-holder", "O")
    own_server.kill()
    expect(page.locator("#trouble")).to_be_visible()
    move(page, "1,3")
    own_server.start()
    bob.expect("wins by three in a row")
    expect(page.locator(".winning")).to_have_count(3)
    expect(page.locator("#log")).to_contain_text("Dice checked: the seed is as promised.")
    expect(page.locator("#seats")).to_contain_text("<b>Bob</b>")
    assert page.locator("main img, main script, #seats b").count() == 0 and page.locator(".chat").count() == 2
    choose(page, "Review")
    expect(page.get_by_text("Would have held: 2,2")).to_be_in_viewport()
    page.keyboard.press("Escape")
    expect(page.locator(".winning")).to_have_count(3)


@pytest.mark.parametrize("game", GAME_NAMES)
def test_each_game_to_its_end_on_a_phone(open_page, server, game):
    page, random = sign_in(open_page(server.url, **PHONE)), Random(1)
    choose(page, "Solo", load_game(game).title, "Pro")
    ready = page.locator('main[data-awaiting]:not([data-phase="menu"])')
    while ready.get_attribute("data-phase") != "over":
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
        # In one step, since a bot's hold redraws the window at any moment.
        page.evaluate(
            """(luck) => {
                const some = (selector) => [...document.querySelectorAll(selector)];
                const usable = some('.open, .item[aria-disabled="false"]');
                const choices = some(".target").length ? some(".target") : usable;
                choices[Math.floor(luck * choices.length)]?.click();
            }""",
            random.random(),
        )
    expect(page.locator("#status")).to_contain_text(re.compile("wins|draw"))


def test_on_a_phone_offers_chat_and_pages_are_in_sight_and_a_typed_move_is_no_chat(open_page, server):
    bob = Player(server, "Bob")
    page = sign_in(
        open_page(bob.ask(type="new", game="triad", options={"first": "opponent"})["invitation"], **PHONE)
    )
    bob.wait(phase="playing")
    bob.line("/draw")
    expect(page.get_by_role("button", name="Accept the draw")).to_be_in_viewport()
    bob.line("/msg look here")
    expect(page.locator("#toast")).to_have_text("Bob: look here")
    for command in ("/rules", "/help", "/stats", "/identity"):
        say(page, command)
        expect(page.locator("dialog")).to_be_visible()
        assert page.locator("#page-text").evaluate("text => text.scrollWidth <= text.clientWidth"), command
        page.keyboard.press("Escape")
    say(page, "1 2,2")
    assert bob.wait(turn=2)["rows"][1] == ".X." and bob.chat == [("Bob", "look here")]


def test_a_small_cell_is_aimed_at_before_it_is_played(open_page, server):
    bob = Player(server, "Bob")
    page = sign_in(
        open_page(bob.ask(type="new", game="gomoku", options={"first": "opponent"})["invitation"], **PHONE)
    )
    page.locator('.open[data-cell="15,15"]').tap()
    expect(page.locator("#status")).to_contain_text("touch it again")
    cell(page, "15,14").tap()
    cell(page, "15,14").tap()
    assert bob.wait(turn=2)["rows"][14] == "." * 13 + "X."


def test_by_keyboard_alone_with_moves_announced_and_a_clock(open_page, server):
    bob = Player(server, "Bob")
    page = open_page(bob.ask(type="new", options={"first": "opponent", "clock": "5+0"})["invitation"])
    expect(page.locator("#answer")).to_be_focused()
    page.keyboard.type("Ada\n")
    expect(page.locator("#announcer")).to_have_text("Your turn, Ada.")
    expect(page.locator(".moving .clock")).to_have_text(re.compile("4:5"))
    while not page.evaluate("document.activeElement.matches('.cell')"):
        page.keyboard.press("Tab")
    for key in ("ArrowUp", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    assert bob.wait(turn=2)["rows"][0] == "..X"
    bob.act("2,2")
    expect(page.get_by_role("log")).to_contain_text("Bob plays 2,2.")
    expect(page.get_by_role("gridcell", name="row 1, column 3, X")).to_be_focused()


def test_cues_play_with_sound_once_asked_for_and_a_key_skips_them(open_page, server):
    bob = Player(server, "Bob")
    page = sign_in(open_page(bob.ask(type="new")["invitation"], reduced_motion="no-preference"))
    page.evaluate(
        "() => { notes = 0; Object.assign(OscillatorNode.prototype, { start: () => notes++, stop() {} }) }"
    )
    expect(page.locator("#sound")).to_have_attribute("aria-pressed", "false")
    bob.wait(phase="playing")
    page.click("#sound")
    bob.line("/msg rickrollhim")
    expect(page.locator(".window canvas")).to_be_visible()
    page.keyboard.press("x")
    assert page.locator(".board").is_visible() and page.evaluate("notes") > 10


def test_entropy_is_sent_once_while_a_slow_opponents_is_awaited(open_page, server):
    page, sent = open_page(Player(server, "Slow", entropy=True).ask(type="new")["invitation"]), []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    expect(sign_in(page).locator(".board")).to_be_visible()
    assert sum('"type":"entropy"' in frame for frame in sent) == 1


def test_a_latecomer_may_watch(open_page, server):
    ada, _ = duo(server)
    page = sign_in(open_page(f"{server.url}/t/{ada.view['code'].lower()}"), "Eve")
    page.get_by_role("button", name="Watch").click()
    ada.act("2,2")
    expect(cell(page, "2,2")).to_have_attribute("data-holder", "X")
    assert page.locator(".open").count() == 0


def test_copying_the_invitation_without_a_clipboard(open_page, server):
    page = sign_in(open_page(server.url.replace("127.0.0.1", "lan.test")))
    choose(page, "Duo", "Gomoku", "Invite", "documentary")
    expect(page.locator("figcaption")).to_contain_text("gravity")
    page.get_by_role("button", name="Copy the invitation").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    page.press("#line", "ControlOrMeta+v")
    expect(page.locator("#line")).to_have_value(re.compile(r"^http://lan\.test:\d+/t/\w{8}$"))


def test_behind_tls_under_a_path_prefix(open_page, server, tmp_path):
    base, config = f"https://127.0.0.1:{free_port()}", tmp_path / "Caddyfile"
    route = f"handle_path /games/duel/* {{\nreverse_proxy 127.0.0.1:{server.port}\n}}"
    config.write_text(f"{{\nadmin off\n{{$CADDY_OPTIONS}}\n}}\n{base} {{\n{route}\n}}\n")
    with caddy(tmp_path, config, f"{base}/games/duel/readyz"):
        host = sign_in(open_page(f"{base}/games/duel/"))
        choose(host, "Duo", "TicTacToe", "Invite")
        link = host.get_by_label("The invitation").input_value()
        assert link.startswith(f"{base}/games/duel/t/")
        sign_in(open_page(link), "Bob")
        expect(host.locator("#seats")).to_contain_text("Bob")


def test_sha256(open_page, server):
    texts = ["é" * length for length in (0, 1, 27, 28, 32, 100)]
    script = "async (texts) => texts.map((await import('./web/sha256.js')).sha256)"
    assert open_page(server.url).evaluate(script, texts) == [
        hashlib.sha256(text.encode()).hexdigest() for text in texts
    ]


def test_the_pages_types_are_the_protocols():
    declared = dict(re.findall(r"interface (\w+) \{(.*?)\}", (WEB / "protocol.d.ts").read_text(), re.DOTALL))
    structs = {name: kind for module in (scene, cues, replies) for name, kind in vars(module).items()}
    structs = {
        name: kind
        for name, kind in structs.items()
        if isinstance(kind, type) and getattr(kind, "__struct_fields__", ())
    }
    assert len(structs) > 15
    for name, kind in structs.items():
        assert set(re.findall(r"(\w+)\??:", declared[name])) - {"type"} == set(
            kind.__struct_encode_fields__
        ), name


def test_no_client_and_no_table_names_a_game():
    folders = (ROOT / "client/duelhall_client", ROOT / "server/duelhall_server/table", ROOT / "shared")
    sources = [
        path
        for folder in folders
        for path in folder.rglob("*")
        if path.suffix in (".py", ".js", ".css", ".html")
    ]
    others = re.compile("|".join(GAME_NAMES[1:]), re.IGNORECASE)  # the first is the protocol's default
    assert len(sources) > 40 and [path.name for path in sources if others.search(path.read_text())] == []
