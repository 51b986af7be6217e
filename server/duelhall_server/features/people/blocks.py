"""Blocks: two players with one between them neither meet nor hear each other."""

from collections.abc import Collection

from duelhall_server.features.challenges import end_between
from duelhall_server.hall.names import person_name
from duelhall_server.store import people, seats
from duelhall_server.table.commands import Block
from duelhall_server.table.state import Person, Table
from duelhall_server.ui.commands import TableControl, command
from duelhall_server.ui.intents import Intent
from duelhall_server.ui.needs import Need, seated
from duelhall_server.ui.person_names import find_person, person_opposite
from duelhall_server.ui.session import Session
from duelhall_shared.errors import RETRIED, Code, Refusal
from duelhall_shared.scene import Control
from duelhall_shared.text import counted, fold

MOST_BLOCKS = 1000
BLOCK_QUESTION = "Block them? You will not hear from them or meet them again."
# Away from a table they are about the last person whom the player sat with.
HAS_MET = Need(
    lambda table, seat: table is None or not table.bot or seat is None, "needs a person opposite you"
)
FACES_PERSON = seated(lambda table, seat: table.is_duo)


async def last_opponent(session: Session, command: str) -> tuple[Table, Person]:
    """The person opposite, or else the last one that the player sat with."""
    hall, player, table = session.hall, session.player, session.player.own_table
    if table is None or not table.is_duo:
        code = player.last_duo or await hall.database.read_at_length(seats.last_duo, player.person.id)
        table = await hall.tables.ask(code) if code else None
    for seat in table.seats if table else ():
        if table and seat.person and seat.person.id != player.person.id:
            return table, seat.person
    raise Refusal(Code.NOT_ALLOWED, f"{command} needs a person opposite you, now or earlier.")


async def blocked(session: Session) -> dict[int, str]:
    return await session.hall.database.read(people.blocked_by, session.player.person.id)


async def block_player(session: Session, other: int) -> Intent | None:
    if other == session.player.person.id:
        raise Refusal(Code.NOT_ALLOWED, "You cannot block yourself.")
    if len(await blocked(session)) >= MOST_BLOCKS:
        raise Refusal(Code.NOT_ALLOWED, f"The limit is {MOST_BLOCKS} blocks. /me lists them, to lift one.")
    await session.hall.database.run(people.block, session.player.person.id, other)
    await end_between(session, other)
    await _tell_tables(session, {other}, Block(True))
    return session.redrawn


async def unblock_players(session: Session, only: int | None) -> Intent | None:
    """The tables first: if that fails, asking again still knows whom it is about."""
    lifted = {other for other in await blocked(session) if only in (None, other)}
    await _tell_tables(session, lifted, Block(False))
    await session.hall.database.run(people.unblock, session.player.person.id, only)
    session.tell(f"Lifted {counted(len(lifted), 'block')}.")
    return session.redrawn


async def _tell_tables(session: Session, others: Collection[int], block: Block) -> None:
    hall, player = session.hall, session.player
    for row in await hall.database.read(seats.open_tables, player.person.id):
        if row.opponent in others:
            try:
                await hall.tables.live(row.code).ask(player.from_seat(block), session)
            except Refusal as refusal:  # unless the store failed, the table has just closed
                if refusal.code in RETRIED:
                    raise


@command("block", "never meet them again", "people", HAS_MET)
async def block(session: Session, named: str) -> Intent | None:
    is_named = fold(named) not in ("", "opponent")
    other = await find_person(session, named) if is_named else (await last_opponent(session, "/block"))[1]
    then, name = await block_player(session, other.id), person_name(other) if is_named else other.name
    session.tell(f"Blocked {name}: you will not hear from them or meet them, unless you unblock them.")
    return then


@command("unblock", "", "people")
async def unblock(session: Session, whom: str) -> Intent | None:
    """Everyone, unless it is only the "opponent" or one who is named."""
    only = person_opposite(session) if fold(whom) == "opponent" else None
    if fold(whom) not in ("", "opponent", "all", "everyone"):
        only = (await find_person(session, whom)).id
    return await unblock_players(session, only)


CONTROLS = (
    TableControl(
        Control("/block", "Block", confirm=BLOCK_QUESTION),
        seated(lambda table, seat: table.is_duo and not table.seats[seat].blocking),
    ),
    TableControl(
        Control("/unblock opponent", "Unblock"), seated(lambda table, seat: table.seats[seat].blocking)
    ),
)
