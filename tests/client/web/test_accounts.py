"""Passwords, signing in and out, a class's cards, and the cookie that keeps a browser's keys."""

import json
from urllib.parse import quote

from playwright.sync_api import expect

from tests.support.accounts import PASSWORD, member, pupil, signed_in
from tests.support.local_server import LocalServer
from tests.support.visitor import visitor
from tests.support.waiting import wait_for

FIREFOX = "Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:128.0) Gecko/20100101 Firefox/128.0"


def token_of(browser):
    return browser.page.evaluate("sessionStorage['duel:1:/:player']")


def lasting(browser):
    return json.dumps(browser.page.context.storage_state(), ensure_ascii=False)


def everything(browser):
    in_tab = browser.page.evaluate("JSON.stringify([sessionStorage, history.state, location.href])")
    return lasting(browser) + in_tab + browser.page.content()


def wait_for_cookie(browser, token):
    wait_for(lambda: any(token in cookie["value"] for cookie in browser.page.context.cookies()))


def card(server, name, password=PASSWORD):
    return f"{server.url}/#login={quote(name)}&password={quote(password)}"


def test_a_guest_takes_the_offer_and_signing_out_leaves_nothing_in_any_tab(visit, server):
    guest = visitor(server, "Ada")
    name = guest.frames[0]["name"]
    for _ in range(3):
        guest.ask(type="new", game="classic", bot="beginner", options={"first": "me"})
        guest.wait(phase="playing")
        guest.line("/resign")
    items = [
        {"name": f"duel:1:/:{key}", "value": value}
        for key, value in {"name": name, f"token:{name.lower()}": guest.token}.items()
    ]
    first = visit(
        server.url, storage_state={"cookies": [], "origins": [{"origin": server.url, "localStorage": items}]}
    )
    expect(first(".notice")).to_have_count(1)
    first.tap("Choose a password")
    expect(first("[autocomplete=username]")).to_have_value(name)
    first("[autocomplete=new-password]").fill(PASSWORD)
    expect(first.tap("Show")("#password")).to_have_attribute("type", "text")
    assert first.faults() == []
    expect(first.tap("Save the password")("dialog")).to_contain_text("recovery code")
    second = visit(server.url, beside=first)
    assert second(".notice, .sign-in").count() == 0
    expect(first(".gate")).to_contain_text("somewhere else")
    wait_for_cookie(second, guest.token)
    second.tap(second(".me")).touch("Sign out")
    for tab in (first, second):
        expect(tab(".gate")).to_contain_text("You are signed out.")
    second.page.go_back()
    for tab in (first, second):
        expect(tab(".gate")).to_contain_text("You are signed out.")
        assert name.lower() not in everything(tab).lower() and "duel-key" not in everything(tab)
    assert second.faults() == []
    expect(second.sign_in(name.upper(), PASSWORD)("h1")).to_have_text(f"Welcome, {name}.")


def test_signing_in_keeps_the_guest_and_the_invitation_and_a_void_token_makes_no_guest(visit, server):
    ada, bob = member(server), visitor(server, "Bob")
    name = ada.frames[0]["name"]
    browser = visit(bob.ask(type="new")["invitation"], user_agent=FIREFOX)
    guest = browser.name
    expect(browser.tap("Sign in").sign_in(name, "wrong")(".problem")).to_contain_text("do not go together")
    assert browser.name == guest
    expect(browser.sign_in(name, PASSWORD)("h1")).to_contain_text("invites you")
    assert browser.tap(browser(".me"), "Firefox on Windows").address == "/devices" and browser.faults() == []
    browser.tap("Back")
    expect(browser.tap("Switch")(".me")).to_have_text(guest)
    browser.page.get_by_label("Nickname").fill(name)
    expect(browser.tap("Rename")(".notice.asking")).to_contain_text("is an account's name")
    expect(browser.tap("Switch")("h1")).to_have_text(name)
    browser.page.goto(f"{server.url}/healthz")
    signed_in(server, name).line("/logout others")
    browser.page.goto(server.url)
    expect(browser(".gate")).to_contain_text("You are signed out.")
    expect(browser.tap("Go on as")("h1")).to_contain_text(f"Welcome, {name}#")


def test_cards_on_a_server_for_members_last_for_the_tab_and_their_downloads_work(visit, tmp_path):
    with LocalServer(tmp_path, members_only=True) as server:
        zoe, max = pupil(server, "Zoë & Co+"), pupil(server, "Max")
        browser = visit(server.url)
        expect(browser(".gate")).to_contain_text("is for its members")
        assert browser.control("guest").count() == 0
        browser.page.goto(card(server, zoe, "wrong"))
        expect(browser(".problem")).to_contain_text("do not go together")
        expect(browser("[name=username]")).to_have_value(zoe)
        browser.page.goto(card(server, zoe))
        expect(browser("h1")).to_have_text(f"Welcome, {zoe}.")
        history = browser.page.context.new_cdp_session(browser.page).send("Page.getNavigationHistory")
        assert not any("#" in entry["url"] for entry in history["entries"])
        browser.page.reload()
        assert browser.settle().name == zoe and json.loads(lasting(browser)) == {"cookies": [], "origins": []}

        code = signed_in(server, max).ask(type="tournament")["tournament"]["code"]
        browser.page.goto(f"{server.url}/tournaments/{code}/standings")
        with browser.page.expect_download() as saved:
            browser.settle().tap("Save as a spreadsheet")
        assert saved.value.suggested_filename.endswith(".csv") and b"," in saved.value.path().read_bytes()

        other = visit(card(server, zoe), beside=browser)  # as on the next computer
        expect(other(".me")).to_have_text(zoe)
        expect(browser(".gate")).to_contain_text("You are signed out.")
        expect(browser.tap("No").sign_in(max, PASSWORD)(".me")).to_have_text(max)
        assert max in lasting(browser) and zoe not in lasting(browser)


def test_keys_outlast_the_clearing_of_storage_on_two_ports_of_one_host(visit, server, local_server):
    ada = visit(f"{server.url}/me", locale="en")
    tokens = [token_of(ada)]
    expect(ada.tap("Add a player")(".device .row")).to_have_count(2)
    tokens.append(token_of(ada))
    other = visit(local_server.url, beside=ada)
    for tab in (ada, other):
        token = token_of(tab)
        wait_for_cookie(tab, token)
        tab.page.evaluate("localStorage.clear(); sessionStorage.clear()")
        tab.page.reload()
        assert token_of(tab.settle()) == token
    expect(ada(".device .row")).to_have_count(2)
    (cookie,) = ada.page.context.cookies(f"{server.url}/api/keys/{server.port}/cookie")
    assert cookie["httpOnly"] and cookie["sameSite"] == "Strict" and cookie["value"] == ".".join(tokens[::-1])
    assert not ada.page.context.cookies([f"{server.url}/ws", f"{server.url}/api/awaiting"])
