"""Databases of servers that have been in use for two years: python -m benchmarks.speed.aged [AGE …]

The rows are written for one fixed schema, and the real migrations then fill in whatever came later.
The records are of real games, a few dozen that repeat. Each database is made once, and kept in build/.
"""

import json
import sqlite3
import sys
import time
from contextlib import closing
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple
from zlib import crc32

from duelhall_server.games.registry import GAME_NAMES, all_variants
from duelhall_server.kit.levels import LEVELS
from duelhall_server.store.devices import hashed
from duelhall_server.store.migrate import upgrade
from duelhall_server.store.schema import REVISIONS
from duelhall_server.store.sqlite import Sqlite
from duelhall_server.table.log import snapshot_row
from duelhall_server.table.namesakes import skeleton
from duelhall_shared.invitations import CODE_ALPHABET, CODE_LENGTH
from duelhall_shared.replies import TOKEN_PREFIX
from tests.support.rig import Rig, built_in_cards
from tests.support.server import ROOT


class Age(NamedTuple):
    players: int
    games: int


AGES = {
    "new": Age(40, 80),
    "young": Age(2_000, 20_000),
    "old": Age(20_000, 200_000),
    "ancient": Age(100_000, 1_000_000),
}
# Both have an account, and are rated in every game. The veteran is a host, and plays at one table in 40.
VETERAN, REGULAR = 1, 2
REGULARS_TABLES = 12  # at any age
SCHEMA = "0008"
DAY = 86_400
SPAN = 730 * DAY
_SYLLABLES = [first + second for first in "bdfgklmnprstvz" for second in "aeiou"]
_SHARES = {"classic": 80, "gomoku": 14, "party": 2, "tactics": 1, "triad": 3}


def token_of(player):
    return f"{TOKEN_PREFIX}{player:032}"


def aged_database(age):
    """Copy it before a server opens it."""
    folder, version = ROOT / "build/aged", f"{REVISIONS[-1]}-{crc32(Path(__file__).read_bytes()):x}"
    if not (path := folder / f"{age}-{version}.db").exists():
        folder.mkdir(parents=True, exist_ok=True)
        for outdated in folder.glob(f"{age}-*"):
            outdated.unlink()
        make_database(path.with_suffix(".unfinished"), AGES[age]).replace(path)
    return path


def make_database(path, age):
    path.touch()
    with Sqlite(path).long_transaction(writes=True) as connection:
        upgrade(connection, SCHEMA)
    with closing(sqlite3.connect(path)) as database:
        database.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; PRAGMA cache_size=-800000")
        with database:
            _Past(database, age).write()
        database.execute("PRAGMA user_version=1")  # or the server would rebuild it, in better order than age
    with Sqlite(path).long_transaction(writes=True) as connection:
        upgrade(connection)
    return path


@cache
def _played(game, seed):
    """A finished game, and its table as a log's row."""
    rig = Rig(game, seed=seed, **{"size": 9} if game == "gomoku" else {})
    rig.play_at_random(Random(seed))
    return next(write.finished for write in rig.writes if write.finished), snapshot_row(rig.table)


@cache
def _unfinished():
    return snapshot_row(Rig(bot=LEVELS[0]).table)


class _Past:
    def __init__(self, database, age):
        self._database, self._age, self._random, self._now = database, age, Random(0), time.time()
        self._everyone = range(1, age.players + 1)
        self._others = self._everyone[REGULAR:]
        self._names = {player: self._name() for player in self._others}
        self._names |= {VETERAN: "Veteran", REGULAR: "Regular"}

    def write(self):
        self._players()
        self._games()
        self._unfinished_games()
        self._ratings()
        self._practice()
        self._tournaments()
        self._moderation()

    def _add(self, table, **row):
        marks = ",".join("?" * len(row))
        self._database.execute(
            f"INSERT OR IGNORE INTO {table} ({','.join(row)}) VALUES ({marks})", tuple(row.values())
        )

    def _some(self, share):
        return self._random.sample(self._others, round(len(self._others) * share))

    def _time(self):
        return self._now - DAY - SPAN * self._random.random()

    def _name(self):
        """One in twenty is called the same."""
        if self._random.random() < 0.05:
            return "Alex"
        return "".join(self._random.choices(_SYLLABLES, k=3)).title()

    def _code(self):
        return "".join(self._random.choices(CODE_ALPHABET, k=CODE_LENGTH))

    def _players(self):
        owned, random = {skeleton("Alex")}, self._random.random
        for player in self._everyone:
            name, is_other, seen_at = self._names[player], player in self._others, self._time()
            is_member = (key := skeleton(name)) not in owned and (not is_other or random() < 0.3)
            hidden, program, banned = (is_other and random() < share for share in (0.02, 0.01, 0.005))
            row = {"id": player, "name": name, "name_key": key, "owns_name": is_member, "seen_at": seen_at}
            row |= {"address": "192.0.2.1" * (seen_at > self._now - 60 * DAY), "touched_at": seen_at}
            row |= {"epoch": 9, "last_id": 0, "place": "", "decks": "{}", "dismissal": ""}
            self._add("players", **row, hidden=hidden, program=program, banned=banned)
            device = hashed(token_of(player))
            self._add("devices", token_hash=device, player=player, label="Firefox", used_at=seen_at)
            if is_member:
                owned.add(key)
                self._add("accounts", player=player, is_generated=False, shares_computers=False)
            if is_member and player % 3 == 0:
                self._add("pupils", player=player, listed_as=name)
            if player % 10 == 0:  # its endpoint is no URL, so that nothing can be posted
                blank = {"p256dh": "", "auth": "", "site": "", "nudges": 0, "not_before": 0, "failures": 0}
                self._add(
                    "push_subscriptions",
                    device=device,
                    endpoint=f"nowhere {player}",
                    touched_at=seen_at,
                    **blank,
                )

    def _table(self, game, seated, at, status="left", **more):
        code, names = self._code(), [self._names.get(player, "Pro") for player in seated]
        self._add("tables", code=code, game=game, node="", names=" v ".join(names), opened_at=at, **more)
        for seat, player in enumerate(seated):
            if player:
                self._add("seats", code=code, seat=seat, player=player, status=status)
        return code, names

    def _log(self, code, at, row):
        self._add("events", code=code, position=0, snapshot=True, at=at, body=row.replace("TESTCODE", code))

    def _games(self):
        """Two at each table. Seven tables in ten have two people, and three in ten are public."""
        random, count, scores = self._random, self._age.games // 2, {}
        regulars = {count * turn // REGULARS_TABLES + 1 for turn in range(REGULARS_TABLES)}
        for index, game in enumerate(random.choices(list(_SHARES), list(_SHARES.values()), k=count)):
            at, (first, second) = self._now - DAY - SPAN * (1 - index / count), random.sample(self._others, 2)
            first = REGULAR if index in regulars else VETERAN if index % 40 == 39 else first
            seated = random.sample((first, second), 2) if random.random() < 0.7 else [first, None]
            since = at if index > count * 0.95 else None
            closed = {"stage": "closed", "closed_at": at + 180, "log_since": since}
            code, names = self._table(game, seated, at, public=random.random() < 0.3, **closed)
            for number in (1, 2):
                played, log = _played(game, random.randrange(12 if game == "classic" else 1))
                row = {"code": code, "number": number, "position": 9 * number, "ended_at": at + 60 * number}
                row |= {"game": game, "name0": names[0], "name1": names[1], "winner": played.winner}
                row |= {"reason": played.reason, "record": played.record, "card_list": played.card_list}
                link = f"{int(at):x}{random.getrandbits(64):016x}"
                self._add("games", **row, exercise=False, marks="", link=link)
                for seat in (0, 1) if seated[1] else ():
                    score = scores.setdefault((seated[seat], seated[1 - seat]), {"wins": 0, "draws": 0})
                    outcome = {seat: "wins", None: "draws"}.get(played.winner, "losses")
                    score[outcome] = score.get(outcome, 0) + 1
                    score |= {"played_at": at, "game": game, "terms": played.meeting.terms}
            if since:
                self._log(code, at, log)
        for (player, opponent), score in scores.items():
            self._add("opponents", player=player, opponent=opponent, **{"losses": 0} | score)
            if player < opponent and opponent % 3 == 0:
                week = {"counted": 2, "since": score["played_at"]}
                self._add("rated_pairs", low=player, high=opponent, game=score["game"], **week)
        self._add("card_lists", hash=_played("triad", 0)[0].card_list, cards=built_in_cards("triad"))

    def _unfinished_games(self):
        """Against bots, which wait for ever."""
        for player in self._some(0.5):
            at = self._time()
            code, _ = self._table("classic", (player, None), at, "solo", stage="idle", public=False)
            self._log(code, at, _unfinished())

    def _ratings(self):
        for variant in all_variants():
            for player in (VETERAN, REGULAR, *self._some(1 if variant.name == "classic" else 0.2)):
                is_other = player in self._others
                mu, games = (self._random.gauss(25, 4), self._random.randint(1, 40)) if is_other else (22, 30)
                row = {"mu": mu, "sigma": max(3, 8.3 - games / 4), "points": round(40 * mu), "games": games}
                self._add("ratings", player=player, game=variant.name, opponents=(games + 1) // 2, **row)

    def _practice(self):
        choice = self._random.choice
        for player in self._everyone:
            for level in LEVELS[:2]:
                key = {"player": player, "game": choice(GAME_NAMES)}
                self._add("tallies", **key, level=level, wins=2, draws=1, losses=1)
                tried = {"seen": True, "solved": True, "first_try": True, "at": self._time()}
                self._add("exercises", **key, name=f"withdrawn {level}", grade=1, **tried)

    def _tournaments(self):
        """All are over. The veteran was in every fourth."""
        for index in range(self._age.games // 400):
            code, at = self._code(), self._time()
            entered = [VETERAN] * (index % 4 == 0) + self._random.sample(self._others, 12)
            terms = {"game": "classic", "options": {}, "clock": "5+3", "system": "swiss", "rounds": 3}
            terms |= {"no_show": 180, "pause": 5, "bot": None, "public": True}
            whole = {"code": code, "organiser": entered[-1], "stage": "over"}
            body = whole | {"terms": terms, "entrants": [{"player": player} for player in entered]}
            row = {
                "game": "classic",
                "system": "swiss",
                "public": True,
                "entered": len(entered),
                "revision": 9,
            }
            self._add("tournaments", **whole, **row, body=json.dumps(body), changed_at=at, opened_at=at)
            for player in entered:
                self._add("entrants", code=code, player=player, active=True)

    def _moderation(self):
        self._add("hosts", player=VETERAN)
        for player in self._some(0.05):
            other, at = self._random.choice(self._others), self._time()
            self._add("blocks", player=player, blocked=other)
            report = {"reporter": player, "reported": other, "reason": "Rude", "chat": "Alex: hurry up\n" * 9}
            self._add("reports", code=self._code(), said=9, at=at, **report)
            self._add("host_log", at=at, host=VETERAN, action="renamed", about=other, detail="")


if __name__ == "__main__":
    for name in sys.argv[1:] or AGES:
        print(aged_database(name), flush=True)
