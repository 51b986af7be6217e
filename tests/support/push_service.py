"""A push service on loopback, with its browsers' keys. It decrypts what it gets, and checks who signed it."""

import hmac
import json
import os
import queue
import secrets
import threading
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.waiting import PATIENCE


def encoded(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return urlsafe_b64decode(text + "==")


def _point(key):
    return key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)


def _key_at(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


def _hkdf(salt, secret, info, length):
    return hmac.digest(hmac.digest(salt, secret, "sha256"), info + b"\x01", "sha256")[:length]


def decrypted(body, key, auth):
    """By RFC 8291."""
    salt, sender, record = body[:16], body[21:86], body[86:]
    shared = key.exchange(ec.ECDH(), _key_at(sender))
    secret = _hkdf(auth, shared, b"WebPush: info\0" + _point(key) + sender, 32)
    cipher = AESGCM(_hkdf(salt, secret, b"Content-Encoding: aes128gcm\0", 16))
    return cipher.decrypt(_hkdf(salt, secret, b"Content-Encoding: nonce\0", 12), record, None)[:-1]


class Phone:
    """One browser's subscription."""

    def __init__(self, origin):
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.path = f"/push/{secrets.token_hex(8)}"
        keys = {"p256dh": encoded(_point(self.key)), "auth": encoded(self.auth)}
        self.subscription = {"endpoint": origin + self.path, "expirationTime": None, "keys": keys}
        self.answers = []  # for the next pushes: a status and headers, or a function that gives them
        self.arrived = queue.Queue()

    def next(self):
        """What the next push says. Its `headers`, `claims` and `signer` are kept here."""
        self.headers, body = self.arrived.get(timeout=PATIENCE)
        scheme, token, key = self.headers["authorization"].replace(",", "").split()
        assert (scheme, self.headers["content-encoding"]) == ("vapid", "aes128gcm")
        self.signer = decoded(key.removeprefix("k="))
        self.claims = jwt.decode(
            token.removeprefix("t="), _key_at(self.signer), ["ES256"], audience="http://127.0.0.1"
        )
        return json.loads(decrypted(body, self.key, self.auth))


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        phone, length = self.server.phones[self.path], int(self.headers["content-length"])
        if len(body := self.rfile.read(length)) < length:
            return  # its sender has been killed
        answer = phone.answers.pop(0) if phone.answers else (201, {})
        phone.arrived.put((self.headers, body))
        status, headers = answer() if callable(answer) else answer
        if status:
            self.send_response(status)
            for name, value in (headers | {"Content-Length": "0"}).items():
                self.send_header(name, value)
            self.end_headers()

    def log_message(self, *words):
        pass


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin, self.phones = f"http://127.0.0.1:{self.server_port}", {}
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def phone(self):
        phone = Phone(self.origin)
        self.phones[phone.path] = phone
        return phone
