"""What `duel admin` reads and writes. Running nodes notice within a heartbeat."""

import secrets
import time
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, delete, or_, select, update

from duelhall_server.store.heartbeat import wall_time
from duelhall_server.store.schema import (
    bans,
    blocks,
    challenges,
    events,
    games,
    opponents,
    players,
    rated_pairs,
    ratings,
    reports,
    seats,
    sparring,
    tables,
    tallies,
    tour_cards,
    tour_results,
    upsert,
    uptime,
)
from duelhall_shared.errors import DuelError
from duelhall_shared.text import fold, quoted

RECONNECT = "reconnect"  # a dismissal that is no punishment
_EXISTING = players.c.name != ""


def list_tables(connection: Connection, most: int) -> Sequence[Any]:
    """With the numbers of their players, as `player0` and `player1`."""
    numbers = [
        select(seats.c.player)
        .where(seats.c.code == tables.c.code, seats.c.seat == seat)
        .label(f"player{seat}")
        for seat in (0, 1)
    ]
    query = select(tables, *numbers).where(tables.c.stage != "closed").order_by(tables.c.opened_at.desc())
    return connection.execute(query.limit(most)).all()


def list_reports(connection: Connection, most: int) -> Sequence[Any]:
    return connection.execute(select(reports).order_by(reports.c.at.desc()).limit(most)).all()


def banned_networks(connection: Connection) -> list[str]:
    return list(connection.scalars(select(bans.c.network)))


def find_player(connection: Connection, text: str) -> int:
    """By number (12, #12, Ada#12) or by a nickname that only one player has."""
    number = text.strip().rpartition("#")[2]
    if number.isascii() and number.isdigit() and len(number) < 18:
        found = list(connection.scalars(select(players.c.id).where(players.c.id == int(number), _EXISTING)))
    else:
        named = connection.execute(
            select(players.c.id, players.c.name).where(_EXISTING).order_by(players.c.id)
        )
        found = [row.id for row in named if fold(row.name) == fold(text)]
    if not found:
        raise DuelError(f"there is no player {quoted(text)}")
    if len(found) > 1:
        raise DuelError(f"several players are called {quoted(text)}: use one of {', '.join(map(str, found))}")
    return int(found[0])


def change_player(connection: Connection, /, player: int, **values: Any) -> None:
    connection.execute(
        update(players).where(players.c.id == player).values(touched_at=wall_time(connection), **values)
    )


def dismiss(connection: Connection, /, player: int, why: str, **values: Any) -> None:
    change_player(connection, player, epoch=players.c.epoch + 1, dismissal=why, node=None, **values)


def ban_network(connection: Connection, network: str, banned: bool) -> None:
    if banned:
        connection.execute(upsert(connection, bans).values(network=network).on_conflict_do_nothing())
    elif not connection.execute(delete(bans).where(bans.c.network == network)).rowcount:
        raise DuelError(f"{network} is not banned")


def forget_player(connection: Connection, player: int) -> None:
    """All but their tables, which `hall.erasure` sees to. Only the number stays."""
    for progress in (tallies, sparring, tour_results, tour_cards):
        connection.execute(delete(progress).where(progress.c.player == player))
    connection.execute(delete(ratings).where(ratings.c.player == player))
    connection.execute(
        delete(rated_pairs).where(or_(rated_pairs.c.low == player, rated_pairs.c.high == player))
    )
    connection.execute(delete(blocks).where(or_(blocks.c.player == player, blocks.c.blocked == player)))
    connection.execute(delete(reports).where(or_(reports.c.reporter == player, reports.c.reported == player)))
    for pair in (
        (opponents.c.player, opponents.c.opponent),
        (challenges.c.challenger, challenges.c.challenged),
    ):
        connection.execute(delete(pair[0].table).where(or_(pair[0] == player, pair[1] == player)))
    change_player(connection, player, name_key=None, preferences=None)
    blank = {"name": "", "address": "", "table_code": None, "place": "", "decks": "{}", "seen_at": 0}
    dismiss(connection, player, "The host has deleted your data.", token_hash=secrets.token_hex(32), **blank)


def reconnect_viewers(connection: Connection, code: str) -> None:
    """So that no node goes on showing the table from its cache."""
    for viewer in list(connection.scalars(select(players.c.id).where(players.c.table_code == code))):
        dismiss(connection, viewer, RECONNECT)


def delete_table(connection: Connection, code: str) -> None:
    connection.execute(update(players).where(players.c.table_code == code).values(table_code=None))
    connection.execute(delete(tables).where(tables.c.code == code))


def game_numbers(connection: Connection, code: str) -> list[int]:
    return list(connection.scalars(select(games.c.number).where(games.c.code == code)))


def change_game(connection: Connection, /, code: str, number: int, **values: Any) -> None:
    connection.execute(update(games).where(games.c.code == code, games.c.number == number).values(**values))


def delete_rows_before(connection: Connection, code: str, position: int) -> None:
    connection.execute(delete(events).where(events.c.code == code, events.c.position < position))


def uptime_now(connection: Connection) -> float:
    """The tables' clock, as of the last heartbeat."""
    return connection.scalar(select(uptime.c.beat_at - uptime.c.lost)) or time.time()
