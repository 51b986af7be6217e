"""Seats become rows, games keep their records, and a player's place becomes an address.

The log's rows are left as they are: `table/old_rows.py` reads them. No table is rebuilt, since in SQLite
that would delete the rows that refer to it.
"""

import json
from typing import Any
from urllib.parse import quote, urlencode

import sqlalchemy as sa
from alembic import op

from duelhall_server.table.namesakes import skeleton

revision = "0002"
down_revision = "0001"

_MODES = {"pair": "duo", "duo": "invite"}


def upgrade() -> None:
    # Also stops a node of the earlier version from writing rows in its own format.
    op.alter_column("events", "whole", new_column_name="snapshot")
    op.add_column("players", sa.Column("preferences", sa.Text()))
    op.add_column("games", sa.Column("record", sa.Text()))
    op.add_column("games", sa.Column("card_list", sa.Text()))
    _add_exercises()
    _add_sparring_and_tours()
    op.create_table(
        "card_lists",
        sa.Column("hash", sa.Text(), primary_key=True),
        sa.Column("cards", sa.Text(), nullable=False),
    )
    op.create_table(
        "seats",
        sa.Column("code", sa.Text(), sa.ForeignKey("tables.code", ondelete="CASCADE"), primary_key=True),
        sa.Column("seat", sa.Integer(), autoincrement=False, primary_key=True),
        sa.Column("player", sa.BigInteger(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
    )
    op.create_index("ix_seats_player", "seats", ["player", "status"])
    for seat in (0, 1):
        op.execute(
            f"INSERT INTO seats SELECT code, {seat}, player{seat},"
            " CASE WHEN table_code = code THEN 'here' ELSE 'left' END"
            f" FROM tables JOIN players ON players.id = player{seat}"
        )
        op.drop_index(f"ix_tables_player{seat}", "tables")
        op.execute(f"ALTER TABLE tables DROP COLUMN player{seat}")
    _move_places(op.get_bind())
    _add_credentials()
    _add_tournaments()
    _add_presence(op.get_bind())
    _add_opponents()
    _add_challenges()
    _upgrade_quick_matches()


def _upgrade_quick_matches() -> None:
    op.add_column("tables", sa.Column("seeks", sa.Text()))
    op.execute("UPDATE tables SET seeks = game || '@5+3' WHERE stage = 'seeking'")
    op.add_column("ratings", sa.Column("opponents", sa.Integer(), nullable=False, server_default="0"))
    # Points were a cautious guess, and are now the estimate itself. Opponents were not counted.
    op.execute("UPDATE ratings SET points = round(40 * mu), opponents = games")
    op.create_table(
        "rated_pairs",
        sa.Column("low", sa.BigInteger(), autoincrement=False, primary_key=True),
        sa.Column("high", sa.BigInteger(), autoincrement=False, primary_key=True),
        sa.Column("game", sa.Text(), primary_key=True),
        sa.Column("counted", sa.Integer(), nullable=False),
        sa.Column("since", sa.Double(), nullable=False),
    )


def _add_presence(connection: sa.Connection) -> None:
    for name in ("name_key", "node", "challengers"):
        op.add_column("players", sa.Column(name, sa.Text()))
    for name in ("hidden", "program"):
        op.add_column("players", sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("players", sa.Column("alerted_at", sa.Double()))
    op.add_column("players", sa.Column("client", sa.Text()))
    op.add_column("players", sa.Column("attempt", sa.BigInteger()))
    named = connection.execute(sa.text("SELECT id, name FROM players WHERE name != ''")).all()
    if keys := [{"id": player, "key": skeleton(name)} for player, name in named]:
        connection.execute(sa.text("UPDATE players SET name_key = :key WHERE id = :id"), keys)
    op.create_index("ix_players_name_key", "players", ["name_key"])
    op.create_index("ix_players_online", "players", ["node", "hidden", "seen_at"])
    op.create_index("ix_blocks_blocked", "blocks", ["blocked"])
    op.create_table(
        "announcements",
        sa.Column("number", sa.Integer(), autoincrement=False, primary_key=True),
        sa.Column("at", sa.Double(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
    )


def _add_opponents() -> None:
    op.create_table(
        "opponents",
        sa.Column("player", sa.BigInteger(), autoincrement=False, primary_key=True),
        sa.Column("opponent", sa.BigInteger(), autoincrement=False, primary_key=True),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in ("wins", "draws", "losses")),
        sa.Column("played_at", sa.Double(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("terms", sa.Text(), nullable=False),
    )
    op.execute(
        "INSERT INTO opponents SELECT player, opponent, count(CASE WHEN winner = seat THEN 1 END),"
        " count(*) - count(winner), count(CASE WHEN winner != seat THEN 1 END), max(ended_at),"
        " max(CASE WHEN recency = 1 THEN game END), '' FROM"
        " (SELECT one.player, other.player AS opponent, one.seat, winner, ended_at, game, row_number()"
        " OVER (PARTITION BY one.player, other.player ORDER BY ended_at DESC) AS recency"
        " FROM games JOIN seats AS one ON one.code = games.code"
        " JOIN seats AS other ON other.code = games.code AND other.seat != one.seat) AS played"
        " GROUP BY player, opponent"
    )


def _add_challenges() -> None:
    op.create_table(
        "challenges",
        sa.Column("challenger", sa.BigInteger(), autoincrement=False, primary_key=True),
        sa.Column("challenged", sa.BigInteger(), autoincrement=False, primary_key=True),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("code", "terms", "state")),
        sa.Column("is_news", sa.Boolean(), nullable=False),
        sa.Column("changed_at", sa.Double(), nullable=False),
        sa.Column("due", sa.Double(), nullable=False),
    )
    for column in ("challenged", "code", "due"):
        op.create_index(f"ix_challenges_{column}", "challenges", [column])


def _add_tournaments() -> None:
    op.create_table(
        "tournaments",
        sa.Column("code", sa.Text(), primary_key=True),
        sa.Column("organiser", sa.BigInteger(), nullable=False, index=True),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("system", sa.Text(), nullable=False),
        sa.Column("public", sa.Boolean(), nullable=False),
        sa.Column("stage", sa.Text(), nullable=False, index=True),
        sa.Column("entered", sa.Integer(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.Column("due", sa.Double(), index=True),
        sa.Column("changed_at", sa.Double(), nullable=False, index=True),
        sa.Column("opened_at", sa.Double(), nullable=False),
        sa.Column("closed_at", sa.Double(), index=True),
    )
    op.create_table(
        "entrants",
        sa.Column("code", sa.Text(), sa.ForeignKey("tournaments.code", ondelete="CASCADE"), primary_key=True),
        sa.Column("player", sa.BigInteger(), autoincrement=False, primary_key=True, index=True),
        sa.Column("active", sa.Boolean(), nullable=False),
    )
    op.create_table(
        "tournament_results",
        sa.Column("code", sa.Text(), primary_key=True),
        sa.Column("tournament", sa.Text(), nullable=False),
        sa.Column("result", sa.Text(), nullable=False),
        sa.Column("unplayed", sa.Boolean(), nullable=False),
    )


def _add_credentials() -> None:
    for table, key in (("spare_tokens", "token_hash"), ("ssh_keys", "fingerprint")):
        op.create_table(
            table,
            sa.Column(key, sa.Text(), primary_key=True),
            sa.Column("player", sa.BigInteger(), nullable=False, index=True),
        )
    op.create_table(
        "server_secrets",
        sa.Column("name", sa.Text(), primary_key=True),
        sa.Column("secret", sa.Text(), nullable=False),
    )


def _add_exercises() -> None:
    op.add_column("games", sa.Column("exercise", sa.Boolean()))
    op.create_table(
        "exercises",
        sa.Column("player", sa.BigInteger(), autoincrement=False, primary_key=True),
        sa.Column("game", sa.Text(), primary_key=True),
        sa.Column("name", sa.Text(), primary_key=True),
        sa.Column("grade", sa.Integer(), nullable=False),
        sa.Column("seen", sa.Boolean(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.Column("solved", sa.Boolean(), nullable=False),
        sa.Column("first_try", sa.Boolean()),
        sa.Column("puzzle", sa.Text()),
    )
    op.create_table(
        "searched_games",
        sa.Column("player", sa.BigInteger(), autoincrement=False, primary_key=True),
        sa.Column("game", sa.Text(), primary_key=True),
        sa.Column("until", sa.Double(), nullable=False),
    )


def _add_sparring_and_tours() -> None:
    def counts(*names: str) -> list[sa.Column[int]]:
        return [sa.Column(name, sa.Integer(), nullable=False) for name in names]

    tables: dict[str, list[sa.Column[Any]]] = {
        "sparring": [sa.Column("strength", sa.Double(), nullable=False), *counts("games")],
        "tour_results": [
            sa.Column("opponent", sa.Text(), primary_key=True),
            *counts("wins", "draws", "losses", "claimed"),
        ],
        "tour_cards": [sa.Column("card", sa.Text(), primary_key=True)],
    }
    for name, columns in tables.items():
        op.create_table(
            name,
            sa.Column("player", sa.BigInteger(), autoincrement=False, primary_key=True),
            sa.Column("game", sa.Text(), primary_key=True),
            *columns,
        )


def _move_places(connection: sa.Connection) -> None:
    placed = sa.text("SELECT id, table_code, place FROM players WHERE table_code IS NOT NULL OR place != ''")
    change = sa.text("UPDATE players SET table_code = :code, place = :place WHERE id = :id")
    for player, code, stored in connection.execute(placed).all():
        old = json.loads(stored or "{}")
        place = {"prompt": _open_dialog(connection, code, player)} if code else {"page": _address(old)}
        connection.execute(
            change, {"id": player, "code": code or old.get("watching") or None, "place": json.dumps(place)}
        )


def _open_dialog(connection: sa.Connection, code: str, player: int) -> dict[str, Any] | None:
    """A table's dialogs were in its log."""
    rows = sa.text(
        "SELECT body FROM events WHERE code = :code AND position >="
        " (SELECT max(position) FROM events WHERE code = :code AND snapshot) ORDER BY position"
    )
    table: dict[str, Any] = {}
    for body in connection.scalars(rows, {"code": code}):
        table |= json.loads(body)
    for seat, last_id in zip(table.get("seats", ()), table.get("last_ids", (0, 0)), strict=False):
        if (seat.get("person") or {}).get("id") == player and seat.get("dialog"):
            opened = {"round": table.get("round", 0), "stage": table.get("stage", "waiting"), "id": last_id}
            return {"kind": seat["dialog"], "row": seat.get("row", ""), **opened}
    return None


def _address(old: dict[str, Any]) -> str:
    wish, subject, detail = old.get("wish", {}), old.get("subject", ""), old.get("detail", "")
    mode, game = _MODES.get(wish.get("mode"), wish.get("mode")), wish.get("game")
    settings = [
        f"{key}={','.join(map(str, value)) if isinstance(value, list) else value}"
        for key, value in wish.get("options", {}).items()
        if value is not None
    ]

    def at(path: str, **query: Any) -> str:
        given = urlencode({key: value for key, value in query.items() if value}, doseq=True, quote_via=quote)
        return f"{path}?{given}" if given else path

    last_step, back = f"/new/{mode}/{game}", old.get("back")
    if back in ("level", "duo"):
        back = at(last_step, set=settings)
    return {
        "mode": at("/", game=game, set=settings),
        "game": at(f"/new/{mode}", bot=wish.get("bot"), set=settings),
        "level": at(last_step, set=settings),
        "duo": at(last_step, set=settings),
        "options": at(f"{last_step}/options", set=settings),
        "option": at(f"{last_step}/options/{detail}", set=settings),
        "invitation": "/join",
        "workshop": at(
            f"/deck/{subject}", browsing=detail, back=back, set=settings if game == subject else ()
        ),
        "games": "/watch",
        "history": at("/history", skip=detail),
        "review": at(f"/review/{subject.replace(':', '/')}", step=detail, back=back and "/history"),
    }.get(old.get("screen", ""), "")
