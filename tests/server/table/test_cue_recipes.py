"""The log holds a large cue as its recipe. Other tests compare whole tables with what their logs give."""

from random import Random

import msgspec
import pytest

from duelhall_server.games.registry import load_game
from duelhall_server.kit import cue_recipes
from duelhall_server.table.log import read_rows, read_without_game, snapshot_row
from tests.support.rig import Rig

_LAID = f'[[["Imp",2,[5,2,1,6],"Tide"]{",null" * 8}],[1{",0" * 8}],"X........",0]'
# As logs hold them, each with its cue's banner. Add to these, and change none.
STORED = {
    '["party.marking",["X........",0]]': "",
    '["party.growing",["X...............",0,15]]': "The board grows!",
    '["party.shrinking",["X...............",null,15]]': "The board shrinks!",
    '["party.fuse",["X........",1]]': "Take cover!",
    '["party.blast",["X........",1]]': "BOOM!",
    '["party.finding",["O"]]': "A bomb!",
    '["party.curtain",[]]': "Minigame!",
    '["party.measuring",[1,[9,20]]]': "Straws",
    '["party.reveal",[[[["rock","stone"],"rock","a plain rock"],[["rock","paper"],"paper","a paper rock"]],'
    '"O"]]': "Rock, paper, scissors",
    f'["triad.landing",[{_LAID},0]]': "",
    f'["triad.turning",[{_LAID},"same",["1,1"]]]': "Same!",
    f'["triad.sudden_death",[{_LAID}]]': "Sudden Death!",
}


def test_every_recipe_that_a_log_may_hold_is_drawn():
    assert load_game("party") and load_game("triad")
    for stored, banner in STORED.items():
        drawn = cue_recipes.drawn_again(msgspec.json.decode(stored))
        assert drawn.cue.banner == banner and (drawn.cue.board or drawn.cue.stage)
        assert msgspec.json.encode(drawn.recipe).decode() == stored
    assert {msgspec.json.decode(stored)[0] for stored in STORED} == cue_recipes._MAKERS.keys()


@pytest.mark.parametrize(
    ("game", "options", "most"), [("party", {"event_rate": 1}, 900), ("triad", {"rules": "ascension"}, 2000)]
)
def test_a_moves_row_is_small_and_gives_its_cues_back(game, options, most):
    rig = Rig(game, **options)
    opening = len(rig.writes)
    rig.play_at_random(Random(1))
    rows = [write.body for write in rig.writes[opening:]]
    assert len("".join(rows)) / len(rows) < most and '"shapes"' not in "".join(rows)
    assert rig.rebuilt() == rig.table and any(said.recipe for said in rig.table.talk.notes)


def test_a_cue_outlasts_its_game_and_a_snapshot_by_one_who_draws_none():
    rig = Rig("triad")
    rig.play_at_random(Random(0))
    for seat in (0, 1):
        rig.act(seat, "game classic")
    undrawn = read_without_game(None, [(True, snapshot_row(rig.table))])
    assert rig.table.spec.game == "classic" and undrawn.talk != rig.table.talk
    assert read_rows(None, [(True, snapshot_row(undrawn))]) == rig.table
