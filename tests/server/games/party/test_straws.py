import re

import pytest

from duelhall_server.games.party.game import GAME
from duelhall_server.kit.chance import KeyedChance
from duelhall_shared.errors import Refusal
from tests.server.games.party.helper import NAMES, Rigged, act, position, setup, told


def test_there_are_no_straws_when_the_start_is_settled():
    assert GAME.start(setup(), Rigged()).state == position(version=2)


@pytest.mark.parametrize(
    ("bots", "pickers"), [((None, "pro"), {"X"}), (("pro", None), {"O"}), ((None, None), {"X", "O"})]
)
def test_the_person_picks_against_a_bot_and_either_picks_in_a_duo(bots, pickers):
    starts = [GAME.start(setup(True, bots), KeyedChance(bytes([seed]))).state for seed in range(20)]
    assert {side for state in starts for side in GAME.to_move(state)} == pickers


def test_nothing_before_the_pick_tells_the_longer_straw():
    chances = Rigged(longer_straw=0), Rigged(longer_straw=1)
    first, second = (GAME.start(setup(True), chance) for chance in chances)
    assert first == second
    assert [label for label, _, _ in chances[0].drawn] == ["straw picker"]
    assert [GAME.apply(first.state, "O", "pick 1", chance).swap for chance in chances] == [True, False]


@pytest.mark.parametrize(("picker", "longer", "winner"), ["X1X", "X2O", "O1O", "O2X"])
def test_the_longer_straw_starts_as_x(picker, longer, winner):
    step = act(position(straws=True, mover=picker), "pick 1", longer_straw=int(longer) - 1)
    assert step.state == position()
    assert step.swap == (winner == "O")
    assert f"{NAMES[winner]} has the longer straw" in told(step)
    picked_cm, other_cm = map(int, re.findall(r"(\d+) cm", told(step)))
    assert (picked_cm > other_cm) == (winner == picker)


@pytest.mark.parametrize(
    ("text", "shade"), [("1", "pale"), ("2", "dark"), ("Dark", "dark"), ("light", "pale")]
)
def test_a_straw_is_picked_by_its_number_or_its_shade(text, shade):
    assert f"Ada picks the {shade} straw" in told(act(position(straws=True), text))


@pytest.mark.parametrize("text", ["3", "hold 1", "2,2", "bomb 1,1"])
def test_nothing_else_is_played_at_the_straws(text):
    with pytest.raises(Refusal, match="type 1 for the pale one"):
        act(position(straws=True), text)


def test_the_straws_cannot_be_passed():
    with pytest.raises(Refusal, match="no passing"):
        GAME.skip(position(straws=True), "X", Rigged())
