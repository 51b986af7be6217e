"""Between a tournament and its rows. Every change is one transaction, under the lock on its row."""

from collections.abc import Callable
from typing import Any

import msgspec
from sqlalchemy import Connection

from duelhall_server.hall.tournaments import changes, progress
from duelhall_server.hall.tournaments.state import Tournament
from duelhall_server.store import tournaments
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
    tournaments.create(connection, **_row(tournament, now))


def change(connection: Connection, code: str, now: float, apply: Change | None = None) -> Tournament | None:
    """Takes in the results that have come, then applies the change. None for an unknown code."""
    row = tournaments.find(connection, code, lock=True)
    results = tournaments.waiting_results(connection, code)
    tournaments.drop_results(connection, results)
    if row is None:
        return None
    before = decode(row.body)
    after = progress.add_results(before, results, now)
    after = apply(after) if apply else after
    if after is not before:
        tournaments.save(connection, **_row(after, now))
    if after.entrants is not before.entrants or after.barred is not before.barred:
        was, are = _who_is_in(before), _who_is_in(after)
        tournaments.set_entrants(connection, code, dict(are.items() - was.items()), was.keys() - are.keys())
    return after


def _who_is_in(tournament: Tournament) -> dict[int, bool]:
    """Of everyone whom it names."""
    return dict.fromkeys(tournament.barred, False) | {
        one.player: one.out is None for one in tournament.entrants
    }


def forget_player(connection: Connection, player: int, now: float) -> None:
    for row in tournaments.own(connection, player, None):
        change(connection, row.code, now, lambda tournament: changes.forget(tournament, player, now))
