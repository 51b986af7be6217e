"""Any sequence of inputs keeps the table's promises."""

from functools import partial

import msgspec
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from duelhall_server.app import FEATURES
from duelhall_server.games.registry import GAME_NAMES
from duelhall_server.kit.record import Record
from duelhall_server.kit.rulings import Ending
from duelhall_server.table.commands import Arrive, BotAnswersDraw, Depart
from duelhall_server.table.records import with_cards
from duelhall_server.table.timeouts import next_timeout
from duelhall_server.table.view_parts import listed_moves, seat_views
from duelhall_server.tools.verify import verify
from duelhall_server.ui.table_view import TableViews
from duelhall_shared.errors import Refusal
from tests.support.rig import ADA, BOB, Rig

SEATS = st.integers(0, 1)
LINES = st.sampled_from(
    "1 2 3 4 5 y b yes no 99;99 49;3 2,2 /draw /pass /resign /msg /mute /fairplay /claim /inverser "  # noqa: SIM905
    "rickrollhim replay reset game /abort /unmute".split()
) | st.text(max_size=6)


class TableMachine(RuleBasedStateMachine):
    @initialize(
        game=st.sampled_from(GAME_NAMES),
        bot=st.sampled_from([None, None, "beginner", "hacker"]),
        clock=st.sampled_from(["none", "2+1"]),
        seed=st.integers(0, 50),
    )
    def sit_down(self, game, bot, clock, seed):
        self.rig = Rig(game, bot, seed, clock=clock, hack=True)
        self.before, self.last_id = self.rig.table, 0
        self.views = None

    def attempt(self, action, *args):
        frozen = msgspec.json.encode(table := self.rig.table)
        try:
            action(*args)
        except Refusal:
            assert self.rig.table.round.moves == table.round.moves
            return False
        finally:
            assert msgspec.json.encode(table) == frozen, "a table was changed in place"
        return True

    @rule(seat=SEATS, text=LINES)
    def type_a_line_twice(self, seat, text):
        self.last_id += 1
        before = self.rig.table
        if before.seats[seat].bot:
            return
        typed = partial(self.rig.type, seat, text, id=self.last_id)
        if self.attempt(typed) and (table := self.rig.table) is not before:
            self.attempt(typed)
            assert self.rig.table is table

    @rule(seat=SEATS, pick=st.integers(0, 300))
    def act_twice(self, seat, pick):
        rig = self.rig
        legal = [action for action in rig.view(seat).legal if action not in ("quit", "menu")]
        if legal and seat and rig.table.bot and rig.table.stage == "playing":
            rig.move_bot(legal[pick % len(legal)])
        elif legal and not rig.table.seats[seat].bot:
            seq = rig.table.seq
            rig.act(seat, legal[pick % len(legal)])
            table = rig.table
            rig.act(seat, legal[pick % len(legal)], seq)
            assert rig.table is table

    @precondition(lambda self: self.rig.table.bot)
    @rule(accepts=st.booleans())
    def the_bot_answers_an_offer(self, accepts):
        self.rig.feed(BotAnswersDraw(self.rig.table.seq, accepts))

    @rule(person=st.sampled_from([ADA, BOB]), comes=st.booleans())
    def come_or_go(self, person, comes):
        self.attempt(self.rig.feed, Arrive(person) if comes else Depart(person.id, 0))

    @rule(seconds=st.sampled_from([1, 30, 130]))
    def time_passes(self, seconds):
        self.rig.wait(seconds)
        assert self.rig.table.stage == "closed" or next_timeout(self.rig.table) > self.rig.now

    @invariant()
    def what_views_keep_from_move_to_move_is_up_to_date(self):
        table = self.rig.table
        self.views = views = TableViews(FEATURES, table, self.views)
        for seat in (0, 1, None):
            view = views.with_extras(views.view(seat), seat)
            assert (view.controls, view.moves) == (
                FEATURES.commands.controls_at(table, seat),
                listed_moves(table),
            )
        assert views.view(None).seats == seat_views(table)

    @invariant()
    def promises_hold(self):
        before, table = self.before, self.rig.table
        assert self.rig.rebuilt() == table
        assert table.seq >= before.seq and table.talk.count >= before.talk.count
        assert sum(table.score.wins) + table.score.draws <= table.round.number
        if table.round.number == before.round.number:
            assert table.round.moves[: len(before.round.moves)] == before.round.moves
        if table.stage == "playing":
            assert (
                table.round.bot_due
                or table.round.deadline
                or any(self.rig.view(s).awaiting for s in range(2 - bool(table.bot)))
            )
        if table.stage == "over" and before.stage == "playing":
            finished = self.rig.writes[-1].finished
            assert (finished is None) == (table.round.result.ending is Ending.ABORTED)
            if finished:
                assert finished.number == table.round.number
                verify(with_cards(msgspec.json.decode(finished.record, type=Record), table.spec.cards))
        self.before = table


TestTableMachine = TableMachine.TestCase
TestTableMachine.settings = settings(
    max_examples=60,
    stateful_step_count=50,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=list(HealthCheck),
)
