"""Devices, signing out, and shared computers."""

import asyncio

from duelhall_server.store import devices
from duelhall_shared.replies import SIGNED_OUT
from tests.support.accounts import answer_to_hello, member, signed_in
from tests.support.visitor import visiting_duo, visitor


def is_void(server, player):
    return answer_to_hello(server, token=player.token)["type"] == "error"


def test_devices_are_listed_with_their_last_use_and_signed_out_one_or_all(server):
    laptop = member(server, device="Firefox on Linux")
    phone, tablet, here = (
        signed_in(server, laptop.name, device=one) for one in ("Phone", "Tab\x1blet", "Desk")
    )
    here.line("/me")
    assert [row["buttons"][0]["label"] for row in here.rows("Devices")] == [
        "Desk",
        "Tab\ufffdlet",
        "Phone",
        "All 4 devices",
    ]
    here.press("All 4")
    assert all(row["when"] for row in here.rows()[1:])
    here.line("x3")
    assert is_void(server, phone) and len(here.rows()) == 3
    here.press("Sign out all others")
    assert is_void(server, laptop) and is_void(server, tablet) and not is_void(server, here)


def test_signing_out_voids_this_token_alone_and_keeps_the_seat(server):
    ada, bob = visiting_duo(server)
    ada.ask(type="register", password="correct horse")
    school = signed_in(server, ada.name)
    school.send(type="line", text="/logout")
    assert school.close_code() == SIGNED_OUT and is_void(server, school)
    home = ada.again(server)
    assert (home.view["code"], home.view["phase"]) == (bob.view["code"], "playing")
    other = signed_in(server, ada.name)
    other.send(type="line", text="/logout all")
    assert other.close_code() == SIGNED_OUT and is_void(server, ada)


def test_a_guest_is_warned_before_signing_out(server):
    guest = visitor(server, "Ada")
    guest.line("/logout")
    assert "for good" in guest.text and guest.labels[0] == "Choose a password first"
    guest.send(type="line", text="Sign out")
    assert guest.close_code() == SIGNED_OUT and is_void(server, guest)


def test_a_shared_computers_token_lasts_only_while_it_is_in_use(local_server, monkeypatch):
    own = member(local_server)
    left = signed_in(local_server, own.name, shared=True)
    assert left.frames[0]["shared"] and left.again(local_server).frames[0]["shared"]
    in_use = signed_in(local_server, own.name, shared=True)

    def keep(*players):
        asyncio.run(
            local_server.hall.database.run(
                devices.keep_shared, [devices.hashed(one.token) for one in players]
            )
        )

    with monkeypatch.context() as later:
        later.setattr(devices, "SHARED_SECONDS", -1)
        keep(left)
    keep(in_use)
    assert (
        is_void(local_server, left) and not is_void(local_server, in_use) and not is_void(local_server, own)
    )


def test_the_longest_unused_device_makes_room_for_a_new_sign_in(local_server, monkeypatch):
    monkeypatch.setattr(devices, "MOST", 2)
    first = member(local_server)
    second, third = signed_in(local_server, first.name), signed_in(local_server, first.name)
    assert [is_void(local_server, one) for one in (first, second, third)] == [True, False, False]
