"""What must hold of any registered game."""

from random import Random

import msgspec
import pytest

from duelhall_server.games.registry import GAME_NAMES, load_game
from duelhall_server.kit.record import Record, play_back
from duelhall_server.table.commands import FromSeat
from duelhall_server.table.decide import decide
from duelhall_server.table.records import table_record, with_cards
from duelhall_server.ui.table_input import read_action
from duelhall_shared.errors import Code, Refusal
from tests.support.rig import Rig, view_of

NONSENSE = (
    "",
    "0,0",
    "20,20",
    "49,3",
    "pass",
    "resign",
    "hack",
    "/jegagnesijeveux",
    "time-up",
    "9@1,1",
    "é\x1b",
)


def attempt(rig, seat, action):
    return decide(
        rig.table,
        FromSeat(seat + 1, 0, read_action(rig.table, seat, action, rig.table.seq), None, rig.table.seq),
        rig.now,
        rig.world,
    ).table


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", GAME_NAMES)
def test_random_play(name, seed):
    rig, game, random = Rig(name, seed=seed), load_game(name), Random(seed)
    once_legal = set(NONSENSE)
    while rig.table.stage == "playing":
        assert len(rig.table.round.moves) < game.most_actions
        views = [rig.view(seat) for seat in (0, 1, None)]
        rebuilt = rig.rebuilt()
        assert rebuilt == rig.table
        assert [view_of(rebuilt, seat) for seat in (0, 1, None)] == views
        assert views[2].legal == ()
        for seat, view in enumerate(views[:2]):
            assert bool(view.legal) == (view.you in view.to_move) == view.awaiting
            for action in view.legal if len(rig.table.round.moves) % 8 == 0 else view.legal[:9]:
                assert game.parse(action) == action
                attempt(rig, seat, action)
            others = sorted(
                once_legal - set(view.legal) - {m.action for m in rig.table.round.moves if m.seq == view.seq}
            )
            for action in random.sample(others, min(8, len(others))):
                with pytest.raises(Refusal) as refused:
                    attempt(rig, seat, action)
                assert refused.value.code == Code.INVALID_MOVE
            once_legal.update(view.legal)
        assert rebuilt == rig.table, "trying actions changed the table"
        seat = rig.table.seat_of(random.choice(views[2].to_move))
        rig.act(seat, random.choice(views[seat].legal))

    record = msgspec.json.decode(
        msgspec.json.encode(with_cards(table_record(rig.rebuilt()), rig.table.spec.cards)), type=Record
    )
    assert list(play_back(game, record))[-1].position == rig.table.round.position


@pytest.mark.parametrize("name", GAME_NAMES)
def test_its_texts_fit_a_small_terminal(name):
    game = load_game(name)
    assert len(game.blurb) <= 58
    assert len(game.rules) <= 16
    assert max(map(len, game.rules)) <= 76
