"""A table with no socket, store or clock around it. Every change also goes through the log."""

import itertools
from functools import cache
from random import Random

from duelhall_server.games.registry import load_brain, load_game
from duelhall_server.kit.brain import Budget
from duelhall_server.table.inputs import BotMove, Play, Sit, Tick, Typed, World
from duelhall_server.table.log import read_rows, write_row
from duelhall_server.table.machine import decide
from duelhall_server.table.seating import open_table
from duelhall_server.table.state import Person
from duelhall_server.table.views import news_for, table_view
from duelhall_shared.errors import Refusal

ADA, BOB = Person(1, "Ada"), Person(2, "Bob")


@cache
def built_in_cards(game):
    return load_game(game).read_cards(None)


class Rig:
    def __init__(self, game="classic", bot=None, seed=0, people=(ADA, BOB), quick=False, **options):
        secrets = (f"{seed:032x}{count:032x}" for count in itertools.count())
        self.world = World(lambda: next(secrets), built_in_cards)
        self.now = 1000.0
        self.table = open_table(
            "TESTCODE", load_game(game), options, Sit(people[0]), self.now, self.world, bot=bot, quick=quick
        )
        self.rows = [write_row(None, self.table)]
        if not bot and len(people) == 2:
            self.feed(Sit(people[1]))

    def feed(self, happening):
        decision = decide(self.table, happening, self.now, self.world)
        if decision.table is not self.table:
            self.rows.append(write_row(self.table, decision.table))
            self.table = decision.table
        if decision.refusal:
            raise decision.refusal
        return decision

    def type(self, seat, *lines):
        return [self.feed(Typed(seat + 1, 0, None, line)) for line in lines][-1]

    def act(self, seat, action, seq=None):
        return self.feed(Play(seat + 1, 0, None, self.table.seq if seq is None else seq, action))

    def play(self, *actions):
        for action in actions:
            self.act(self.mover(), action)

    def mover(self):
        return self.table.seat_of(self.view(None).to_move[0])

    def move_bot(self, action=None):
        table, game = self.table, load_game(self.table.game)
        side = table.side_of(1)
        seen = game.observe(table.position.state, side)
        action = action or load_brain(game.name).choose(
            seen, side, table.bot, Random(table.seq), Budget(0.02, True)
        )
        self.feed(BotMove(table.seq, len(table.moves), action))

    def play_at_random(self, random):
        while self.table.stage == "playing":
            seat = self.table.seat_of(random.choice(self.view(None).to_move))
            action = random.choice(self.view(seat).legal)
            self.move_bot(action) if seat and self.table.bot else self.act(seat, action)

    def wait(self, seconds):
        self.now += seconds
        self.feed(Tick())

    def refusal(self, seat, line):
        before = self.table
        try:
            self.type(seat, line)
        except Refusal as refusal:
            assert self.table.position == before.position
            return f"{refusal.code}: {refusal.reason}"
        raise AssertionError(f"{line!r} was accepted")

    def view(self, seat):
        return table_view(self.table, seat)

    def told(self, seat):
        return [note.text for note in news_for(self.table, seat, 0, 0)[0]]

    def chat(self, seat):
        return [(said.by, said.text) for said in news_for(self.table, seat, 0, 0)[1]]

    def rebuilt(self):
        start = max(index for index, (whole, _) in enumerate(self.rows) if whole)
        return read_rows(None, self.rows[start:])
