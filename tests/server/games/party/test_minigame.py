"""The minigame's window, played with the hands of version 1, in which an object is what its shape says."""

from itertools import product

import pytest

from duelhall_server.games.party import minigame
from duelhall_server.games.party.actions import parse_action
from duelhall_server.games.party.game import GAME
from duelhall_server.games.party.state import MOST_HOLDS, SHAPES, Thing
from duelhall_server.kit.chance import KeyedChance
from duelhall_server.kit.sides import BySide
from duelhall_shared.errors import Refusal
from tests.server.games.party.helper import (
    NAMES,
    ROCK,
    SCISSORS,
    SHEET,
    Rigged,
    act,
    in_minigame,
    position,
    told,
    with_event,
)


def after(state, *entries):
    for entry in entries:
        state = act(state, entry[2:], entry[0]).state
    return state


def test_each_hand_has_one_of_each_shape_in_any_order_and_any_material():
    chance = KeyedChance(b"hands")
    hands = [minigame.begin(position(), chance).state.hands.o.things for _ in range(100)]
    assert all(sorted(thing.shape for thing in hand) == sorted(SHAPES) for hand in hands)
    assert len({tuple(thing.shape for thing in hand) for hand in hands}) == 6
    assert len({thing for hand in hands for thing in hand}) == 9


def test_both_sides_choose_in_one_decision_and_then_the_next_side_moves():
    opened = with_event(position(), "1,1", "minigame")
    assert (GAME.to_move(opened.state), opened.same_decision) == (("X", "O"), False)
    held = act(opened.state, "hold 1", "O")
    first = act(held.state, "pick 1", "X")
    second = act(first.state, "pick 1", "O")
    steps = held, first, second
    assert [step.same_decision for step in steps] == [True, True, False]
    assert [GAME.to_move(step.state) for step in steps] == [("X", "O"), ("O",), ("O",)]
    assert [GAME.time_limit(step.state) for step in (opened, *steps)] == [8, 8, 8, None]


@pytest.mark.parametrize(("x", "o"), list(product((1, 2, 3), repeat=2)))
def test_the_shape_wins_the_bomb_whatever_the_material(x, o):
    plain = Thing("rock", "stone"), Thing("paper", "paper"), Thing("scissors", "steel")
    wins = {(1, 3), (2, 1), (3, 2)}
    bombs = BySide(int((x, o) in wins), int((o, x) in wins))
    assert after(in_minigame(o=plain), f"X pick {x}", f"O pick {o}").bombs == bombs
    assert after(in_minigame(o=plain), f"O pick {o}", f"X pick {x}").bombs == bombs


def test_when_time_is_up_a_pick_comes_before_a_hold_and_a_hold_before_chance():
    state = after(in_minigame(), "X hold 1", "X pick 3", "O hold 1", "O hold 2")
    step = GAME.time_up(state, Rigged())
    assert (step.state.bombs, step.state.hands) == (BySide(1, 0), None)
    assert told(step) == (
        "Time is up. Ada plays stone carved into scissors. Bob plays steel rolled into a sheet. "
        "Scissors cut paper: Ada wins a bomb!"
    )


@pytest.mark.parametrize(("drawn", "bombs"), [(0, (0, 0)), (1, (0, 1)), (2, (1, 0))])
def test_an_empty_hand_plays_at_random(drawn, bombs):
    step = GAME.time_up(after(in_minigame(), "X hold 1"), Rigged(unchosen_object=drawn))
    assert step.state.bombs == BySide(*bombs)
    assert told(step).count("at random") == 1


def test_a_tables_first_minigame_leaves_time_to_read():
    limits = [GAME.first_time_limit(in_minigame(), against_bot) for against_bot in (True, False)]
    assert (limits, GAME.time_limit(in_minigame())) == ([None, 24], 8)


def test_zero_seconds_is_no_limit():
    assert GAME.time_limit(in_minigame(pick_seconds=0)) is None


def test_a_bare_number_or_a_click_holds_and_then_picks():
    state = after(in_minigame(), "X 1", "X 2")
    assert state == after(in_minigame(), "X hold 1", "X hold 2")
    items = GAME.scene(state, "X", NAMES, False).window.items
    assert [item.action for item in items] == ["hold 1", "pick 2", "hold 3", ""]
    assert after(state, "X 2") == after(state, "X pick 2")


def test_holds_run_out():
    state = after(in_minigame(), *["X hold 1"] * MOST_HOLDS)
    assert GAME.legal(state, "X") == ("pick 1", "pick 2", "pick 3")
    assert after(state, "X 3").hands.x.pick == SCISSORS
    with pytest.raises(Refusal, match="all 20 holds"):
        act(state, "hold 2", "X")


@pytest.mark.parametrize(
    ("text", "reason"),
    [("pick 4", "no object 4"), ("0", "no object 0"), ("2,2", "comes first"), ("bomb 2,2", "comes first")],
)
def test_refusals_in_the_window(text, reason):
    with pytest.raises(Refusal, match=reason):
        act(in_minigame(), text, "X")


def test_the_window_cannot_be_passed():
    with pytest.raises(Refusal, match="no passing"):
        GAME.skip(in_minigame(), "X", Rigged())


def test_a_held_object_is_shown_to_the_other_side_and_to_spectators():
    state = after(in_minigame(), "X hold 3")
    for viewer in ("O", None):
        assert "Ada holds stone carved into scissors." in GAME.scene(state, viewer, NAMES, False).window.lines
    assert GAME.observe(state, "O").hands.x.held == SCISSORS


@pytest.mark.parametrize("holding", [False, True])
def test_neither_a_final_pick_nor_a_hand_reaches_anyone_else(holding):
    def public(things, number):
        steps = [act(in_minigame(x=things), f"hold {things.index(ROCK) + 1}", "X")] if holding else []
        steps.append(act(steps[0].state if holding else in_minigame(x=things), f"pick {number}", "X"))
        return tuple(
            (
                step.tells,
                GAME.scene(step.state, "O", NAMES, False),
                GAME.scene(step.state, None, NAMES, False),
                GAME.observe(step.state, "O"),
                GAME.legal(step.state, "O"),
            )
            for step in steps
        )

    hands = (ROCK, SHEET, SCISSORS), (Thing("scissors", "steel"), ROCK, Thing("paper", "stone"))
    assert len({public(things, number) for things in hands for number in (1, 2, 3)}) == 1


def test_the_opening_of_the_window_tells_nothing_of_the_hands():
    first, second = (minigame.begin(position(), KeyedChance(key)) for key in (b"a", b"b"))
    assert first.state != second.state
    assert first.tells == second.tells
    assert GAME.scene(first.state, None, NAMES, False) == GAME.scene(second.state, None, NAMES, False)


def test_a_bot_fidgets_until_the_person_picks_and_then_answers_at_once():
    def pause(state, luck):
        return GAME.bot_pause(GAME.observe(state, "O"), "O", luck)

    holding, tired = after(in_minigame(), "O hold 1"), after(in_minigame(), *["O hold 1"] * MOST_HOLDS)
    assert 0 < pause(in_minigame(), 0.99) < pause(holding, 0) < pause(holding, 0.99) < 8
    assert pause(tired, 0.5) is None
    assert pause(after(holding, "X pick 1"), 0.5) == pause(after(tired, "X pick 1"), 0.5) == 0


def test_a_buttons_label_can_be_typed():
    assert parse_action("Play 2") == "pick 2"
