"""F1 at the table. Each game's own tests cover its hidden cards and picks."""

import msgspec
import pytest
from msgspec.structs import replace

from duelhall_server.games.registry import GAME_NAMES
from duelhall_server.table.records import table_record
from duelhall_server.table.views import news_for, table_view
from tests.support.rig import Rig


@pytest.mark.parametrize("game", GAME_NAMES)
def test_nothing_shown_depends_on_the_seed_before_the_end(game):
    rig = Rig(game)
    rig.act(rig.mover(), rig.view(rig.mover()).legal[0])
    twin = replace(rig.table, seed="f" * 64, key="e" * 64, bot_seed="d" * 64, entropy=("1", "2"), chance=())
    for viewer in (0, 1, None):
        shown = [
            msgspec.json.encode((table_view(t, viewer), news_for(t, viewer, 0, 0))) for t in (rig.table, twin)
        ]
        assert shown[0] == shown[1]
    with pytest.raises(AssertionError, match="secret"):
        table_record(rig.table)
    rig.type(0, "/resign")
    assert rig.view(None).fairness.seed == rig.table.seed
