"""Parts that are sent once on a connection, to a client that names the feature "once".

Such a part ends in its key, which holds its digest and its length. So it is cut out of a frame without
reading the frame: wherever it stands, and whatever it is. `rebuilding.py` puts it back.
"""

import re
from base64 import urlsafe_b64encode
from hashlib import blake2b

import msgspec
from msgspec.structs import force_setattr

from duelhall_shared.part import Part

MOST_KEYS = 4096  # on one connection. Any further part is sent whole in each frame.
KEY = re.compile(r"[\w-]{8}\.(\d+)", re.ASCII)
_SHORTEST = 40  # bytes. A shorter part is not worth a key.
_FIELD = b',"once":"'
_END = re.compile(b'%b%b"}' % (_FIELD, KEY.pattern.encode()))


class SentOnce(Part, frozen=True, kw_only=True):
    """The base of a large part that does not change between moves. Making one costs its encoding."""

    once: str = ""

    def __post_init__(self) -> None:
        force_setattr(self, "once", "")
        body = msgspec.json.encode(self)[:-1]
        if len(body) > _SHORTEST:
            digest = urlsafe_b64encode(blake2b(body, digest_size=6).digest())
            force_setattr(self, "once", f"{digest.decode()}.{len(body)}")


def shortened(frame: bytes, sent: set[bytes]) -> bytes:
    """With a key alone for each part that came before, in this frame or another. `sent` learns the others."""
    pieces: list[bytes] = []
    at = copied = len(frame)  # from the end, so that a known part is never looked into
    while (at := frame.rfind(_FIELD, 0, at)) >= 0:
        if not (found := _END.match(frame, at)):
            continue
        ending, start = found[0], at - int(found[1])
        if ending in sent or frame.find(ending, 0, start) >= 0:
            pieces += (frame[at + 1 : copied], b"{")
            at = copied = start
        elif len(sent) < MOST_KEYS:
            sent.add(ending)
    return b"".join((frame[:copied], *reversed(pieces))) if pieces else frame
