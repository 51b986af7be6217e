from random import Random

import pytest
from duel_battleship.bots import BRAIN
from duel_battleship.game import GAME, MOST_TRIES

from duelhall_kit import Budget, BySide, Refusal, check_game, play_actions, read_action

ROWS = ("a1 e1", "d2-a2", "a3c3", "a4 c4", "a5 b5")
COLUMNS = ("j1 j5", "i1 i4", "h1 h3", "g1 g3", "f1 f2")


def battle(*shots, blues=ROWS):
    fleets = [f"{side}:{one}" for side, ships in (("X", ROWS), ("O", blues)) for one in (*ships, "ready")]
    return play_actions(GAME, *fleets, *shots)


def shown(state, viewer):
    return GAME.scene(GAME.observe(state, viewer), viewer, BySide("Ada", "Bob"), False)


@pytest.mark.slow
def test_it_passes_the_checks_that_every_game_must():
    check_game(GAME, games=1)


def test_spectators_are_told_of_the_set_up_and_not_of_one_players_turn():
    assert shown(play_actions(GAME), None).status == "The fleets are being hidden."
    assert not shown(battle(), None).status


def test_both_set_up_at_once_and_the_battle_waits_for_both():
    assert GAME.to_move(play_actions(GAME, "O:a1 a5", "X:random", "O:random")) == ("X", "O")
    assert GAME.to_move(play_actions(GAME, "X:random", "X:ready")) == ("O",)


@pytest.mark.parametrize("seed", range(5))
def test_random_completes_a_fleet_without_overlaps(seed):
    fleet = play_actions(GAME, "X:a1 e1", "X:random", seed=seed).seas.x.fleet
    assert fleet[0] == (0, 1, 2, 3, 4) and [len(ship) for ship in fleet] == [5, 4, 3, 3, 2]
    assert len(set().union(*fleet)) == 17


@pytest.mark.parametrize("action", ["c1 c4", "a2 e2", "a2 d5", "ready"])
def test_a_ship_needs_free_squares_in_a_line(action):
    with pytest.raises(Refusal, match="Place your battleship first, on 4 free squares"):
        play_actions(GAME, "O:a1 e1", f"O:{action}")


def test_the_set_up_cannot_go_on_for_ever():
    assert GAME.legal(play_actions(GAME, *["X:random"] * MOST_TRIES), "X") == ("ready",)


@pytest.mark.parametrize(("shot", "told"), [("j9", "(miss)"), ("a1", "(hit)"), ("b5", "(destroyer sunk)")])
def test_a_shot_is_listed_with_what_it_did(shot, told):
    state = battle("a5", "j10")
    assert GAME.notate(state, read_action(GAME, state, "X", shot)).endswith(told)


def test_a_square_is_fired_at_once():
    with pytest.raises(Refusal, match="You have fired at a5 already"):
        battle("a5", "a5", "a5")


@pytest.mark.parametrize("viewer", ["X", None])
def test_nothing_tells_two_hidden_fleets_apart(viewer):
    one, two = (battle("a9", "a1", "j10", blues=fleet) for fleet in (ROWS, COLUMNS))
    assert GAME.observe(one, viewer) == GAME.observe(two, viewer) and shown(one, "O") != shown(two, "O")
    busy, idle = play_actions(GAME, "O:random", "O:clear", "O:a1 a5"), play_actions(GAME)
    assert GAME.observe(busy, viewer) == GAME.observe(idle, viewer)


def test_the_bot_follows_a_line_of_hits():
    state = battle("j2", "a9", "j3", "b9", blues=COLUMNS)
    shot = BRAIN.choose(GAME.observe(state, "X"), "X", "legend", Random(0), Budget())
    assert shown(state, "X").board.label(shot) in ("j1", "j4")


def test_whoever_sinks_the_last_ship_wins():
    hits = [f"{column}{row}" for row, length in enumerate((5, 4, 3, 3, 2), 1) for column in "abcde"[:length]]
    shots = [shot for hit in hits for shot in (hit, hit)]
    assert GAME.result(battle(*shots[:-2])) is None and GAME.result(battle(*shots[:-1])).winner == "X"
