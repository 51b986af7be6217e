"""Away from the board in Chromium: addresses, forms, doubled taps, and the players of one browser."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.client.web.browsing import LARGE, guest_of
from tests.support.player import Player
from tests.support.visitor import visitor


def test_two_taps_start_a_game_and_back_reload_and_the_logo_work(visit, server):
    ada = visit(server.url)
    name = ada.name
    assert ada("input, kbd").count() == 0
    ada.tap("TicTacToe", "Beginner")
    expect(ada('[data-phase="playing"]')).to_be_visible()
    table = ada.address
    assert table.startswith("/t/")
    ada.page.go_back()
    expect(ada(".rung").first).to_be_visible()
    ada.page.go_forward()
    expect(ada('[data-phase="playing"]')).to_be_visible()
    ada.page.reload()
    assert (ada.settle().address, ada.name) == (table, name)
    ada.tap(ada(".logo"))
    expect(ada(".home")).to_be_visible()
    ada.page.goto(f"{server.url}/no/such/page")
    expect(ada(".notice")).to_contain_text("There is no page")
    expect(ada.page).to_have_url(re.compile(r"\d/$"))


def test_back_after_leaving_a_table_leads_home_with_no_complaint(visit, server):
    ada = visit(server.url).tap("TicTacToe", "Beginner")
    ada('[data-phase="playing"]').wait_for()
    ada.say("/resign").tap("Main menu")
    expect(ada(".home")).to_be_visible()
    ada.page.evaluate("new Promise((done) => { addEventListener('popstate', done); history.back() })")
    expect(ada.page).to_have_url(f"{server.url}/")
    assert ada.settle()(".home").count() == 1 and ada(".notice").count() == 0


def test_an_invitation_survives_a_change_of_nickname(visit, server):
    bob = Player(server, "Bob")
    ada = visit(bob.ask(type="new")["invitation"])
    ada.tap(ada(".me")).page.get_by_label("Nickname").fill("Grace")
    ada.tap("Rename", "Back", "Take the seat")
    assert "Grace" in [seat["name"] for seat in bob.wait(phase="playing")["seats"]]


def test_the_banner_counts_down_and_accepting_by_it_keeps_the_seat(visit, server):
    bob, cy = Player(server, "Bob"), visitor(server, "Cy")
    ada = guest_of(visit, bob).say(f"/nick Not {cy.frames[0]['name']}")
    for answer in ("Decline", "Accept"):
        expect(ada(".call")).to_have_count(0)
        cy.line(f"/challenge {ada.name} gomoku 3d")
        expect(ada(".call")).to_contain_text(re.compile(r"challenges you\dd \d+hGomoku"))
        ada.tap(answer)
    cy.hear("has declined")
    ada.tap("Go there")
    expect(ada(".about h1")).to_have_text("Gomoku")
    assert bob.look()["phase"] == "playing"


def test_the_second_of_two_taps_never_lands_on_the_next_page(visit, server):
    ada = visit(f"{server.url}/play/classic")
    ada.page.set_viewport_size(LARGE)
    rung = ada(".rung").first.bounding_box()
    tile = ada.tap(ada(".logo"))(".tile").first.bounding_box()
    x, y = (max(rung[axis], tile[axis]) + 20 for axis in "xy")  # where the two overlap
    # Stamped as a double tap is, however long this machine takes between the two.
    browser = ada.page.context.new_cdp_session(ada.page)
    now = ada.page.evaluate("Date.now()") / 1000

    def click(at):
        for kind in ("mousePressed", "mouseReleased"):
            press = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1, "timestamp": at}
            browser.send("Input.dispatchMouseEvent", press)
        ada.settle()

    click(now)
    assert ada.page.evaluate("([x, y]) => !!document.elementFromPoint(x, y).closest('.rung')", [x, y])
    click(now + 0.3)
    assert ada.address == "/play/classic"
    click(now + 0.6)
    expect(ada('[data-phase="playing"]')).to_be_visible()


def test_options_set_in_haste_all_count_and_are_remembered(visit, server):
    ada = visit(f"{server.url}/play/triad").tap("Options")
    chips = ada('.several [aria-pressed="false"]').all_text_contents()[1:4:2]
    ada.page.evaluate(
        """(labels) => {
            const presets = [...document.querySelectorAll(".preset")];
            for (const label of labels) presets.find((preset) => preset.textContent === label).click();
        }""",
        [*chips, "5+3"],
    )
    expect(ada('.several [aria-pressed="true"]')).to_contain_text(chips)
    expect(ada("summary")).to_contain_text("5+3")
    own_clock = ada("input[aria-label=Clock]")
    own_clock.fill("soon")
    own_clock.press("Enter")
    expect(ada(".notice.refusal")).to_contain_text("soon")
    expect(own_clock).to_have_value("soon")
    own_clock.fill("7+2")
    own_clock.press("Enter")
    expect(ada("summary")).to_contain_text("7+2")
    ada.tap(ada(".logo"), "Triple Triad")
    expect(ada("summary")).to_contain_text("7+2")


def test_options_come_into_sight_with_the_tap_and_not_under_the_next(visit, server):
    ada = visit(f"{server.url}/play/classic")
    at_once, later = ada("summary").evaluate(
        """async (summary) => {
            summary.click();
            const atOnce = scrollY;
            await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
            return [atOnce, scrollY];
        }"""
    )
    assert at_once == later > 0
    expect(ada.tap("Options")(".fields")).to_be_hidden()


def tap_before_any_answer(browser, *labels):
    browser.page.evaluate(
        """(labels) => {
            const controls = [...document.querySelectorAll("a, button")];
            for (const label of labels) controls.find((one) => one.textContent.startsWith(label)).click();
        }""",
        labels,
    )


def test_a_button_pressed_before_the_options_are_answered_counts_and_so_do_they(visit, server):
    ada = visit(f"{server.url}/play/classic")
    tap_before_any_answer(ada.tap("Options"), "My opponent", "5+3", "Invite")
    bob = Player(server, "Bob")
    bob.ask(type="join", code=ada.page.get_by_label("The invitation").input_value())
    view = bob.wait(phase="playing")
    assert view["you"] == "X"
    expect(ada(".place")).to_contain_text("5+3")


def test_a_link_followed_in_haste_wins_over_the_one_before_it(visit, server):
    ada = visit(f"{server.url}/play/classic")
    tap_before_any_answer(ada, "DUEL", "Rules")
    assert ada.settle().address == "/rules/classic"


def test_the_deck_builder_searches_while_one_types_and_a_tap_adds_or_removes(visit, server):
    ada = visit(f"{server.url}/deck/triad")
    entries = ada.page.evaluate("history.length")
    name = ada(".collection .card").nth(3).get_attribute("title")
    ada("[type=search]").press_sequentially(name)
    expect(ada(".collection .card")).to_have_count(1)
    expect(ada("[type=search]")).to_be_focused()
    expect(ada("[type=search]")).to_have_value(name)
    ada.tap(ada(".collection .card-button"))
    expect(ada(".deck .card")).to_have_attribute("title", name)
    ada.tap(ada(".deck .card-button"))
    assert ada(".deck .slot").count() == 5 and ada.page.evaluate("history.length") == entries


def own_key(browser):
    return browser(".share input").first.input_value()


def test_a_namesakes_key_is_added_and_overwrites_nobody(visit, server):
    elsewhere = Player(server, "Ada")
    ada = visit(f"{server.url}/me")
    ada.page.get_by_label("Nickname").fill("Ada")
    ada.tap("Rename")
    expect(ada(".me")).to_have_text("Ada")
    first = own_key(ada)
    ada.tap("Use a key")
    for text, reason in (("hello", "That is no key"), ("duel-key-unknown", "does not know")):
        ada("dialog input").fill(text)
        ada.page.keyboard.press("Enter")
        expect(ada("dialog .problem")).to_contain_text(reason)
    ada("dialog input").fill(f' "{elsewhere.token}". ')
    ada.page.keyboard.press("Enter")
    expect(ada(".share input").first).to_have_value(elsewhere.token)
    ada.page.reload()
    assert own_key(ada.settle()) == elsewhere.token and ada(".device .row").count() == 2
    ada.tap("Switch")
    expect(ada(".share input").first).to_have_value(first)
    ada.tap("Forget", "Forget")
    expect(ada(".device .row")).to_have_count(1)


def test_what_the_release_stored_in_a_browser_still_opens(visit, server):
    players = [Player(server, name) for name in ("Ada  Lovelace", "Bob")]
    stored = {"name": "Ada  Lovelace", "token:ada lovelace": players[0].token, "token:bob": players[1].token}
    items = [{"name": f"duel:1:/:{key}", "value": value} for key, value in (stored | {"sound": "on"}).items()]
    state = {"cookies": [], "origins": [{"origin": server.url, "localStorage": items}]}
    ada = visit(f"{server.url}/me", storage_state=state)
    assert own_key(ada) == players[0].token
    expect(ada("#sound")).to_have_attribute("aria-pressed", "true")
    ada.tap("Switch")
    expect(ada(".me")).to_have_text("Bob")
    assert players[0].token in json.dumps(ada.page.context.storage_state())


@pytest.mark.parametrize(
    "refusal",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked') } })",
        "for (let n = 2 ** 23; n >= 1; n /= 2) try { localStorage[n] = 'x'.repeat(n) } catch {}",
    ],
    ids=["blocked", "full"],
)
def test_what_a_browser_refuses_to_store_lasts_as_long_as_the_page(visit, server, refusal):
    ada = visit(f"{server.url}/me", lambda page: page.add_init_script(refusal))
    ada.tap("Dark", "Add a player")
    expect(ada(".device .row")).to_have_count(2)
    expect(ada("html")).to_have_attribute("data-theme", "dark")


def test_a_second_tab_takes_over_and_the_first_may_take_the_free_seat(visit, server):
    first = visit(f"{server.url}/play/classic").tap("Invite")
    second = visit(first.page.url, beside=first)
    expect(second(".waiting")).to_be_visible()
    first.tap("as a second player", "Take the seat")
    expect(second(".far")).to_contain_text(first.name)
    second.page.reload()
    expect(second(".far")).to_contain_text(first.name)
    assert first(".gate").count() == 0


def test_the_theme_is_the_devices_until_one_is_chosen(visit, server):
    ada = visit(f"{server.url}/me")
    ada.page.emulate_media(color_scheme="dark")
    expect(ada("html")).to_have_attribute("data-theme", "dark")
    ada.tap("Light").page.reload()
    expect(ada("html")).to_have_attribute("data-theme", "light")
