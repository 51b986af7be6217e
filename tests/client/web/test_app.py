"""The site as an app: installing it, its worker, and notifications. A stand-in is the only push service."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from duelhall_server.features.push import calling
from tests.client.web.browsing import PHONE, WEB, Visitor, guest_of, launch_options
from tests.support import local_server as local
from tests.support.accounts import PASSWORD, member
from tests.support.caddy import caddy
from tests.support.local_server import LocalServer
from tests.support.people import EAGER, in_store, person
from tests.support.push_service import PushService
from tests.support.server import free_port
from tests.support.waiting import wait_for

# In place of the browser's own push service, which is on the internet.
_SUBSCRIBING = """
    const subscription = { toJSON: () => (%s), unsubscribe: async () => delete localStorage.pushKey };
    PushManager.prototype.getSubscription = async () => localStorage.pushKey ? subscription : null;
    PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
        localStorage.pushKey = new Uint8Array(applicationServerKey);
        return subscription;
    };
    asked = 0;
    Notification.requestPermission = async () => ++asked && Notification.permission;
    hide = (hidden) => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.hasFocus = () => !hidden;
        document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
    };"""
# In the worker, and in turn with its own work, which a listing would disturb.
_SHOWN = """() => showing = showing.then(async () => (await registration.getNotifications())
    .map(({ body, tag, renotify }) => [tag, body, renotify]))"""
# The browser chooses when it takes over: once the old one is idle.
_NEWEST_WORKER = "navigator.serviceWorker.ready.then(({ waiting, active }) => (waiting ?? active).scriptURL)"
_TAP = """async () => {
    const [notification] = await registration.getNotifications();
    dispatchEvent(new NotificationEvent("notificationclick", { notification }));
}"""


@pytest.fixture(scope="module")
def service():
    with PushService() as running, pytest.MonkeyPatch.context() as patch:
        patch.setattr(calling, "RETURN_SECONDS", 0)
        yield running


@pytest.fixture(scope="module")
def site(tmp_path_factory, service):
    with LocalServer(tmp_path_factory.mktemp("app"), EAGER, push_stand_in=service.origin) as running:
        yield running


@pytest.fixture
def with_phone(visit, service):
    """`visit`, in a browser that would give leave for notifications, and its subscription."""
    phone = service.phone()
    script = _SUBSCRIBING % json.dumps(phone.subscription)

    def opened(url, **options):
        return visit(url, lambda page: page.add_init_script(script), permissions=["notifications"], **options)

    return opened, phone


def controlled(visitor):
    visitor.page.wait_for_function("() => navigator.serviceWorker.controller")
    return visitor


def is_subscribed(site, phone):
    query = "SELECT 1 FROM push_subscriptions WHERE endpoint = ?"
    return bool(in_store(site, query, phone.subscription["endpoint"]))


def deliver(page, site, push):
    session, found = page.context.new_cdp_session(page), []
    session.on("ServiceWorker.workerRegistrationUpdated", lambda event: found.extend(event["registrations"]))
    session.send("ServiceWorker.enable")
    wait_for(lambda: page.evaluate("1") and found)
    where = {"origin": site.url, "registrationId": found[0]["registrationId"]}
    session.send("ServiceWorker.deliverPushMessage", where | {"data": json.dumps(push)})


def shows(page, *notifications):
    (worker,) = page.context.service_workers
    wait_for(lambda: worker.evaluate(_SHOWN) == list(notifications), lambda: worker.evaluate(_SHOWN))


def test_chromium_finds_it_installable_from_any_page_also_under_a_prefix(browser, server, tmp_path):
    """In a profile of its own, since a private window installs nothing."""
    base, config = f"http://127.0.0.1:{free_port()}", tmp_path / "Caddyfile"
    route = f"handle_path /games/duel/* {{\nreverse_proxy 127.0.0.1:{server.port}\n}}"
    config.write_text(f"{{\nadmin off\n{{$CADDY_OPTIONS}}\n}}\n{base} {{\n{route}\n}}\n")
    launch = browser.chromium.browser_type.launch_persistent_context
    with (
        caddy(tmp_path, config, f"{base}/games/duel/readyz"),
        launch(tmp_path / "profile", **launch_options(), **PHONE) as context,
    ):
        for root in (f"{server.url}/", f"{base}/games/duel/"):
            (page := context.pages[0]).goto(root)
            controlled(Visitor(page).settle().tap("TicTacToe"))
            session = context.new_cdp_session(page)
            assert session.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
            manifest = session.send("Page.getAppManifest")
            assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], root)
            assert page.evaluate("navigator.serviceWorker.ready.then(({ scope }) => scope)") == root


def test_a_game_of_days_offers_notifications_once_and_a_tap_on_one_opens_its_table(with_phone, site):
    (opened, phone), ada = with_phone, person(site, "Ada")
    bob = guest_of(opened, ada, url=site.url, clock="3d").keep_notices()
    code = ada.view["code"]
    bob.move("2,2")
    assert bob.page.evaluate("asked") == 0
    bob.tap("Notify me")
    wait_for(lambda: bob.page.evaluate("asked") == 1 and is_subscribed(site, phone))
    key = bob.page.evaluate("localStorage.pushKey")
    bob.page.goto(f"{site.url}/healthz")

    ada.wait(awaiting=True)
    ada.act("1,1")
    push = phone.next()
    assert key == ",".join(map(str, phone.signer))
    for rings in (True, False):  # the second is a repeat, as after a crash
        deliver(bob.page, site, push)
        shows(bob.page, [code, "Your turn.", rings])
    bob.page.context.service_workers[0].evaluate(_TAP)
    bob.page.wait_for_url(f"{site.url}/t/{code}")
    bob.settle().move("3,3")
    shows(bob.page)
    expect(bob.control("Notify me")).to_have_count(0)


def test_a_page_in_the_background_and_the_push_make_one_notification(with_phone, site):
    (opened, phone), ada = with_phone, person(site, "Ada")
    bob = opened(f"{site.url}/me").tap("Notifications")
    wait_for(lambda: bob.page.evaluate("1") and is_subscribed(site, phone))
    bob.page.evaluate("hide(true)")
    ada.line(f"/challenge {bob.name}")
    push = phone.next()
    shows(bob.page, [push["tag"], push["body"], True])
    deliver(bob.page, site, push)
    shows(bob.page, [push["tag"], push["body"], False])
    bob.page.evaluate("hide(false)")
    bob.tap("Decline")
    shows(bob.page)

    bob.tap("Notifications")
    wait_for(lambda: not bob.page.evaluate("localStorage.pushKey") and not is_subscribed(site, phone))


def test_signing_out_ends_the_subscription_here_too_and_a_shared_computer_is_offered_none(with_phone, site):
    opened, phone = with_phone
    ada = opened(f"{site.url}/login").sign_in(member(site).name, PASSWORD)
    ada.tap(ada(".me"), "Notifications")
    wait_for(lambda: ada.page.evaluate("1") and is_subscribed(site, phone))
    ada.touch("Sign out")
    expect(ada(".gate")).to_contain_text("You are signed out.")
    assert not is_subscribed(site, phone)
    assert not ada.page.evaluate("Object.keys(localStorage).filter((key) => /pushKey|notifi/.test(key))")

    ada.touch("Yes")
    ada.sign_in(member(site).name, PASSWORD).tap(ada(".me"))
    expect(ada(".field").filter(has_text="Notifications")).to_contain_text("A shared computer gets none.")


def test_the_setting_says_so_when_the_push_service_never_answers(with_phone, site):
    opened, _ = with_phone
    ada = opened(f"{site.url}/me")
    ada.page.clock.install()
    ada.page.evaluate(
        "() => { PushManager.prototype.subscribe = () => new Promise(() => self.waits = true) }"
    )
    ada.tap("Notifications")
    wait_for(lambda: ada.page.evaluate("self.waits"))
    ada.page.clock.fast_forward(15_000)
    expect(ada(".field").filter(has_text="Notifications")).to_contain_text("only while Duel is open")


def test_plain_http_has_no_worker_and_says_why_it_cannot_call(visit, site):
    ada = visit(f"http://lan.test:{site.port}/me")
    expect(ada(".field").filter(has_text="Notifications")).to_contain_text("only on https://")


def test_it_says_when_it_is_offline_and_comes_back_as_the_new_version(visit, tmp_path, monkeypatch):
    monkeypatch.setattr(local, "PAGE_FOLDER", folder := shutil.copytree(WEB, tmp_path / "web"))
    with LocalServer(tmp_path / "server") as server:
        ada = controlled(visit(f"{server.url}/me"))
        worker = ada.page.evaluate("navigator.serviceWorker.controller.scriptURL")
        server.stop()
        ada.page.reload()
        expect(ada("h1")).to_have_text("Duel cannot be reached")
        for name in ("main.js", "worker.js"):
            (folder / name).write_text(f"{(folder / name).read_text()}\nself.upgraded = true;")
        server.start()
        ada.control("Try again").click()
        ada.page.wait_for_function("() => self.upgraded")
        wait_for(lambda: ada.page.evaluate(_NEWEST_WORKER) != worker)
        assert ada.settle().address == "/me"
