"""The records of finished games."""

from typing import Any

import msgspec
from sqlalchemy import Connection

from duelhall_server.kit.record import Record
from duelhall_server.store import events, results
from duelhall_server.table.log import read_rows
from duelhall_server.table.records import table_record
from duelhall_server.table.sealing import cards_hash


def record_of(connection: Connection, game: Any) -> tuple[Record, str]:
    """Of a row of `results.find_game`, with its card list. Schema 0001 kept it only in the log."""
    if game.record is not None:
        return msgspec.json.decode(game.record, type=Record), game.cards or ""
    table = read_rows(None, [row[1:] for row in events.load(connection, game.code, game.position)])
    return table_record(table), table.spec.cards


def store_record(connection: Connection, game: Any, record: Record, cards: str, **columns: Any) -> None:
    hashed = cards_hash(cards) if cards else None
    if hashed:
        results.keep_card_list(connection, hashed, cards)
    text = msgspec.json.encode(record).decode()
    results.change_game(connection, game.code, game.number, record=text, card_list=hashed, **columns)
