"""Between a tournament and its rows. Every change is one transaction, under the lock on its row."""

from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec
from sqlalchemy import Connection

from duelhall_server.features.tournaments import store
from duelhall_server.features.tournaments.rules import changes, progress
from duelhall_server.features.tournaments.rules.state import Tournament
from duelhall_server.features.tournaments.rules.terms import TOURNAMENT
from duelhall_server.hall.hooks import FollowUp
from duelhall_server.kit.rulings import Ending
from duelhall_server.store.moderation import uptime_now
from duelhall_server.table.events import GameFinished
from duelhall_server.table.state import Table
from duelhall_shared.errors import Code, Refusal

Change = Callable[[Tournament], Tournament]
LEASE_SECONDS = 3  # for the node that makes a change to do what follows from it, before any other steps in

decode = msgspec.json.Decoder(Tournament).decode


def unknown(code: str) -> Refusal:
    return Refusal(Code.UNKNOWN_CODE, f"There is no tournament {code} on this server.")


def _row(tournament: Tournament, now: float) -> dict[str, Any]:
    terms = tournament.terms
    return {
        "code": tournament.code,
        "organiser": tournament.organiser,
        "game": terms.game,
        "system": terms.system,
        "public": terms.public,
        "stage": tournament.stage,
        "entered": len(tournament.active),
        "body": msgspec.json.encode(tournament).decode(),
        "due": now + LEASE_SECONDS if progress.has_work_now(tournament) else tournament.next_at,
        "changed_at": now,
    }


def create(connection: Connection, tournament: Tournament, now: float) -> None:
    store.create(connection, **_row(tournament, now))


def change(connection: Connection, code: str, now: float, apply: Change | None = None) -> Tournament | None:
    """Takes in the results that have come, then applies the change. None for an unknown code."""
    row = store.find(connection, code, lock=True)
    results = store.waiting_results(connection, code)
    store.drop_results(connection, results)
    if row is None:
        return None
    before = decode(row.body)
    after = progress.add_results(before, results, now)
    after = apply(after) if apply else after
    if after is not before:
        store.save(connection, **_row(after, now))
    if after.entrants is not before.entrants or after.barred is not before.barred:
        was, are = _who_is_in(before), _who_is_in(after)
        store.set_entrants(connection, code, dict(are.items() - was.items()), was.keys() - are.keys())
    return after


def _who_is_in(tournament: Tournament) -> dict[int, bool]:
    """Of everyone whom it names."""
    return dict.fromkeys(tournament.barred, False) | {
        one.player: one.out is None for one in tournament.entrants
    }


def _change_all(connection: Connection, player: int, apply: Change) -> None:
    for row in store.own(connection, player, None):
        change(connection, row.code, uptime_now(connection), apply)


def follow_ban(connection: Connection, player: int, is_banned: bool) -> None:
    _change_all(connection, player, partial(changes.follow_ban, player=player, is_banned=is_banned))


def forget_player(connection: Connection, player: int) -> None:
    _change_all(connection, player, partial(changes.forget, player=player, now=uptime_now(connection)))


def forget_outdated(connection: Connection, before: float) -> list[str]:
    """Gives the tables of those that are under way."""
    running = map(decode, store.purge(connection, before))
    return [board.table for one in running for boards in one.rounds for board in boards if board.table]


def report_result(table: Table, finished: GameFinished | None = None) -> list[FollowUp]:
    """As a row, written with the end of the game, or as its table closes unplayed."""
    if table.spec.kind != TOURNAMENT:
        return []
    result, unplayed = "neither", True
    if finished:
        result = "draw" if finished.winner is None else "o" if finished.winner else "x"
        by_default = finished.result.ending in (Ending.ABANDONMENT, Ending.TIME)
        unplayed = by_default and not table.round.has_moved(int(result == "x"))
    values = {"code": table.code, "tournament": table.spec.ref, "result": result, "unplayed": unplayed}
    return [partial(store.add_result, **values)]
