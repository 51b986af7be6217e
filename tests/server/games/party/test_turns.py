from collections import Counter

import msgspec
import pytest

from duelhall_server.games.party.game import GAME
from duelhall_server.kit.chance import KeyedChance
from duelhall_server.kit.game import Result
from duelhall_server.kit.record import Record, play_back
from duelhall_server.kit.sides import BySide
from duelhall_shared.errors import Code, Refusal
from tests.server.games.party.helper import NAMES, Rigged, act, position, random_game, rows, told, with_event


@pytest.mark.parametrize(
    ("rim", "after", "last"),
    [
        ("top left", "..../.XO./...X/....", "3,4"),
        ("top right", "..../XO../..X./....", "3,3"),
        ("bottom left", ".XO./...X/..../....", "2,4"),
        ("bottom right", "XO../..X./..../....", "2,3"),
    ],
)
def test_growing_adds_a_row_and_a_column(rim, after, last):
    step = with_event(position("XO./.../..."), "2,3", "grow", rim)
    assert rows(step.state) == after
    assert GAME.scene(step.state, "X", NAMES, False).board.last == (last,)
    assert (step.state.mover, step.state.turn) == ("O", 2)
    assert all(word in told(step) for word in ("Ada plays 2,3", "4×4", *rim.split()))


@pytest.mark.parametrize(
    ("rim", "after", "last", "losses"),
    [
        ("top left", "X../.../..O", (), "Ada loses 1 mark (1,1) and Bob loses 1 mark (1,4)"),
        ("top right", ".X./.../...", (), "Ada loses 1 mark (1,1) and Bob loses 2 marks (1,4; 4,4)"),
        ("bottom left", "..O/X../...", (), "Ada loses 1 mark (1,1) and Bob loses 1 mark (4,4)"),
        ("bottom right", "X../.X./...", ("1,1",), "crumble. Bob loses 2 marks"),
    ],
)
def test_shrinking_takes_a_row_and_a_column_with_their_marks(rim, after, last, losses):
    step = with_event(position("...O/.X../..../...O"), "1,1", "shrink", rim)
    assert rows(step.state) == after
    assert GAME.scene(step.state, "X", NAMES, False).board.last == last
    assert losses in told(step)


@pytest.mark.parametrize(
    ("before", "result"),
    [
        ("XXX./O.../.O../....", Result("X", "three in a row")),
        ("OOO./X.../.X../....", Result("O", "three in a row")),
        ("XXX./OOO./..../....", Result(None, "a line for each side")),
        ("XOX./XOO./OXX./....", Result(None, "a full board")),
        ("XX../OO../..../....", None),
    ],
)
def test_a_shrink_is_adjudicated(before, result):
    assert GAME.result(position(before)) is None
    assert GAME.result(with_event(position(before), "4,4", "shrink", "bottom right").state) == result


def test_the_line_is_as_long_as_the_board_is_wide():
    four = act(position("....X/...X./..X../...../....."), "4,2").state
    assert GAME.result(four) is None
    five = act(act(four, "1,1").state, "5,1").state
    assert GAME.result(five) == Result("X", "five in a row")
    assert set(GAME.scene(five, "O", NAMES, True).board.line) == {"1,5", "2,4", "3,3", "4,2", "5,1"}


def test_a_bomb_that_is_found_goes_to_the_opponent():
    step = with_event(position(bombs=(0, 7)), "1,1", "bomb")
    assert step.state.bombs == BySide(0, 8)
    assert "Bob gets it" in told(step)


def test_a_bomb_is_a_whole_turn_that_clears_a_row_and_a_column_and_sets_off_no_event():
    step = act(position("XOX./O.OX/.XO./XO..", bombs=(2, 1)), "bomb 2,2", event=0)
    assert rows(step.state) == "X.X./..../..O./X..."
    assert (step.state.bombs, step.state.mover, step.state.turn) == (BySide(1, 1), "O", 2)
    assert "row 2 and column 2. Ada loses 2 marks (2,4; 3,2) and Bob loses 4 marks" in told(step)


@pytest.mark.parametrize(
    ("state", "cell", "event"),
    [
        (position(turn=59), "1,1", True),
        (position(turn=60), "1,1", False),
        (position(event_rate=0.0), "1,1", False),
        (position("XX./OO./..."), "1,3", False),
        (position("XOX/XOO/OX."), "3,3", False),
    ],
)
def test_no_event_follows_the_last_mark_or_comes_from_turn_60_on(state, cell, event):
    assert bool(act(state, cell, event=0).tells) == event


@pytest.mark.parametrize(("size", "possible"), [(3, 3), (4, 4), (5, 3)])
def test_events_come_at_their_rate_and_evenly(size, possible):
    chance, start = KeyedChance(b"rates"), position("." * size * size)
    after = (GAME.apply(start, "X", "1,1", chance).state for _ in range(2000))
    counts = Counter((state.size, state.bombs.o, state.hands is not None) for state in after)
    assert counts.pop((size, 0, False)) / 2000 == pytest.approx(0.65, abs=0.035)
    assert [count / 2000 for count in counts.values()] == pytest.approx(
        [0.35 / possible] * possible, abs=0.025
    )


@pytest.mark.parametrize(
    ("bombs", "text", "reason"),
    [
        (0, "1,2", "1,2 is taken by O"),
        (0, "4,1", "off the board"),
        (0, "bomb 3,3", "You have no bomb"),
        (1, "bomb 1,1", "a bomb needs an empty cell"),
        (1, "bomb 0,1", "off the board"),
        (1, "bomb", "like bomb 2,3"),
        (0, "pick 1", "nothing to hold or pick"),
        (0, "2", "like 2,3"),
        (0, "middle", "like 2,3"),
    ],
)
def test_each_refusal_has_its_reason(bombs, text, reason):
    with pytest.raises(Refusal, match=reason) as refused:
        act(position("XO./.../...", bombs=(bombs, 1)), text)
    assert refused.value.code == Code.INVALID_MOVE


@pytest.mark.parametrize(
    ("action", "spellings"),
    [
        ("2,3", ["2 3", "(2;3)", "C2", " 2, 3 "]),
        ("bomb 2,3", ["BOMB 2 3", "bomb c2", "bombe (2;3)", "b 2,3", "bomb2,3", "b c2"]),
        ("2,2", ["b2"]),
        ("hold 2", ["Hold  2", "hold2", "h 2", "h2"]),
        ("pick 2", ["PICK 2", "p2", "straw 2"]),
        ("2", [" 2", "2.", "02"]),
    ],
)
def test_ordinary_spellings_are_understood(action, spellings):
    assert {GAME.parse(text) for text in spellings} == {action}


def test_a_pass_keeps_the_board_and_the_bombs():
    after = GAME.skip(position("X../.../...", bombs=(1, 2)), "X", Rigged(event=0)).state
    assert after == position("X../.../...", bombs=(1, 2), mover="O", turn=2)


@pytest.mark.parametrize(("event_rate", "games"), [(0.35, 250), (1, 50)])
def test_random_games_end_and_replay_from_their_records(event_rate, games):
    for seed in range(games):
        played = random_game(seed, event_rate=event_rate)
        assert len(played.record.actions) <= GAME.most_actions
        *_, end = play_back(GAME, msgspec.json.decode(msgspec.json.encode(played.record), type=Record))
        assert end.position == played.position
