"""Encrypting, signing and posting a push. It is loaded on first use: its libraries are slow to import."""

import asyncio
import hmac
import time
from base64 import urlsafe_b64decode
from email.utils import mktime_tz, parsedate_tz
from typing import Any

import httpx
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat
from webpush import WebPush
from webpush.types import WebPushSubscription

AUTH_BYTES = 16


def _decoded(key: str) -> bytes:
    return urlsafe_b64decode(key + "==")


def are_keys(p256dh: str, auth: str) -> bool:
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), _decoded(p256dh))
        return len(_decoded(auth)) == AUTH_BYTES
    except ValueError:
        return False


def retry_after(header: str) -> float:
    """In seconds, from a number of them or a date. 0 for anything else."""
    if header.isdecimal():
        return float(header)
    try:
        date = parsedate_tz(header)
        return max(0, mktime_tz(date) - time.time()) if date else 0
    except (ValueError, OverflowError):
        return 0


class Poster:
    def __init__(self, secret: str, is_local: bool) -> None:
        """`secret` is the VAPID key, as 32 bytes in hex. Its top bit is left out, so that any will do."""
        key = ec.derive_private_key(int(secret, 16) // 2 + 1, ec.SECP256R1())
        self._keys = (
            key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()),
            key.public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo),
        )
        self.public_key = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self._client = httpx.AsyncClient(follow_redirects=False, timeout=10, trust_env=not is_local)

    def sealed(
        self, subscription: Any, message: bytes, call: str, seconds: int
    ) -> tuple[bytes, dict[str, str]]:
        """The body and the headers. Apple refuses a contact whose domain is not a real one."""
        keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
        receiver = WebPushSubscription.model_validate({"endpoint": subscription.endpoint, "keys": keys})
        # One for each push, since it keeps the contact and the lifetime of its last.
        push = WebPush(*self._keys, f"postmaster@{subscription.site}", seconds).get(message, receiver)
        # By its topic, a push replaces an undelivered one. The service reads it, and must not learn the code.
        topic = hmac.new(_decoded(subscription.auth), call.encode(), "sha256").hexdigest()[:32]
        headers = {name: str(value) for name, value in push.headers.items()}
        return push.encrypted, headers | {"topic": topic, "urgency": "high"}

    async def post(self, subscription: Any, message: bytes, call: str, seconds: int) -> tuple[int, float]:
        """The status, which is 0 without an answer, and the seconds that the service asks us to wait."""
        body, headers = await asyncio.to_thread(self.sealed, subscription, message, call, seconds)
        try:
            answer = await self._client.post(subscription.endpoint, content=body, headers=headers)
        except httpx.HTTPError:
            return 0, 0
        return answer.status_code, retry_after(answer.headers.get("retry-after", ""))

    async def close(self) -> None:
        await self._client.aclose()
