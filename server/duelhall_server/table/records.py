"""A finished game's record, from its table."""

import msgspec
from msgspec.structs import replace

from duelhall_server.games.registry import load_game
from duelhall_server.kit.chance import RecordedChance
from duelhall_server.kit.given_position import begin
from duelhall_server.kit.record import RECORD_FORMAT, Proof, Record, outcome_of
from duelhall_server.kit.referee import write_entry
from duelhall_server.table.state import Table
from duelhall_shared.fairness import FAIRNESS_VERSION


def table_record(table: Table) -> Record:
    """Without the card list, which many games share: `with_cards` adds it."""
    current, seal, game = table.round, table.round.seal, load_game(table.spec.game)
    assert current.lineup and current.result, "the seed is secret until the end"
    start = table.spec.start.state if table.spec.start else None
    return Record(
        format=RECORD_FORMAT,
        game=game.name,
        rules_version=current.version,
        options=seal.terms,
        players={"X": current.lineup.x, "O": current.lineup.o},
        open_start=current.open_start,
        start=start,
        assisted=current.assisted,
        actions=[write_entry(played.named, played.ruling or played.action) for played in current.moves],
        result=outcome_of(current.result),
        deal=game.deal(begin(game, table.setup(), start, RecordedChance(current.chance)).state),
        chance=list(current.chance),
        proof=Proof(FAIRNESS_VERSION, seal.commitment, seal.seed, seal.entropy, seal.key),
    )


def with_cards(record: Record, cards: str) -> Record:
    return replace(record, cards=msgspec.json.decode(cards)) if cards else record
