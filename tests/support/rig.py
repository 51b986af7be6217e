"""A table with no socket, store or clock around it. Every change also goes through the log."""

import itertools
from functools import cache
from random import Random

from duelhall_server.app import FEATURES
from duelhall_server.bots.characters import CHARACTERS
from duelhall_server.features.quick_match.terms import quick_match
from duelhall_server.games.registry import load_brain, load_game
from duelhall_server.hall.writes import write_for
from duelhall_server.kit.brain import Budget
from duelhall_server.kit.parts import read_cards
from duelhall_server.kit.variants import variants_of
from duelhall_server.table.commands import BotMove, FromSeat, Sit, Tick
from duelhall_server.table.decide import Decision, decide
from duelhall_server.table.draft import World
from duelhall_server.table.log import read_rows
from duelhall_server.table.seating import open_table
from duelhall_server.table.spec import make_spec
from duelhall_server.table.state import Person
from duelhall_server.ui.intents import Ask, Go, Run, Slash
from duelhall_server.ui.table_input import next_prompt, read_action, read_line
from duelhall_server.ui.table_view import TableViews, news_for
from duelhall_shared.errors import Refusal

ADA, BOB = Person(1, "Ada", node="here"), Person(2, "Bob", node="here")


@cache
def built_in_cards(game):
    return read_cards(load_game(game))


def view_of(table, seat):
    return TableViews(FEATURES, table).view(seat)


class Rig:
    def __init__(
        self, game="classic", bot=None, seed=0, people=(ADA, BOB), quick=False, bot_seat=1, **options
    ):
        secrets = (f"{seed:032x}{count:032x}" for count in itertools.count())
        self.world = World(lambda: next(secrets), built_in_cards, CHARACTERS)
        self.now = 1000.0
        rules, cards = load_game(game), built_in_cards(game)
        spec = quick_match(variants_of(rules)[0], cards, 20) if quick else make_spec(rules, options, cards)
        occupants = (people[0], bot) if bot_seat else (bot, people[1])
        self.table = open_table("TESTCODE", spec, occupants, self.now, self.world)
        self.writes = [write_for(None, Decision(self.table), 0)]
        self._prompts = [None, None]
        if not bot and len(people) == 2:
            self.feed(Sit(people[1]))

    def feed(self, command):
        decision = decide(self.table, command, self.now, self.world)
        if decision.table is not self.table:
            self.writes.append(write_for(self.table, decision, len(self.writes)))
            self.table = decision.table
        return decision

    def send(self, seat, command, seq=None, id=None):
        return self.feed(FromSeat(seat + 1, 0, command, id, seq))

    def prompt(self, seat):
        prompt = self._prompts[seat]
        return prompt if prompt and prompt.still_applies(self.table) else None

    def _carry_out(self, seat, intent, seq=None, id=None):
        """Gives the table's decision, or the intent itself where that needs a server."""
        if isinstance(intent, Slash):
            intent = FEATURES.commands.resolve(intent, self.table, seat)
        outcome = intent if isinstance(intent, Ask | Go | Run) else self.send(seat, intent, seq, id)
        self._prompts[seat] = next_prompt(self.table, self.prompt(seat), intent, id)
        return outcome

    def type(self, seat, *lines, id=None, chat=False):
        for line in lines:
            intent = read_line(FEATURES, self.table, seat, self.prompt(seat), line.strip(), None, chat)
            outcome = self._carry_out(seat, intent, id=id)
        return outcome

    def act(self, seat, action, seq=None):
        seq = self.table.seq if seq is None else seq
        return self._carry_out(seat, read_action(FEATURES, self.table, seat, action, seq), seq)

    def play(self, *actions):
        for action in actions:
            self.act(self.mover(), action)

    def mover(self):
        return self.table.seat_of(self.view(None).to_move[0])

    def move_bot(self, action=None):
        table, game = self.table, load_game(self.table.spec.game)
        side = table.side_of(table.bot_seat)
        seen = game.observe(table.round.position.state, side)
        action = action or load_brain(game.name).choose(
            seen, side, table.bot, Random(table.seq), Budget(0.02, True)
        )
        self.feed(BotMove(table.seq, len(table.round.moves), action))

    def move_at_random(self, random):
        seat = self.table.seat_of(random.choice(self.view(None).to_move))
        action = random.choice(self.view(seat).legal)
        self.move_bot(action) if self.table.seats[seat].bot else self.act(seat, action)

    def play_at_random(self, random):
        while self.table.stage == "playing":
            self.move_at_random(random)

    def wait(self, seconds):
        self.now += seconds
        self.feed(Tick())

    def refusal(self, seat, line):
        before = self.table
        try:
            self.type(seat, line)
        except Refusal as refusal:
            assert self.table is before
            return f"{refusal.code}: {refusal.reason}"
        raise AssertionError(f"{line!r} was accepted")

    def view(self, seat):
        prompt = None if seat is None else self.prompt(seat)
        return TableViews(FEATURES, self.table).view(seat, prompt and prompt.kind)

    def told(self, seat):
        return [note.text for note in news_for(self.table, seat, 0, 0)[0]]

    def chat(self, seat):
        return [(said.by, said.text) for said in news_for(self.table, seat, 0, 0)[1]]

    def rebuilt(self):
        return read_rows(None, [(write.snapshot, write.body) for write in self.writes])
