from itertools import islice

import pytest

from duelhall_server.games.tactics.drawings import DRAWINGS
from duelhall_server.games.tactics.game import GAME
from duelhall_shared.scene import Mark, Meter
from tests.server.games.tactics.positions import NAMES, after, kit, position, random_states, step


def test_the_panels_show_hand_costs_energy_and_cooldown():
    state = position("5,5", mine=kit(energy=2, cooldown=1), theirs=kit("wall push", energy=4, cooldown=2))
    mine, theirs = GAME.scene(state, "X", NAMES, False).panels
    assert [(item.label, item.prefix, item.why) for item in mine.items] == [
        ("Wall, cost 1", "wall ", ""),
        ("Push, cost 3", "", "Push costs 3 energy and you have 2"),
        ("Remove, cost 3", "", "Remove costs 3 energy and you have 2"),
        ("Shield, free", "", "Shield is cooling down: 1 turn left"),
        ("End turn", "", "Play at least one action before you end the turn, or /pass"),
    ]
    assert (mine.meters, theirs.meters) == ((Meter("Energy", 2, 6),), (Meter("Energy", 4, 6),))
    assert (theirs.lines, theirs.items) == (("2 cards, Shield in 2",), ())


def test_a_card_without_a_target_says_so():
    assert GAME.scene(position(), "X", NAMES, False).panels[0].items[2].why == (
        "Remove has no legal target on the board"
    )


def test_walls_and_shields_show_their_turns():
    board = GAME.scene(after(position("5,5"), "wall 1,1", "shield 5,5"), None, NAMES, False).board
    assert board.rows[0] == "#........"
    assert board.last == ("1,1", "5,5")
    assert board.marks == (
        Mark("1,1", badge="6", words="walled off for 6 turns", drawing=DRAWINGS["wall"]),
        Mark("5,5", guarded=True, badge="4", words="shielded for 4 turns"),
    )


@pytest.mark.parametrize("actions", [1, 2, 3])
def test_scenes_fit_the_screen_and_offer_just_what_is_legal(actions):
    for state in islice(random_states(5, actions), 0, None, 2):
        scene, legal = GAME.scene(state, state.mover, NAMES, False), GAME.legal(state, state.mover)
        assert 0 < len(scene.prompt) <= 60
        assert sum(1 + len(p.meters) + len(p.lines) + len(p.items) for p in scene.panels) <= 11
        for item in scene.panels[0].items:
            word = item.label.split()[0].rstrip(",").lower()
            assert len(f"{item.label} {item.detail}") <= 24
            assert any(action.startswith(word) for action in legal) == bool(item.prefix or item.action)
            assert bool(item.why) != bool(item.prefix or item.action)


def test_each_card_is_told_in_words_with_a_sound_of_its_own():
    state = position("5,5", "5,6", mine=kit("wall push remove double"))
    texts = {
        "wall 1,1": "{X} walls off 1,1 for 6 turns.",
        "push 5,6 5,7": "{X} pushes the O on 5,6 to 5,7.",
        "remove 5,6": "{X} removes the O on 5,6.",
        "double 1,1": "{X} doubles: an extra stone on 1,1.",
        "shield 5,5": "{X} shields 5,5 for 4 turns.",
    }
    told = {action: step(state, action).tells[0] for action in texts}
    assert {action: tell.text for action, tell in told.items()} == texts
    assert len({tell.cue.sound for tell in told.values()}) == len(texts)
    assert told["remove 5,6"].cue.board.rows[4] == "....XO..."
