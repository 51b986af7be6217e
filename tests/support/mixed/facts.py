"""What is true on a server, read from its tables' logs. Nothing here asks the code that lists calls."""

import json
import sqlite3
from typing import NamedTuple

from duelhall_server.games.registry import load_game
from duelhall_server.table.log import read_rows


class Facts(NamedTuple):
    tables: dict  # by code, oldest first
    seats: dict  # by player, and then by code: those that they hold
    challenges: dict  # the open ones, by code
    tournaments: dict  # by code, as stored
    banned: set
    counts: dict  # the rows in which finished games are counted, by the name of their SQL table
    results_wait: bool  # for their tournament to take them in

    def seats_of(self, player):
        return self.seats.get(player, {})

    def table_before(self, player):
        """That at which they sit and look."""
        seats = self.seats_of(player).items()
        return next((self.tables[code] for code, n in seats if not self.tables[code].seats[n].away), None)

    def calls_of(self, player):
        """By code, each with its deadline or None."""
        calls = {
            code: deadline(self.tables[code], seat)
            for code, seat in self.seats_of(player).items()
            if waits_for(self.tables[code], seat)
        }
        return calls | {
            code: row["due"]
            for code, row in self.challenges.items()
            if row["challenged"] == player and row["challenger"] not in self.banned
        }


class Reader:
    def __init__(self, path):
        self._db = sqlite3.connect(path, isolation_level=None)
        self._db.row_factory = sqlite3.Row
        self._heads, self._tables = {}, {}

    def close(self):
        self._db.close()

    def number_of(self, name):
        return self._rows("SELECT id FROM players WHERE name = ?", name)[0]["id"]

    def _rows(self, query, *values):
        return self._db.execute(query, values).fetchall()

    def read(self):
        rows = self._rows
        rows("BEGIN")
        for code, head in rows("SELECT code, max(position) FROM events GROUP BY code"):
            if self._heads.get(code) != head:
                log = rows("SELECT snapshot, body FROM events WHERE code = ? ORDER BY position", code)
                self._heads[code], self._tables[code] = head, read_rows(None, list(map(tuple, log)))
        counted = {
            "games": "code, number, winner",
            "opponents": "player, opponent, wins, draws, losses",
            "tallies": "player, wins, draws, losses",
            "ratings": "player, game, games",
        }
        tables = {code: self._tables[code] for (code,) in rows("SELECT code FROM tables ORDER BY rowid")}
        facts = Facts(
            tables,
            _seats_by_player(tables),
            {row["code"]: row for row in rows("SELECT * FROM challenges WHERE state = 'open'")},
            {code: json.loads(body) for code, body in rows("SELECT code, body FROM tournaments")},
            {number for (number,) in rows("SELECT id FROM players WHERE banned")},
            {name: rows(f"SELECT {columns} FROM {name}") for name, columns in counted.items()},
            bool(rows("SELECT 1 FROM tournament_results")),
        )
        rows("COMMIT")
        return facts


def _seats_by_player(tables):
    seats = {}
    for code, table in tables.items():
        for seat in table.seats:
            if seat.person and not seat.left:
                seats.setdefault(seat.person.id, {})[code] = held(table, seat.person.id)
    return seats


def people_at(table):
    return [seat.person and seat.person.id for seat in table.seats]


def held(table, player):
    for number, seat in enumerate(table.seats):
        if seat.person and seat.person.id == player and not seat.left:
            return table.holder if table.spec.one_screen else number
    return None


def is_duo(table):
    return len(set(people_at(table)) - {None}) == 2


def is_to_move(table, seat):
    if table.stage != "playing":
        return False
    return table.side_of(seat) in load_game(table.spec.game).to_move(table.round.position.state)


def seeks_at(table):
    return set(table.spec.seeks) if table.stage == "waiting" and not table.full else set()


def standing_seeks_at(table):
    return {(game, clock) for game, clock in seeks_at(table) if clock.endswith("d")}


def offers_at(table):
    """Each as what is offered, and by which seat."""
    current = table.round
    if table.stage == "over":
        return {("rematch", seat) for seat in (0, 1) if current.rematches[seat]}
    offers = (("draw", current.draw_offer), ("undo", current.undo_request))
    return {offer for offer in offers if offer[1] is not None and table.stage == "playing"}


def deadline(table, seat):
    """When that seat loses its game unless it acts."""
    current, moments = table.round, []
    if is_to_move(table, seat):
        flag = current.clocks and current.clocks.since + current.clocks.left[seat]
        moments = [flag, current.abort_at, table.forfeit_at]
    elif table.stage == "waiting" and table.seats[seat].called:
        moments = [table.forfeit_at]
    return min(filter(None, moments), default=None)


def waits_for(table, seat):
    other = table.seats[1 - seat]
    is_asked = is_duo(table) and not other.left and any(by != seat for _, by in offers_at(table))
    if table.stage == "over":
        return is_asked
    if table.seats[seat].called or is_asked or deadline(table, seat):
        return True
    if table.stage == "waiting":
        return table.full and not other.away
    return is_to_move(table, seat) and (is_duo(table) or table.spec.binding)
