"""Each player's match, and their own card list."""

import msgspec
from sqlalchemy import Column, Connection, Table, Text, select

from duelhall_server.features.advisor.match import Match
from duelhall_server.store.schema import metadata, player_key, put_row, required

advised = Table(
    "advised",
    metadata,
    player_key(),
    required("body", Text),  # a `Match`
    Column("cards", Text),  # as a table's list; null for the server's
)


def load(connection: Connection, player: int) -> tuple[Match, str]:
    row = connection.execute(select(advised).where(advised.c.player == player)).first()
    return (msgspec.json.decode(row.body, type=Match), row.cards or "") if row else (Match(), "")


def save(connection: Connection, player: int, match: Match) -> None:
    body = msgspec.json.encode(match).decode()
    put_row(connection, advised, {"player": player, "body": body}, body=body)


def save_cards(connection: Connection, player: int, cards: str | None) -> None:
    put_row(connection, advised, {"player": player, "body": "{}", "cards": cards}, cards=cards)
