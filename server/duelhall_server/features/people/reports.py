"""Reports to the host, each with the recent chat."""

import time
from collections.abc import Sequence
from typing import Any

from sqlalchemy import BigInteger, Column, Connection, Double, Index, Integer, Table, Text, select

from duelhall_server.features.people.blocks import FACES_PERSON, HAS_MET, last_opponent
from duelhall_server.logs import log
from duelhall_server.store.schema import metadata, player_key, put_row, required, rows_of
from duelhall_server.table.chat import check_message
from duelhall_server.ui.commands import TableControl, command
from duelhall_server.ui.session import Session
from duelhall_shared.scene import Control

REPORTED_CHAT = 30

reports = Table(
    "reports",
    metadata,
    Column("code", Text, primary_key=True),
    player_key("reporter"),
    Column("said", Integer, primary_key=True, autoincrement=False),  # the last chat that it holds
    required("reported", BigInteger),
    required("at", Double),
    required("reason", Text),
    required("chat", Text),
    Index("ix_reports_at", "at"),
    Index("ix_reports_reported", "reported", "at"),
)


def list_reports(connection: Connection, most: int, skip: int = 0, about: int | None = None) -> Sequence[Any]:
    query = select(reports).where(*[reports.c.reported == about] * (about is not None))
    return connection.execute(query.order_by(reports.c.at.desc()).offset(skip).limit(most)).all()


clear_reports = rows_of(reports.c.reported)


@command("report", "report your opponent", "people", HAS_MET)
async def report(session: Session, reason: str) -> None:
    check_message(reason, session.hall.world.longest_message)
    (table, opponent), player = await last_opponent(session, "/report"), session.player
    player.quota.spend("chat")
    chat = table.talk.chat
    row = {
        "code": table.code,
        "reporter": player.person.id,
        "said": chat[-1].n if chat else 0,
        "reported": opponent.id,
        "at": time.time(),
        "reason": reason,
        "chat": "\n".join(f"{said.by}: {said.text}" for said in chat[-REPORTED_CHAT:]),
    }
    await session.hall.database.run(put_row, reports, row)  # a second on the same chat replaces the first
    log.info("report", table=table.code, reporter=player.person.id)
    session.tell(f"Reported {opponent.name} to the host, with the recent chat. Block them to keep them away.")


CONTROL = TableControl(Control("/report", "Report", asks="What should the host know?"), FACES_PERSON)
