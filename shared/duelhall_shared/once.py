"""Parts that are sent once on a connection, to a client that names the feature "once".

Such a part ends in its key, which holds its digest and its length. So it is cut out of a frame, and put
back, without reading the frame: wherever it stands, and whatever it is.
"""

import re
from hashlib import blake2b

import msgspec
from msgspec.structs import force_setattr

from duelhall_shared.part import Part

MOST_KEYS = 4096  # on one connection. Any further part is sent whole each time.
_FIELD = b',"once":"'
_END = re.compile(rb',"once":"([0-9a-f]{16}\.(\d+))"\}')
_STAND_IN = re.compile(rb'\{"once":"([0-9a-f]{16}\.\d+)"\}')


class SentOnce(Part, frozen=True, kw_only=True):
    """The base of a large part that does not change between moves. Making one costs its encoding."""

    once: str = ""

    def __post_init__(self) -> None:
        force_setattr(self, "once", "")
        body = msgspec.json.encode(self)[:-1]
        force_setattr(self, "once", f"{blake2b(body, digest_size=8).hexdigest()}.{len(body)}")


def _whole_parts(frame: bytes) -> list[tuple[bytes, int, int]]:
    """The key, start and end of each outermost one, from the last."""
    found, end = [], len(frame)
    while (at := frame.rfind(_FIELD, 0, end)) >= 0:
        end = at
        if key := _END.match(frame, at):
            end -= int(key[2])
            found.append((key[1], end, key.end()))
    return found


def shortened(frame: bytes, sent: set[bytes]) -> bytes:
    """With a key alone for each part that an earlier frame held. `sent` learns the others."""
    parts = _whole_parts(frame)
    for key, start, end in parts:
        if key in sent:
            frame = b'%b{"once":"%b"}%b' % (frame[:start], key, frame[end:])
    if parts and len(sent) < MOST_KEYS:
        sent.update(key for key, _, _ in parts)
    return frame


def restored(frame: bytes, kept: dict[bytes, bytes]) -> bytes:
    """As it was before `shortened`. `kept` learns the parts that came whole."""
    for key, start, end in _whole_parts(frame):
        kept[key] = frame[start:end]
    return _STAND_IN.sub(lambda found: kept.get(found[1], found[0]), frame) if kept else frame
