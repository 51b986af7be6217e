"""Several players who do one thing at a time, at random. After each, every promise is checked."""

import contextlib
import time
from collections import Counter
from random import Random

from duelhall_shared.awaiting import AWAITING_PATH, TOKEN_HEADER
from tests.support.mixed import promises
from tests.support.mixed.deeds import NICKNAMES, Asked, Deeds
from tests.support.visitor import Visitor
from tests.support.waiting import PATIENCE


class Run:
    def __init__(self, server, reader, seed, size=5):
        self._server, self._reader, self._random = server, reader, Random(seed)
        self._tokens, self._online = {}, {}  # both by the player's number
        for name in (f"Player {letter}" for letter in "abcdefgh"[:size]):
            token = Visitor(server, name).token
            self._tokens[reader.number_of(name)] = token
        self._finished, self._story = {}, []
        self.reached = Counter()
        for number in self._tokens:
            self._connect(number)
        self._facts, hoarder = reader.read(), min(self._tokens)
        for deed in ("open_tournament", "enter_tournament", "fill_up"):  # chance would seldom get this far
            self._do(hoarder, getattr(self._deeds_of(hoarder), deed))

    def _deeds_of(self, number):
        return Deeds(self._online[number], list(self._tokens), self._facts, self._random)

    def step(self):
        random, number = self._random, self._random.choice(list(self._tokens))
        if number in self._facts.banned:
            deed = self._unban
        elif number not in self._online:
            deed = self._connect
        else:
            weights = {None: 94, self._disconnect: 3, self._ban: 1, self._rename: 1, self._restart: 1}
            deed = random.choices(list(weights), list(weights.values()))[0]
        self._do(number, deed or self._deeds_of(number).choose(), *[number] * bool(deed))

    def _connect(self, number):
        self._online[number] = Visitor(self._server, None, self._tokens[number])
        self._online[number].number, self._online[number].put_off = number, ()

    def _disconnect(self, number):
        self._online.pop(number).socket.close()
        self._eventually(lambda facts: [f"{number} is not away"] if facts.table_before(number) else [])

    def _restart(self, _):
        self._server.restart()
        for number in self._online:
            self._connect(number)

    def _admin(self, *words):
        result = self._server.admin(*words)
        assert result.returncode == 0, result.stderr

    def _ban(self, number):
        self._admin("ban", f"#{number}")
        assert self._online.pop(number).close_code() == 4003
        own = tuple(self._facts.seats_of(number))
        return Asked(gives_up=own, acts_at=own, ends_challenges_with=tuple(self._tokens))

    def _unban(self, number):
        self._admin("unban", f"#{number}")

    def _rename(self, number):
        self._admin("rename", f"#{number}", self._random.choice(NICKNAMES))

    def _do(self, actor, deed, *arguments):
        before, name = self._facts, deed.__name__.strip("_")
        table = before.table_before(actor)
        self._story.append(f"{actor}: {name}" + (f", at {table.code} ({table.stage})" if table else ""))
        asked = deed(*arguments) or Asked()
        witness = self._random.choice([*self._tokens, *[None] * 15])  # whose status is read
        after = self._facts = self._eventually(lambda facts: self._still_to_come(facts, witness))
        self._finished |= {
            (code, table.round.number): table for code, table in after.tables.items() if table.round.result
        }
        self._check(
            *promises.nothing_is_lost(before, after, self._tokens, actor, asked),
            *promises.nobody_is_pulled_away(before, after, self._online.keys() - {actor}),
            *promises.no_limit_is_passed(after, self._tokens),
            *promises.games_count_once(after, self._finished),
        )
        self.reached[name] += 1
        for number in self._tokens:
            self.reached.update(promises.hard_cases(before, after, number))

    def _still_to_come(self, facts, witness):
        """What the server does by itself must be done, and everyone must have been told."""
        if facts.results_wait or any(map(_has_a_round_to_open, facts.tournaments.values())):
            return ["a tournament does not go on"]
        if any(table.round.bot_due or table.stage == "sealing" for table in facts.tables.values()):
            return ["a bot does not move, or a game does not start"]
        problems = []
        for player in self._online.values():
            with contextlib.suppress(TimeoutError):
                while True:
                    player.receive(0)
            errors = (frame for frame in player.frames if frame["type"] == "error")
            self._check(*(str(error) for error in errors if error["code"] == "Internal"))
            player.frames.clear()
            problems += [*promises.calls_are_shown(facts, player), *_is_where_it_should_be(facts, player)]
        if witness and not problems and witness not in facts.banned:
            status = self._server.get(AWAITING_PATH, headers={TOKEN_HEADER: self._tokens[witness]}).json()
            problems += promises.status_is_whole(facts, witness, status)
        return problems

    def _eventually(self, problems_of):
        until = time.monotonic() + PATIENCE / 4
        while problems := problems_of(facts := self._reader.read()):
            if time.monotonic() > until:
                self._check(*problems)
            time.sleep(0.002)
        return facts

    def _check(self, *problems):
        if problems:
            tables = self._reader.read().tables.values()
            named = (_in_words(table) for table in tables if table.code in str(problems))
            story = [f"After {len(self._story)} steps:", *self._story[-12:]]
            raise AssertionError("\n".join([*problems, *named, *story]))


def _in_words(table):
    spec, states = table.spec, ("away", "called", "left")
    seats = [(seat.person and seat.person.id, *filter(seat.__getattribute__, states)) for seat in table.seats]
    return f"{table.code} is {table.stage}: {spec.kind} {spec.game} {spec.clock} {spec.seeks or ''} {seats}"


def _has_a_round_to_open(tournament):
    is_due = "next_at" in tournament or tournament.get("seated", 0) < len(tournament.get("rounds", ()))
    return tournament.get("stage") == "running" and is_due


def _is_where_it_should_be(facts, player):
    table, view = facts.table_before(player.number), player.view
    seen = (view.get("code"), view.get("seq"))
    if view.get("table") in facts.seats_of(player.number) and table is None:
        yield f"player {player.number} is on a page of {view['table']}, and counts as away"
    if table and table.stage == "playing" and seen != (table.code, table.seq):
        yield f"player {player.number} does not see their game at {table.code}"
    if table is None or table.stage == ("over" if table.spec.binding else "waiting"):
        for code, seat in facts.seats_of(player.number).items():
            if code in player.put_off and view["type"] == "page" and not view.get("home"):
                continue
            if facts.tables[code].seats[seat].called and facts.tables[code].stage != "over":
                yield f"player {player.number} is free at {view['address']}, and not taken to {code}"
