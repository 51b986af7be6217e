"""Handing a finished game's record to a player."""

from duelhall_server.hall.archive import exported
from duelhall_server.ui.place import address
from duelhall_server.ui.session import Session
from duelhall_shared.replies import Article, File, Note


async def save_game(session: Session, code: str, number: int, kind: str = "json") -> None:
    record = await session.hall.archive.record(code, number, session.player.quota)
    text = exported(record, kind)
    if session.origin.by_ssh:  # their client runs on the server's computer, and has no disk of theirs
        base = session.hosting.venue(session.origin.base, is_owner=False).base
        link = address(f"{base}/api/tables/{code}/games/{number}", format=kind != "json" and kind)
        session.tell(Note(page=Article("Download the game", (link,), copy=link)))
    else:
        session.tell(Note(file=File(f"duel-{record.game}-{code}-{number}.{kind}", text)))
