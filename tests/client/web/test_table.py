"""Playing in Chromium: by touch and by keys, the chat box, and the calls for attention."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from duelhall_client.rebuilding import Rebuilder
from tests.client.web.browsing import LARGE, MARKUP, guest_of
from tests.support.player import Player, duo
from tests.support.visitor import visitor
from tests.support.waiting import wait_for


def test_the_chat_box_only_chats_and_keeps_what_is_refused(visit, server):
    bob = Player(server, "Bob")
    ada = guest_of(visit, bob, "gomoku")
    words = ["Quit", "3", "666", "n1", "8,8", MARKUP]
    for text in words:
        ada.say(text)
        expect(ada("#line")).to_have_value("")
    for text, reason in (("a" * 3000, "limit"), (f"my key is {bob.token}", "key")):
        ada.say(text)
        expect(ada(".chat .problem")).to_contain_text(reason)
        expect(ada("#line")).to_have_value(text)
    view = bob.look()
    assert [text for _, text in bob.chat] == words and (view["phase"], view["turn"]) == ("playing", 1)
    ada.say("99;99").tap("/msg")
    expect(ada("#line")).to_be_focused()
    expect(ada("#line")).to_be_in_viewport()
    ada.say("hello")
    bob.until(lambda frame: frame.get("text") == "hello")
    ada.page.reload()
    expect(ada(".chat .said")).to_have_count(len(words) + 1)
    assert ada("main img").count() == 0


def test_lines_typed_ahead_are_sent_apart_and_once(visit, server):
    bob = Player(server, "Bob")
    ada = guest_of(visit, bob)
    ada.page.evaluate(
        """() => {
            const box = document.getElementById("line");
            for (const text of ["one", "two", "", "one"]) {
                box.value += text;
                box.dispatchEvent(new Event("input"));
                box.form.requestSubmit();
            }
            box.value += "unsent";
            box.dispatchEvent(new Event("input"));
        }"""
    )
    expect(ada("#line")).to_have_value("unsent")
    bob.look()
    assert [text for _, text in bob.chat] == ["one", "two", "one"]


def test_resigning_asks_and_the_result_leads_to_a_review_with_chat(visit, server):
    bob = Player(server, "Bob")
    ada = guest_of(visit, bob)
    ada.move("1,1")
    bob.wait(turn=2)
    bob.act("2,2")
    ada.move("3,3")
    ada.tap("Resign", "Cancel")
    assert bob.look()["phase"] == "playing"
    ada.tap("Resign", "Resign")
    expect(ada(".result")).to_contain_text("Bob wins by resignation")
    expect(ada(".choice.primary")).to_have_count(1)
    expect(ada(".verdict.fair")).to_be_in_viewport()
    ada.page.reload()
    expect(ada(".move span")).to_contain_text(["1,1", "2,2", "3,3"])
    with ada.page.expect_download() as saved:
        ada.from_menu("Save")
    assert json.loads(saved.value.path().read_text()) == server.record(bob.view["code"])
    ada.tap("Review")
    ada.page.keyboard.press("ArrowLeft")
    ada.tap(ada("button.move").first)
    expect(ada(".diagram .piece:not(.ghost)").and_(ada(".cell > *"))).to_have_count(1)
    ada.page.keyboard.press("ArrowRight")
    expect(ada(".move[aria-current]")).to_contain_text("2,2")
    bob.line("/msg well played")
    expect(ada(".chat")).to_contain_text("well played")
    ada.say("thanks")
    bob.until(lambda frame: frame.get("text") == "thanks")
    ada.page.go_back()
    expect(ada(".result")).to_be_visible()


def test_an_offer_moves_nothing_and_muting_reporting_and_blocking_are_buttons(visit, server):
    bob = Player(server, "Bob")
    ada = guest_of(visit, bob, "triad")
    hand = ada(".hand.mine").bounding_box()
    bob.line("/draw")
    expect(ada.control("Accept the draw")).to_be_in_viewport(ratio=1)
    assert ada(".hand.mine").bounding_box() == hand
    ada.tap("Play on").from_menu("Mute")
    expect(ada(".far [aria-label=muted]")).to_be_visible()
    ada.from_menu("Unmute").from_menu("Report")
    ada.page.keyboard.type("rude\n")
    expect(ada("dialog")).to_have_count(0)
    with ThreadPoolExecutor() as elsewhere:  # than on Playwright's loop
        assert "rude" in elsewhere.submit(server.admin, "reports").result().stdout
    ada.from_menu("Block").tap("Block").from_menu("Unblock").tap(ada(".more"))
    expect(ada("dialog").get_by_text("Block", exact=True)).to_be_visible()


def test_the_hand_is_on_a_low_screen_and_grows_with_a_large_one(visit, server):
    ada = guest_of(visit, Player(server, "Bob"), "triad")
    for width, height in ((1366, 650), (1920, 1080)):
        ada.page.set_viewport_size({"width": width, "height": height})
        card = ada(".hand.mine .item").last
        expect(card).to_be_in_viewport(ratio=0.99)
        assert card.bounding_box()["width"] > 0.55 * ada.cell("1,1").bounding_box()["width"]


def test_a_small_cell_is_aimed_at_before_it_is_played(visit, server):
    bob = Player(server, "Bob")
    ada = guest_of(visit, bob, "gomoku")
    ada.tap(ada.cell("15,15"))
    expect(ada(".advice")).to_have_text("Touch o1 again to confirm.")
    ada.tap(ada.cell("15,12"), ada.cell("15,12"))
    assert bob.wait(turn=2)["rows"][14] == "." * 11 + "X..."


def test_the_stone_that_will_land_is_previewed(visit, server):
    ada = guest_of(visit, Player(server, "Bob"), "gomoku", opening="swap2")
    ada.move("8,8")
    ada.cell("3,3").hover()
    expect(ada.cell("3,3").locator(".ghost")).to_have_attribute("data-holder", "O")


def test_by_keyboard_alone_with_moves_announced_and_a_clock(visit, server):
    bob = Player(server, "Bob")
    ada = guest_of(visit, bob, clock="5+0")
    ada.page.set_viewport_size(LARGE)
    expect(ada("#announcer")).to_have_text(f"Your turn, {ada.name}.")
    ada.page.evaluate("() => { const now = performance.now() + 1000; performance.now = () => now }")
    expect(ada(".moving .clock")).to_have_text(re.compile("^4:"))
    while not ada.page.evaluate("document.activeElement.matches('.cell')"):
        ada.page.keyboard.press("Tab")
    for key in ("ArrowUp", "ArrowRight", "Enter"):
        ada.page.keyboard.press(key)
    assert bob.wait(turn=2)["rows"][0] == "..X"
    bob.act("2,2")
    expect(ada.page.get_by_role("log", name="Events")).to_contain_text("Bob plays 2,2.")
    expect(ada.page.get_by_role("gridcell", name="row 1, column 3, X")).to_be_focused()


def test_cues_play_with_sound_once_asked_for_and_a_key_skips_them(visit, server):
    bob = Player(server, "Bob")
    ada = guest_of(visit, bob, visiting={"reduced_motion": "no-preference"})
    ada.page.evaluate(
        """() => {
            [notes, starts] = [0, []];
            Object.assign(OscillatorNode.prototype, { start: () => notes++, stop() {} });
            const { resume } = AudioContext.prototype;
            AudioContext.prototype.resume = function () {
                starts.push(window.event?.type);
                return (started = resume.call(this));
            };
        }"""
    )
    expect(ada("#sound")).to_have_attribute("aria-pressed", "false")
    ada.tap(ada("#sound")).page.evaluate("started")
    bob.line("/msg rickrollhim")
    expect(ada(".window canvas")).to_be_visible()
    ada.page.keyboard.press("x")
    assert ada(".board").is_visible() and ada.page.evaluate("notes") > 10
    assert set(ada.page.evaluate("starts")) <= {
        "touchend",
        "click",
        "keydown",
    }  # Safari takes only a gesture's


def test_a_sleeper_is_called_when_the_friend_comes_speaks_and_moves(visit, server):
    looking_away = """
        document.hasFocus = () => false;
        calls = [];
        Notification = { permission: "default", async requestPermission() { this.permission = "granted" } };
        PushManager.prototype.getSubscription = () => Promise.reject();
        ServiceWorker.prototype.postMessage = ({ body }) => calls.push(body)"""
    ada = visit(f"{server.url}/play/classic", lambda page: page.add_init_script(looking_away))
    ada.tap("Options", "My opponent", "Invite", "Call me", "Sleep")
    bob = Player(server, "Bob")
    bob.ask(type="join", code=ada.page.get_by_label("The invitation").input_value())
    expect(ada.page).to_have_title(re.compile("^● Bob is here"))
    expect(ada("#icon")).to_have_attribute("href", re.compile("tab-alert.png"))
    bob.wait(phase="playing")
    bob.line("/msg wake up")
    bob.act("2,2")
    expect(ada.page).to_have_title(re.compile("^● Your turn"))
    ada.page.wait_for_function("() => calls.length == 3")
    assert ada.page.evaluate("calls") == ["Bob is here", "Bob: wake up", "Your turn"]


def test_entropy_is_sent_once_while_a_slow_opponents_is_awaited(visit, server):
    slow, sent, received = Player(server, "Slow", entropy=True), [], []

    def listen(socket):
        socket.on("framesent", lambda frame: sent.append(frame))
        whole = Rebuilder().whole
        socket.on("framereceived", lambda frame: received.append(whole(frame.encode()).decode()))

    ada = visit(slow.ask(type="new")["invitation"], lambda page: page.on("websocket", listen))
    ada.touch("Take the seat")
    promised = slow.wait(lambda view: "fairness" in view)["fairness"]["commitment"]
    wait_for(lambda: ada.address and sum('"open":true' in frame for frame in received) >= 2)
    expect(ada(".pending")).to_have_count(0)
    assert ada(".busy").count() == 1  # the invitation is still shown, so it tells of the wait
    slow.send(type="entropy", commitment=promised, value="0" * 32)
    ada('[data-phase="playing"]').wait_for()
    assert sum('"type":"entropy"' in frame for frame in sent) == 1


def test_a_latecomer_is_told_that_the_table_is_full_and_may_watch(visit, server):
    ada, _ = duo(server)
    eve = visit(f"{server.url}/t/{ada.view['code'].lower()}).")
    assert eve.page.get_by_text("Take the seat").count() == 0
    eve.tap("Watch")
    ada.act("2,2")
    expect(eve.cell("2,2")).to_have_attribute("data-holder", "X")
    assert eve(".open").count() == 0 and eve.address == f"/watch/{ada.view['code']}"
    assert eve.tap("Stop watching").address == "/"


def test_more_chat_than_the_feed_shows_does_not_widen_a_phones_page(visit, server):
    bob = Player(server, "Bob")
    ada = guest_of(visit, bob, "gomoku")
    for number in range(4):
        bob.line(f"/msg {number} " + "a long word " * 8)
    expect(ada(".chat .said")).to_have_count(4)
    assert ada.page.evaluate("document.documentElement.scrollWidth") == ada.page.viewport_size["width"]


def cut_off(ada, selector):
    """The texts of those that hold more than they show."""
    return ada(selector).evaluate_all(
        """(all) => all
            .filter((one) => one.scrollWidth > one.clientWidth || one.scrollHeight > one.clientHeight + 2)
            .map((one) => one.textContent)"""
    )


def test_returning_to_a_table_tells_its_last_move_and_its_chat_once(visit, server):
    bob = Player(server, "Bob")
    ada = guest_of(visit, bob, clock="3d").say("hello")
    ada.move("1,1")
    bob.wait(turn=2)
    bob.act("1,2")
    expect(ada(".events")).to_contain_text("Bob plays 1,2.")
    ada.tap(ada(".logo"), ada(f'a[href$="/t/{bob.view["code"]}"]').first)
    expect(ada(".events").get_by_text("Bob plays 1,2.")).to_have_count(1)
    expect(ada(".chat .said")).to_have_count(1)


def are_apart(one, other):
    return any(
        one[start] + one[size] <= other[start] or other[start] + other[size] <= one[start]
        for start, size in (("x", "width"), ("y", "height"))
    )


def test_a_calls_terms_and_a_cards_type_are_whole_and_no_notice_covers_a_control(visit, server):
    ada = guest_of(visit, Player(server, "Bob"), "triad")
    visitor(server, "Silver Finch").line(f"/challenge {ada.name} triad 3d rated")
    expect(ada(".call")).to_contain_text("3 days a move, rated")
    ada.keep_notices().say(f"/challenge {visitor(server, 'Cy').name}")
    ada(".hand.mine .face").first.evaluate(
        """(face) => face.append(
            Object.assign(document.createElement("span"), { className: "kind", textContent: "Ember" }))"""
    )
    assert cut_off(ada, ".about-call, .kind") == []
    for _ in ada.each_size():
        ada.page.evaluate("scrollTo(0, 0)")
        call, notice = ada(".call").bounding_box(), ada(".notice").last.bounding_box()
        assert notice["y"] >= call["y"] + call["height"]
        for part in (".grid", ".hand.mine", ".bar", ".near"):
            assert are_apart(notice, ada(part).bounding_box()), part


def test_the_menus_after_a_game_are_whole_on_a_phone(visit, server):
    bob = Player(server, "Bob")
    ada = guest_of(visit, bob, "gomoku")
    bob.line("/abort")
    for label in ("Change game", "Back"):
        expect(ada.control(label)).to_be_visible()
        assert cut_off(ada, ".tray, .choice") == []
        expect(ada(".bar")).to_be_in_viewport(ratio=1)
        ada.tap(label)
