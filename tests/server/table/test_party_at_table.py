from duelhall_server.table.view_parts import listed_moves
from tests.support.rig import Rig


def test_the_straw_stays_with_the_seat_that_drew_it():
    swaps = set()
    for seed in range(8):
        rig = Rig("party", seed=seed)
        picker = rig.mover()
        rig.act(picker, "pick 1")
        assert listed_moves(rig.table)[0].side == rig.table.side_of(picker)
        swaps.add(rig.table.round.x_seat != rig.table.round.lineup.x.seat)
    assert swaps == {True, False}


def test_only_a_tables_first_minigame_is_three_times_as_long():
    rig, limits = Rig("party", first="me", event_rate=1), []
    while len(limits) < 2:
        current = rig.table.round
        if rig.table.stage == "over":
            rig.type(0, "replay")
            rig.type(1, "replay")
        elif current.deadline:
            limits.append(round(current.deadline - current.cues_until))
            rig.act(0, "pick 1")
            rig.act(1, "pick 1")
        else:
            rig.act(rig.mover(), rig.view(rig.mover()).legal[0])
    assert limits == [24, 8]
