"""The encryption, and which endpoints are taken. Nothing here opens a socket."""

import time
from email.utils import formatdate
from types import SimpleNamespace

import pytest
import webpush
from cryptography.hazmat.primitives.asymmetric import ec

from duelhall_server.features.push.endpoints import is_allowed
from duelhall_server.features.push.posting import Poster, retry_after
from duelhall_server.settings import read_settings
from duelhall_shared.errors import DuelError
from tests.support.push_service import decoded, decrypted, encoded


def private_key(text):
    return ec.derive_private_key(int.from_bytes(decoded(text)), ec.SECP256R1())


def test_the_encryption_reproduces_the_example_in_rfc_8291(monkeypatch):
    message, poster = b"When I grow up, I want to be a watermelon", Poster("ff" * 32, True)
    receiver = SimpleNamespace(
        endpoint="https://push.example.net/push/1",
        p256dh="BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4",
        auth="BTBZMqHH6r4Tts7J_aSIgg",
        site="example.org",
    )
    sender = private_key("yfWPiYE-n46HLnH0KqZOF1fJJU3MYrct3AELtAQ-oRw")
    assert len({poster.sealed(receiver, message, "", 10)[0][:16] for _ in range(2)}) == 2
    monkeypatch.setattr(webpush, "os", SimpleNamespace(urandom=lambda _: decoded("DGv6ra1nlYgDCS1FRnbzlw")))
    monkeypatch.setattr(ec, "generate_private_key", lambda *_: sender)
    body, _ = poster.sealed(receiver, message, "", 10)
    assert encoded(body) == (
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27ml"
        "mlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPT"
        "pK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN"
    )
    browser = private_key("q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94")
    assert decrypted(body, browser, decoded(receiver.auth)) == message


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/fcm/send/d1:APA91b-x_y",
        "https://fcm.googleapis.com:443/wp/x",
        "https://jmt17.google.com/fcm/send/x",
        "https://updates.push.services.mozilla.com/wpush/v2/gAAAAA==",
        "https://web.push.apple.com/QGx",
        "https://wns2-par02p.notify.windows.com/w/?token=BQYAAA%2bx%2f",
    ],
)
def test_the_browsers_services_are_allowed_unless_there_is_a_stand_in(endpoint):
    assert is_allowed(endpoint) and not is_allowed(endpoint, "http://127.0.0.1:9000")


@pytest.mark.parametrize(
    "endpoint",
    [
        "",
        "http://fcm.googleapis.com/x",
        "https://fcm.googleapis.com:8443/x",
        "https://user@fcm.googleapis.com/x",
        "https://fcm.googleapis.com@127.0.0.1/x",
        "https://fcm.googleapis.com:443@127.0.0.1/x",
        "https://127.0.0.1\\@fcm.googleapis.com/x",
        "https://127.0.0.1#.push.apple.com/x",
        "https://127.0.0.1/.push.apple.com/x",
        "https://fcm.googleapis.com.localhost/x",
        "https://other.fcm.googleapis.com/x",
        "https://notpush.apple.com/x",
        "https://push.apple.com/x",
        "https://.push.apple.com/x",
        "https://fcm.googleapis.com/x\r\nHost: localhost",
        "https://fcm.googleapis.com/x\n",
        "https://fcm.googleapıs.com/x",
        "https://127.0.0.1/x",
        "https://[::1]/x",
        "http://127.0.0.1:90001/x",
        "http://127.0.0.1:9000@localhost/x",
    ],
)
def test_all_else_is_refused(endpoint):
    assert not is_allowed(endpoint) and not is_allowed(endpoint, "http://127.0.0.1:9000")


def test_a_stand_in_must_be_on_loopback():
    assert read_settings(push_stand_in="http://127.0.0.1:9000/").push_stand_in == "http://127.0.0.1:9000"
    with pytest.raises(DuelError, match=r"--push-stand-in.*loopback"):
        read_settings(push_stand_in="http://127.0.0.1.example:9000")


def test_retry_after_is_seconds_or_a_date():
    assert retry_after("120") == 120
    assert 500 < retry_after(formatdate(time.time() + 600, usegmt=True)) <= 600
    for unusable in ("", "soon", "-5", "²", formatdate(0, usegmt=True), "Mon, 01 Jan 99999 00:00:00 GMT"):
        assert retry_after(unusable) == 0
