"""The one kind of WebSocket frame that a move is: a whole text. The library's parser takes all others."""

from struct import Struct

from websockets.frames import apply_mask  # type: ignore[attr-defined]

WHOLE_TEXT, MASKED = 0x81, 0x80
LONGEST_HEADER = 14
_SHORT, _MEDIUM, _LONG = Struct("!BB").pack, Struct("!BBH").pack, Struct("!BBQ").pack


def text_frame(text: bytes) -> bytes:
    size = len(text)
    if size < 126:
        return _SHORT(WHOLE_TEXT, size) + text
    return (_MEDIUM(WHOLE_TEXT, 126, size) if size < 65_536 else _LONG(WHOLE_TEXT, 127, size)) + text


def frame_size(data: bytes, start: int) -> int | None:
    """With its header, of the frame that starts there. None until its length has come."""
    if len(data) < start + 2:
        return None
    size, header = data[start + 1] & 0x7F, 6 if data[start + 1] & MASKED else 2
    if size < 126:
        return header + size
    more = 2 if size == 126 else 8
    if len(data) < start + 2 + more:
        return None
    return header + more + int.from_bytes(data[start + 2 : start + 2 + more], "big")


def lone_text(data: bytes) -> bytes | None:
    """The payload, if this is exactly one whole, masked text of up to 125 bytes."""
    size = len(data) - 6
    if 0 <= size < 126 and data[0] == WHOLE_TEXT and data[1] == MASKED + size:
        return apply_mask(data[6:], data[2:6])
    return None
