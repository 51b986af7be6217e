"""What a player may do next, and what they ask for by it."""

from typing import NamedTuple

from tests.support.mixed.facts import (
    held,
    is_duo,
    is_to_move,
    offers_at,
    people_at,
    seeks_at,
    standing_seeks_at,
)

GAMES = ("classic", "classic", "classic", "gomoku", "triad")
CLOCKS = ("none", "none", "30+0", "3d")  # none runs out in a test
SEEK_CLOCKS = ("30+0", "20+5", "1d", "2d", "3d", "7d")
NICKNAMES = ("Ada", "Bob", "Ada L", "007", "Zoé")  # so that namesakes meet
PAGES = ("/", "/", "/lobby", "/tables", "/history", "/who", "/me", "/top", "/challenges", "/tournaments")


class Asked(NamedTuple):
    """All else must stay as it was."""

    gives_up: tuple = ()  # the codes of tables
    acts_at: tuple = ()  # likewise: it may end their games, and answer their offers
    ends_challenges_with: tuple = ()  # players


class Deeds:
    """Of one player, at one moment. A deed that is refused has asked for nothing."""

    def __init__(self, player, everyone, facts, random):
        self.player, self.facts, self.random = player, facts, random
        self.other = random.choice([other for other in everyone if other != player.number])
        self.hoards = player.number == min(everyone)  # tables, so as to meet their limit
        self.table = table = facts.table_before(player.number)
        self.seat = table and held(table, player.number)
        self.stage = table.stage if table else ""
        self.own = [facts.tables[code] for code in facts.seats_of(player.number)]
        self.here = (table.code,) if table else ()
        self.finished = self.here if self.stage == "over" else ()  # starting another game leaves it
        challenges = facts.challenges.values()
        self.received = [row for row in challenges if row["challenged"] == player.number]
        self.sent = [row for row in challenges if row["challenger"] == player.number]
        self.unfinished = [one for one in facts.tournaments.values() if one.get("stage") != "over"]
        self.organised = [one for one in self.unfinished if one["organiser"] == player.number]
        self.entered = [
            one for one in self.unfinished if {"player": player.number} in one.get("entrants", ())
        ]

    def choose(self):
        table, is_playing = self.table, self.stage == "playing"
        is_free, in_duo = not is_playing, is_playing and is_duo(table)
        offers = offers_at(table) if table else ()
        can_start = [one for one in self.organised if "stage" not in one and len(one.get("entrants", ())) > 1]
        weights = {
            self.move: 14 * (is_playing and is_to_move(table, self.seat)),
            self.offer: 7 * in_duo,
            self.answer: 5 * (is_playing and any(by != self.seat for _, by in offers)),
            self.resign: 4 * is_playing,
            self.abort: is_playing,
            self.quit: bool(table) / 2,
            self.ask_for_another: 5 * bool(self.finished),
            self.review: bool(self.finished),
            self.leave: bool(table) and is_free,
            self.browse: 2 + 3 * is_playing,
            self.read_agenda: 1,
            self.go_to_own_table: 3 * bool(self.own),
            self.next_game: 4 * bool(self.player.calls),
            self.play_a_bot: is_free,
            self.fill_up: (is_free and self.hoards and len(self.own) < 50) * (30 if self.entered else 1),
            self.learn: is_free / 2,
            self.share_a_screen: is_free / 2,
            self.close: is_free * (10 if len(self.own) == 50 and not self.entered else bool(self.own)),
            self.invite: is_free,
            self.join: 2 * is_free,
            self.watch: is_free,
            self.seek: 3 * is_free,
            self.take_a_seek: is_free,
            self.challenge: 2 + 8 * bool(self.finished),
            self.accept: 7 * bool(self.received),
            self.decline: bool(self.received),
            self.withdraw_challenge: bool(self.sent) / 2,
            self.open_tournament: is_free * (1 if self.unfinished else 4),
            self.enter_tournament: 5 * (len(self.unfinished) > len(self.entered)),
            self.start_tournament: 12 * bool(can_start),
            self.withdraw_from_tournament: bool(self.entered) / 2,
            self.end_tournament: bool(self.organised) / 4,
            self.rename: 1,
            self.block: 0.2,
            self.unblock: 0.5,
        }
        return self.random.choices(list(weights), list(weights.values()))[0]

    def _pick(self, choices):
        return self.random.choice(list(choices))

    def _if_taken(self, answer, **asked):
        return Asked() if answer["type"] == "error" else Asked(**asked)

    def _at_table(self, line):
        return self._if_taken(self.player.line(line), acts_at=self.here)

    def _start(self, **message):
        return self._if_taken(self.player.ask(**message), gives_up=self.finished)

    def move(self):
        legal = self.player.view.get("legal") or ["ready"]
        return self._if_taken(self.player.act(self._pick(legal)), acts_at=self.here)

    def offer(self):
        return self._at_table(self._pick(("/draw", "/undo")))

    def answer(self):
        return self._at_table(self._pick(("yes", "no")))

    def resign(self):
        return self._at_table("/resign")

    def abort(self):
        return self._at_table("/abort")

    def quit(self):
        asked = self._if_taken(self.player.line("/quit"), gives_up=self.here, acts_at=self.here)
        self._open("/")
        return asked

    def ask_for_another(self):
        return self._at_table(self._pick(("replay", "replay", "reset", "/agree")))

    def review(self):
        self.player.line("/review")

    def leave(self):
        return self._if_taken(self.player.line("/menu"), gives_up=self.here)

    def _open(self, address):
        self.player.put_off = {table.code for table in self.own}  # these do not take them from the page
        return self.player.open(address)

    def browse(self):
        self._open(self._pick((*PAGES, f"/player/{self.other}")))

    def read_agenda(self):
        self._open("/agenda")

    def go_to_own_table(self):
        tables = [table for table in self.own if not table.bot] + self.own[-2:]
        self._open(f"/t/{self._pick(tables).code}")

    def next_game(self):
        self.player.line("/next")

    def play_a_bot(self):
        return self._start(type="new", bot="amateur", options={"clock": self._pick(CLOCKS)})

    def fill_up(self):
        """With games against a bot, until one is refused."""
        self._open("/")
        for _ in range(60):
            if self.player.ask(type="new", bot="amateur", options={"first": "me"})["type"] == "error":
                break
            self._open("/")

    def learn(self):
        """A lesson takes the place of the last."""
        earlier = tuple(table.code for table in self.own if table.spec.exercise)
        answer = self.player.line("/lesson classic")
        return self._if_taken(answer, gives_up=self.finished + earlier, acts_at=earlier)

    def share_a_screen(self):
        if self._open("/together/classic").get("address") == "/together/classic":
            self.player.line("Eve")

    def close(self):
        codes = tuple(table.code for table in self.random.sample(self.own, min(3, len(self.own))))
        for code in codes:
            self.player.line(f"/close {code}")
        own = tuple(code for code in codes if not is_duo(self.facts.tables[code]))
        over = tuple(code for code in codes if self.facts.tables[code].stage == "over")
        return Asked(gives_up=own + over, acts_at=own)

    def invite(self):
        options = {"clock": self._pick(CLOCKS), "public": self.random.random() < 0.5}
        return self._start(type="new", game=self._pick(GAMES), options=options)

    def _strangers_table(self, is_wanted):
        others = (table for table in self.facts.tables.values() if held(table, self.player.number) is None)
        return self._pick([table.code for table in others if is_wanted(table)] or ["AAAAAAAA"])

    def join(self):
        code = self._strangers_table(lambda table: table.stage == "waiting" and not table.full)
        return self._start(type="join", code=code)

    def watch(self):
        self.player.ask(type="watch", code=self._strangers_table(lambda t: is_duo(t) and t.stage != "closed"))

    def _giving_way(self, seeks):
        """A seek that stands gives way only to itself, and any other to the next."""
        tables = (table for table in self.own if seeks_at(table) and standing_seeks_at(table) <= seeks)
        return (*self.finished, *(table.code for table in tables))

    def seek(self):
        game, clocks = self._pick(GAMES), self.random.sample(SEEK_CLOCKS, self._pick((1, 1, 2)))
        gives_up = self._giving_way({(game, clock) for clock in clocks})
        return self._if_taken(self.player.ask(type="seek", game=game, clocks=clocks), gives_up=gives_up)

    def take_a_seek(self):
        self._open("/seeks")
        if seeks := [button["id"] for button in self.player.buttons if button["label"].startswith("Play ")]:
            self.finished = ()  # they have stepped away from it
            return self._if_taken(self.player.press(self._pick(seeks)), gives_up=self._giving_way(set()))

    def challenge(self):
        terms = f"{self._pick(GAMES)} {self._pick(CLOCKS)} {self._pick(('rated', 'casual'))}"
        answer = self.player.line(f"/challenge #{self.other} {terms}")
        crossing = any(row["challenger"] == self.other for row in self.received)
        return self._if_taken(answer, ends_challenges_with=(self.other,) * crossing)

    def _end_challenge(self, command, rows, role):
        row = self._pick(rows)
        return self._if_taken(self.player.line(f"{command} {row['code']}"), ends_challenges_with=(row[role],))

    def accept(self):
        return self._end_challenge("/accept", self.received, "challenger")

    def decline(self):
        return self._end_challenge("/decline", self.received, "challenger")

    def withdraw_challenge(self):
        return self._end_challenge("/unchallenge", self.sent, "challenged")

    def open_tournament(self):
        options = {"clock": self._pick(CLOCKS), "bot": self._pick(("none", "amateur")), "no_show": 3600}
        system = self._pick(("swiss", *["round_robin"] * 4))  # a Swiss starts a worker process
        self.player.ask(type="tournament", system=system, rounds=2, options=options | {"pause": 0})

    def enter_tournament(self):
        self.player.line(
            f"/join {self._pick(one for one in self.unfinished if one not in self.entered)['code']}"
        )

    def _in_tournament(self, tournament, command):
        """Which may decide its games. Somebody who is called would be taken from its page."""
        if any(table.seats[held(table, self.player.number)].called for table in self.own):
            return None
        if self._open(f"/t/{tournament['code']}").get("tournament") != {"code": tournament["code"]}:
            return None
        tables = (table.code for table in self.facts.tables.values() if table.spec.ref == tournament["code"])
        return self._if_taken(self.player.line(command), acts_at=tuple(tables))

    def start_tournament(self):
        return self._in_tournament(self._pick(one for one in self.organised if "stage" not in one), "/start")

    def withdraw_from_tournament(self):
        return self._in_tournament(self._pick(self.entered), "/withdraw")

    def end_tournament(self):
        return self._in_tournament(self._pick(self.organised), "/end")

    def rename(self):
        self.player.line(f"/nick {self._pick(NICKNAMES)}")

    def block(self):
        """It ends the challenges and the offers of another game between the two."""
        over = tuple(
            table.code for table in self.own if table.stage == "over" and self.other in people_at(table)
        )
        answer = self.player.line(f"/block #{self.other}")
        return self._if_taken(answer, acts_at=over, ends_challenges_with=(self.other,))

    def unblock(self):
        self.player.line("/unblock")
