"""A finished game's record, from its table."""

from msgspec.structs import replace

from duelhall_server.games.registry import load_game
from duelhall_server.kit.chance import RecordedChance
from duelhall_server.kit.record import Proof, Record, make_record, outcome_of
from duelhall_server.kit.sides import BySide
from duelhall_server.table.state import Table
from duelhall_shared.fairness import FAIRNESS_VERSION


def table_record(table: Table) -> Record:
    assert table.lineup and table.position and table.position.result, "the seed is secret until the end"
    game, x, o = load_game(table.game), table.lineup.x, table.lineup.o
    setup = table.setup()
    record = make_record(
        game,
        setup,
        BySide(x.name, o.name),
        actions=[move.entry for move in table.moves],
        result=outcome_of(table.position.result),
        deal=game.deal(game.start(setup, RecordedChance(table.chance)).state),
        chance=list(table.chance),
        proof=Proof(FAIRNESS_VERSION, table.commitment, table.seed, table.entropy, table.key),
    )
    return replace(record, options=table.terms, players={"X": x, "O": o})
