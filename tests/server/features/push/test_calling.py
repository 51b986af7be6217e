"""Calls that are pushed to a stand-in on loopback."""

import threading

import pytest

from duelhall_server.features.push import calling
from tests.support.accounts import member, signed_in
from tests.support.local_server import LocalServer
from tests.support.people import EAGER, in_store
from tests.support.push_service import PushService
from tests.support.server import Server
from tests.support.visitor import visiting_duo, visitor
from tests.support.waiting import wait_for


@pytest.fixture(scope="module")
def service():
    with PushService() as running, pytest.MonkeyPatch.context() as patch:
        patch.setattr(calling, "RETURN_SECONDS", 0)
        patch.setattr(calling, "FIRST_PAUSE_SECONDS", 0.02)
        patch.setattr(calling, "STOP_SECONDS", calling.WORK_SECONDS)
        yield running


@pytest.fixture(scope="module")
def server(tmp_path_factory, service):
    settings = {"push_stand_in": service.origin, "public_url": "https://duel.example.org"}
    with LocalServer(tmp_path_factory.mktemp("push"), EAGER, **settings) as running:
        yield running


def subscribed(service, player):
    phone = service.phone()
    assert player.ask(type="subscribe", subscription=phone.subscription)["type"] != "error"
    return phone


def look_away(player):
    player.ask(type="visibility", hidden=True, seq=player.view.get("seq"), call_count=len(player.calls))


def stored(server, phone, column="endpoint"):
    query = f"SELECT {column} FROM push_subscriptions WHERE endpoint = ?"
    return in_store(server, query, phone.subscription["endpoint"])


def is_left_in_peace(server, phone):
    """Once all that has happened has been seen to."""
    is_noticed = (
        "nudges = 0 AND touched_at IS (SELECT touched_at FROM players"
        " JOIN devices ON player = id WHERE token_hash = device)"
    )
    wait_for(lambda: stored(server, phone, is_noticed) == [(1,)])
    return phone.arrived.empty()


def waiting_for_a_move(server, service):
    """Ada is to move in a game of days. Bob has closed his page."""
    ada, bob = visiting_duo(server, clock="3d")
    phone = subscribed(service, bob)
    bob.socket.close()
    return ada, bob, phone


def test_each_turn_is_pushed_once_with_only_what_the_banner_shows(server, service):
    ada, bob, phone = waiting_for_a_move(server, service)
    code = ada.act("1,1")["code"]
    push = phone.next()
    assert push.pop("title").endswith(f": {ada.name} v {bob.name}") and push.pop("state")
    assert push == {"body": "Your turn.", "address": f"/t/{code}", "tag": code}
    assert 3 * 86_400 - 60 < int(phone.headers["ttl"]) <= 3 * 86_400
    assert code not in str(phone.headers) and phone.claims["sub"] == "mailto:postmaster@duel.example.org"
    assert phone.signer == server.get("/push-key").content
    topic = phone.headers["topic"]

    ada.again(server).line("/msg are you there?")
    assert is_left_in_peace(server, phone)
    bob = bob.again(server)
    bob.act("2,2")
    ada.again(server).act("1,2")
    bob.socket.close()  # as a connection breaks: nothing says that he saw it
    assert (phone.next()["tag"], phone.headers["topic"]) == (code, topic)
    assert is_left_in_peace(server, phone)


def test_what_a_player_saw_before_leaving_is_not_pushed(server, service):
    ada, bob = visiting_duo(server, clock="3d")
    phone = subscribed(service, bob)
    ada.act("1,1")
    visitor(server, "Cy").line(f"/challenge {bob.name}")
    bob.wait(lambda view: view["awaiting"] and view.get("calls"))
    look_away(bob)
    bob.socket.close()
    assert is_left_in_peace(server, phone)
    dee = visitor(server, "Dee")
    dee.line(f"/challenge {bob.name} gomoku")
    assert phone.next()["title"] == f"{dee.name} challenges you"


def test_a_frozen_page_whose_socket_stays_open_is_called_until_it_is_back(server, service):
    ada, bob = visiting_duo(server)
    phone = subscribed(service, bob)
    look_away(bob)
    assert is_left_in_peace(server, phone)
    ada.act("1,1")
    assert phone.next()["body"] == "Your turn."
    ada.line("/draw")
    assert phone.next()["body"] == "They offer a draw."
    bob.ask(type="visibility", hidden=False)
    ada.wait(seq=bob.act("2,2")["seq"])
    bob.wait(seq=ada.act("1,2")["seq"])
    look_away(bob)
    assert is_left_in_peace(server, phone)


def test_a_move_that_came_while_the_page_was_saying_goodbye_is_pushed(server, service):
    ada, bob = visiting_duo(server)
    phone = subscribed(service, bob)
    ada.act("1,1")
    look_away(bob)  # with the view from before that move
    assert phone.next()["body"] == "Your turn."


def test_each_table_has_its_own_notification_on_each_device(server, service):
    ada, bob = visitor(server, "Ada"), member(server)
    phones = [subscribed(service, bob), subscribed(service, bob := signed_in(server, bob.name))]
    codes = set()
    for _ in range(2):
        codes.add(code := bob.ask(type="new", options={"clock": "1d", "first": "me"})["code"])
        bob.line("/home")
        ada.ask(type="join", code=code)
        ada.line("/home")
    bob.socket.close()
    for phone in phones:
        assert {phone.next()["tag"] for _ in codes} == codes and is_left_in_peace(server, phone)


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_dropped(server, service, status):
    ada, _, phone = waiting_for_a_move(server, service)
    phone.answers = [(status, {})]
    ada.act("1,1")
    phone.next()
    wait_for(lambda: not stored(server, phone))


def test_a_failure_is_tried_again_and_no_redirect_is_followed(server, service):
    ada, _, phone = waiting_for_a_move(server, service)
    elsewhere = service.phone()
    phone.answers = [(307, {"Location": elsewhere.subscription["endpoint"]}), (None, {}), (503, {})]
    ada.act("1,1")
    assert [phone.next()["body"] for _ in range(4)] == ["Your turn."] * 4
    assert is_left_in_peace(server, phone) and elsewhere.arrived.empty()


def test_a_restart_keeps_the_key_and_the_wait_and_repeats_nothing(server, service):
    (ada, _, told), (cy, _, put_off) = (waiting_for_a_move(server, service) for _ in range(2))
    put_off.answers = [(429, {"Retry-After": "600"})]
    for player, phone in ((ada, told), (cy, put_off)):
        player.act("1,1")
        phone.next()
    server.restart()
    assert is_left_in_peace(server, told) and put_off.arrived.empty()
    assert 500 < stored(server, put_off, "not_before - (SELECT beat_at - lost FROM uptime)")[0][0] < 602
    in_store(server, "UPDATE push_subscriptions SET not_before = not_before - 600")
    assert put_off.next()["body"] == "Your turn." and put_off.signer == told.signer


def test_an_endpoint_is_checked_at_subscribing_and_again_at_sending(server, service):
    ada, _, phone = waiting_for_a_move(server, service)
    with PushService() as other:
        stranger = other.phone()
        assert "push service" in ada.ask(type="subscribe", subscription=stranger.subscription)["reason"]
        change = "UPDATE push_subscriptions SET endpoint = ? WHERE endpoint = ?"
        in_store(server, change, stranger.subscription["endpoint"], phone.subscription["endpoint"])
        assert stored(server, stranger)
        ada.act("1,1")
        wait_for(lambda: not stored(server, stranger))
        assert stranger.arrived.empty()


def test_without_the_setting_loopback_is_refused(local_server, service):
    answer = visitor(local_server, "Ada").ask(type="subscribe", subscription=service.phone().subscription)
    assert answer["code"] == "NotAllowed"


def test_bad_keys_and_shared_computers_are_refused(server, service):
    ada, good = member(server), service.phone().subscription
    for keys in ({"p256dh": "B" * 87}, {"p256dh": "short"}, {"auth": "é" * 22}):
        assert (
            ada.ask(type="subscribe", subscription=good | {"keys": good["keys"] | keys})["code"]
            == "BadMessage"
        )
    at_school = signed_in(server, ada.name, shared=True)
    assert "shared computer" in at_school.ask(type="subscribe", subscription=good)["reason"]


def test_a_browser_calls_whoever_subscribed_there_last(server, service):
    ada, bob, phone = waiting_for_a_move(server, service)
    cy = visitor(server, "Cy")
    cy.ask(type="subscribe", subscription=phone.subscription)
    cy.socket.close()
    ada.act("1,1")
    bob.again(server).line(f"/challenge {cy.name}")
    assert phone.next()["title"] == f"{bob.name} challenges you" and is_left_in_peace(server, phone)


@pytest.mark.parametrize("how", ["switching off", "signing out", "erasing"])
def test_a_subscription_ends_with_all_that_it_was_told(server, service, how):
    ada = member(server)
    phone = subscribed(service, ada)
    visitor(server, "Bob").line(f"/challenge {ada.name}")
    ada.wait(lambda view: view.get("calls"))
    look_away(ada)
    ((device,),) = stored(server, phone, "device")
    assert in_store(server, "SELECT * FROM push_told WHERE device = ?", device)
    if how == "switching off":
        ada.ask(type="subscribe", subscription=None)
    elif how == "signing out":
        signed_in(server, ada.name).line("/logout others")
    else:
        assert server.admin("delete", ada.name).returncode == 0
    assert not stored(server, phone) + in_store(server, "SELECT * FROM push_told WHERE device = ?", device)


@pytest.mark.slow
def test_a_move_just_before_a_crash_reaches_a_frozen_page(tmp_path, service):
    with Server(tmp_path, "--push-stand-in", service.origin) as server:
        ada, bob = visiting_duo(server)
        phone = subscribed(service, bob)
        look_away(bob)
        assert is_left_in_peace(server, phone)
        ada.act("1,1")
        server.kill()
        # If the node has been quicker than the crash, it holds a claim that would take half a minute to end.
        in_store(server, "UPDATE push_subscriptions SET nudges = 0, not_before = 0")
        server.start()
        assert phone.next()["body"] == "Your turn."


@pytest.mark.slow
def test_two_nodes_send_each_call_once(tmp_path, service, postgres_url):
    flags = {"features": EAGER, "db": postgres_url, "push_stand_in": service.origin}
    with LocalServer(tmp_path, **flags) as one, LocalServer(tmp_path, **flags) as two:
        movers, phones, slow = [], [], threading.Event()
        for number, node in enumerate((one, two) * 3):
            ada, bob = visiting_duo(node)
            phones.append(phone := subscribed(service, bob))
            phone.answers = [lambda: slow.wait() and (201, {})]  # so that the other node finds it under way
            look_away(bob)
            if number < 3:
                bob.socket.close()
            movers.append(ada)
        for ada in movers:  # only now, since a push that is held for long is given up and sent again
            ada.act("1,1")
        assert [phone.next()["body"] for phone in phones] == ["Your turn."] * 6
        slow.set()
        assert one.get("/push-key").content == two.get("/push-key").content
    assert all(phone.arrived.empty() for phone in phones)


def test_a_guest_is_not_called_to_a_server_that_is_now_for_members(tmp_path, service):
    with LocalServer(tmp_path, EAGER, push_stand_in=service.origin) as server:
        ada, cy, guest = member(server), member(server), visitor(server, "Bob")
        phones, codes = [], []
        for other in (guest, cy):
            options = {"clock": "3d", "first": "me"}
            codes.append(ada.ask(type="new", game="classic", options=options)["code"])
            other.ask(type="join", code=codes[-1])
            ada.wait(phase="playing")
            phones.append(subscribed(service, other))
            other.socket.close()
            ada.line("/home")
        server.settings = server.settings.model_copy(update={"members_only": True})
        server.restart()
        ada = ada.again(server)
        for code in codes:
            ada.ask(type="join", code=code), ada.act("1,1"), ada.line("/home")
        assert phones[1].next()["tag"] == codes[1] and is_left_in_peace(server, phones[0])
