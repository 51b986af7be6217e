"""Finding a finished game, and handing its record over.

A game has a link of its own, because its table's code would open the later games there too.
"""

from typing import Any

from msgspec import Struct
from sqlalchemy import Connection

from duelhall_server.games.registry import load_game
from duelhall_server.hall.archive import record_of
from duelhall_server.hall.hall import Hall
from duelhall_server.hall.player import Quota
from duelhall_server.kit.file_formats import record_text, write_record
from duelhall_server.kit.record import Record
from duelhall_server.store import events, results
from duelhall_server.table.records import with_cards
from duelhall_server.ui.commands import command
from duelhall_server.ui.needs import Need
from duelhall_server.ui.place import address
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.invitations import is_code
from duelhall_shared.replies import Article, File, Note
from duelhall_shared.text import fold

HAS_PLAYED = Need(
    lambda table, seat: table is not None and table.round.number > table.in_game, "needs a finished game"
)


class StoredGame(Struct, frozen=True):
    link: str
    code: str
    marks: str
    record: Record
    players: tuple[int | None, int | None] = (None, None)  # by seat


def _read(connection: Connection, wanted: dict[str, Any]) -> StoredGame | bool:
    """Without such a game: whether there is such a table."""
    if (row := results.find_game(connection, **wanted)) is None:
        return "code" in wanted and bool(events.heads(connection, [wanted["code"]]))
    record = with_cards(*record_of(connection, row))
    return StoredGame(row.link, row.code, row.marks or "", record, (row.player0, row.player1))


async def find_stored(hall: Hall, quota: Quota, **wanted: Any) -> StoredGame:
    """By its `link`, or its table's `code` and perhaps `number`. One that nothing has counts as a guess."""
    quota.check("wrong codes")
    is_sound = is_code(wanted["code"]) if "code" in wanted else wanted["link"].isalnum()
    found = is_sound and await hall.database.read(_read, wanted)
    if isinstance(found, StoredGame):
        return found
    if not found:
        quota.charge("wrong codes")
    reason = "That is not a table's code." if "code" in wanted else "There is no such game."
    if "code" in wanted and is_sound:
        reason = f"Table {wanted['code']} has no finished game {wanted.get('number', 1)}."
    raise Refusal(Code.UNKNOWN_CODE, reason)


def exported(record: Record, kind: str) -> str:
    """As "json", even where its game is not installed, or in one of the game's own formats."""
    return record_text(record) if kind == "json" else write_record(load_game(record.game), record, kind)


async def save_game(session: Session, game: StoredGame, kind: str) -> None:
    """The file may be passed on, so it is not named after the table."""
    text = exported(game.record, kind)
    if session.origin.by_ssh:  # their client runs on the server's computer, and has no disk of theirs
        link = address(f"{session.base}/api/games/{game.link}", format=kind != "json" and kind)
        if session.hall.settings.members_only:  # there they can sign in first
            link = f"{session.base}/review/{game.link}"
        session.tell(Note(page=Article("Download the game", (link,), copy=link)))
    else:
        session.tell(Note(file=File(f"duel-{game.record.game}-{game.link[-8:]}.{kind}", text)))


@command("save", "save the last game", "records", HAS_PLAYED)
async def save_last_game(session: Session, kind: str) -> None:
    assert session.player.live is not None
    game = await find_stored(session.hall, session.player.quota, code=session.player.live.code)
    await save_game(session, game, fold(kind).lstrip(".") or "json")
