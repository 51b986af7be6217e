"""What the clients are sent to draw and play."""

import unicodedata
from itertools import product

import pytest

from duelhall_server.games.party.game import GAME
from duelhall_server.games.party.show.pictures import HEIGHT, PICTURES, WIDTH
from duelhall_server.games.party.state import MATERIALS, SHAPES, Thing
from duelhall_server.kit.record import play_back
from tests.server.games.party.helper import (
    NAMES,
    Rigged,
    act,
    in_minigame,
    position,
    random_game,
    setup,
    with_event,
)

FOUR = position("X..O/.X../..../O...", bombs=(1, 0))


def cue_of(step):
    return [tell.cue for tell in step.tells if tell.cue][-1]


def test_each_of_the_nine_disguises_has_its_own_picture_and_a_caption_that_ends_in_its_shape():
    assert set(PICTURES) == {Thing(*pair) for pair in product(SHAPES, MATERIALS)}
    assert len({picture.art for picture in PICTURES.values()}) == 9
    assert len({picture.caption for picture in PICTURES.values()}) == 9
    for thing, picture in PICTURES.items():
        assert [len(row) for row in picture.art] == [WIDTH] * HEIGHT
        assert picture.caption.endswith("sheet" if thing.shape == "paper" else thing.shape)


def test_each_event_has_its_own_tune_and_is_told_in_words():
    picked = act(in_minigame(), "pick 1", "X")
    steps = [
        GAME.start(setup(True), Rigged()),
        act(position(straws=True), "1"),
        *(with_event(FOUR, "1,2", event) for event in ("grow", "shrink", "bomb", "minigame")),
        with_event(position("XXX./..../..../...."), "4,4", "shrink", "bottom right"),
        act(FOUR, "bomb 1,2"),
        act(in_minigame(), "hold 1", "X"),
        picked,
        act(picked.state, "pick 1", "O"),
        act(picked.state, "pick 2", "O"),
    ]
    assert len({cue_of(step).sound for step in steps} - {()}) == len(steps)
    assert all(tell.text for step in steps for tell in step.tells)


def test_new_cells_slide_in_from_their_corner_on_the_new_board():
    cue = cue_of(with_event(position(), "2,2", "grow", "top right"))
    assert (cue.effect, cue.board.rows) == ("slide", ("....", "....", ".X..", "...."))
    assert cue.waves == (("1,4",), ("1,3", "2,4"), ("1,2", "3,4"), ("1,1", "4,4"))


def test_doomed_cells_crumble_on_the_old_board_with_the_new_mark_on_it():
    cue = cue_of(with_event(FOUR, "4,4", "shrink", "bottom left"))
    assert (cue.effect, cue.board.rows) == ("crumble", ("X..O", ".X..", "....", "O..X"))
    assert cue.waves == (("4,1",), ("3,1", "4,2"), ("2,1", "4,3"), ("1,1", "4,4"))


def test_the_blast_runs_outwards_over_the_old_board():
    cue = cue_of(act(FOUR, "bomb 1,2"))
    assert (cue.effect, cue.board.rows) == ("blast", ("X..O", ".X..", "....", "O..."))
    assert cue.waves == (("1,2",), ("1,1", "1,3", "2,2"), ("1,4", "3,2"), ("4,2",))


def test_the_straws_drift_at_different_speeds_with_their_ends_hidden():
    stage = GAME.scene(position(straws=True), "X", NAMES, False).window.stage
    pale, dark, _, *tufts = stage.sprites
    assert pale.loop and dark.loop and pale.path[-1][0] != dark.path[-1][0]
    for straw, left, right in ((pale, *tufts[::2]), (dark, *tufts[1::2])):
        for _, column, row in straw.path:
            for end, tuft in ((column, left), (column + len(straw.frames[0][0]) - 1, right)):
                _, tuft_column, tuft_row = tuft.path[0]
                assert end >= tuft_column
                assert all(frame[row - tuft_row][end - tuft_column] != " " for frame in tuft.frames)


def test_only_the_side_that_may_drop_a_bomb_is_offered_one():
    def prefixes(state, viewer):
        return [
            item.prefix for panel in GAME.scene(state, viewer, NAMES, False).panels for item in panel.items
        ]

    assert [prefixes(position(bombs=(1, 1)), viewer) for viewer in ("X", "O", None)] == [["bomb "], [""], []]
    assert prefixes(position(bombs=(0, 1)), "X") == []


@pytest.mark.parametrize("state", [position(straws=True), in_minigame()])
def test_a_window_closes_when_the_game_is_given_up(state):
    assert GAME.scene(state, "X", NAMES, False).window
    assert GAME.scene(state, "X", NAMES, True).window is None


def test_everything_shown_in_random_games_fits_and_ends_in_time():
    plies = [ply for seed in range(25) for ply in play_back(GAME, random_game(seed, event_rate=0.8).record)]
    cues = {tell.cue for ply in plies for tell in ply.step.tells if tell.cue}
    scenes = [
        GAME.scene(ply.position.state, side, NAMES, False) for ply in plies for side in ("X", "O", None)
    ]
    assert max(len(scene.prompt) for scene in scenes) <= 60
    for cue in cues:
        assert cue.ms <= 4000
        assert not cue.ms or sum(tone.ms for tone in cue.sound) <= cue.ms
        assert not cue.stage or all(sprite.path[-1][0] <= cue.ms for sprite in cue.stage.sprites)
    stages = {cue.stage for cue in cues if cue.stage} | {
        scene.window.stage for scene in scenes if scene.window
    }
    for stage in stages:
        assert stage.width <= 76 and stage.height <= 14
        assert not any("{" in caption for _, caption in stage.captions)
        for sprite in stage.sprites:
            times = [ms for ms, _, _ in sprite.path]
            assert times == sorted(set(times))
    drawn = {
        c for stage in stages for sprite in stage.sprites for frame in sprite.frames for c in "".join(frame)
    }
    assert all(unicodedata.east_asian_width(character) not in "WF" for character in drawn)


def test_the_log_keeps_the_outcome_back_until_the_animation_is_over():
    showdown = act(act(in_minigame(), "pick 1", "X").state, "pick 2", "O")
    for step, outcome in ((act(position(straws=True), "1"), "longer"), (showdown, "wins")):
        during, afterwards = step.tells
        assert during.cue.stage and outcome not in during.text and outcome in afterwards.text


def test_a_bomb_previews_the_cells_that_it_then_clears():
    previews = GAME.scene(FOUR, "X", NAMES, False).previews
    assert set(previews["bomb 1,2"].cells) == {
        cell for wave in cue_of(act(FOUR, "bomb 1,2")).waves for cell in wave
    }
    assert (previews["bomb 1,2"].mark, previews[""].mark) == ("", "X")
