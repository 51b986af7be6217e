"""What a side may not know reaches nobody else, at any point of a whole game."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from duelhall_server.app import FEATURES
from duelhall_server.games.registry import GAME_NAMES, load_game
from duelhall_server.table.records import table_record
from duelhall_server.ui.client_form import ClientForm
from duelhall_server.ui.table_view import TableViews, news_for
from tests.support.rig import Rig

HIDDEN = [
    *((game, {}) for game in GAME_NAMES),
    ("party", {"event_rate": 1}),
    ("triad", {"rules": "three_open,chaos"}),
]


def shown(table, viewer):
    views = TableViews(FEATURES, table)
    view = ClientForm(True, True, 0).table_view(views, views.view(viewer), viewer)
    return msgspec.json.encode((view, news_for(table, viewer, 0, 0)))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("game", "options"), HIDDEN)
def test_nothing_shown_depends_on_the_seed_before_the_end(game, options, seed):
    rig, random = Rig(game, seed=seed, **options), Random(seed)
    while (table := rig.table).stage == "playing":
        seal = replace(table.round.seal, seed="f" * 64, key="e" * 64, entropy=("1", "2"))
        twin = replace(table, bot_seed="d" * 64, round=replace(table.round, seal=seal, chance=()))
        for viewer in (0, 1, None):
            assert shown(table, viewer) == shown(twin, viewer)
        with pytest.raises(AssertionError, match="secret"):
            table_record(table)
        rig.move_at_random(random)
    assert len(rig.table.round.moves) >= 5
    assert rig.view(None).fairness.seed == rig.table.round.seal.seed


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("game", "options"), HIDDEN)
def test_a_view_holds_no_more_than_its_side_can_observe(game, options, seed):
    """A spectator's is the same whichever side's secrets are taken away."""
    rig, random, rules = Rig(game, seed=seed, **options), Random(seed), load_game(game)
    while (table := rig.table).stage == "playing":
        position = table.round.position
        for seat in (0, 1):
            seen = replace(position, state=rules.observe(position.state, table.side_of(seat)))
            twin = replace(table, round=replace(table.round, position=seen))
            assert shown(table, seat) == shown(twin, seat)
            assert shown(table, None) == shown(twin, None)
        rig.move_at_random(random)
