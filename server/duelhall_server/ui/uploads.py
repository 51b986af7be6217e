"""A file for a page's `FileBox`. It comes in pieces, since a frame is small."""

from duelhall_server.ui.intents import Intent
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.pages import FileBox
from duelhall_shared.requests import Upload
from duelhall_shared.text import printable


def take_piece(session: Session, piece: Upload) -> Intent | None:
    """Once the file is whole, gives what the page does with it."""
    screen, place = session.screen, session.place
    so_far, session.upload = session.upload if piece.offset else b"", b""
    if screen is None or screen.on_file is None or (piece.address, piece.step) != (place.page, place.step):
        raise Refusal(Code.STALE, "That file was for a page that has changed since. Look again.")
    most = next(part.most_bytes for part in screen.parts if isinstance(part, FileBox))
    if piece.size > most:
        raise Refusal(Code.TOO_LONG, f"The limit for this file is {most:,} bytes, and it has {piece.size:,}.")
    data = so_far + piece.data
    if piece.offset != len(so_far) or len(data) > piece.size:
        raise Refusal(Code.BAD_FILE, "The file did not arrive whole. Send it again.")
    if len(data) == piece.size:
        return screen.on_file(printable(piece.name), data)
    session.upload = data
    return None
