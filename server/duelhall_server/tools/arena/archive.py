"""Keeping a match's games as records, for `duel replay` and `duel review`."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import msgspec
from msgspec.structs import replace

from duelhall_server.kit.record import Player
from duelhall_server.tools.arena.match import Outcome
from duelhall_server.tools.arena.plan import Plan
from duelhall_shared.errors import Code, Refusal


def saving_records(outcomes: Iterable[Outcome], plans: Sequence[Plan], folder: Path) -> Iterator[Outcome]:
    """Passes the outcomes on, writing each one's record as GAME-NUMBER.json, match after match."""
    folder, plan = folder.expanduser(), plans[0]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.glob(f"{plan.game}-*.json")):
            raise Refusal(
                Code.BAD_FILE, f"{folder} already holds records of {plan.game}: name another folder"
            )
        for outcome in outcomes:
            assert outcome.record is not None
            plan = plans[outcome.match]
            number = outcome.match * plan.games + outcome.number + 1
            x, o = plan.entrants[outcome.number % 2], plan.entrants[1 - outcome.number % 2]
            # No `bot`: a replay would deal that level's deck, and the arena deals both sides alike.
            record = replace(outcome.record, players={"X": Player(x.name), "O": Player(o.name)})
            (folder / f"{plan.game}-{number:04}.json").write_bytes(msgspec.json.encode(record))
            yield replace(outcome, record=None)
    except OSError as error:
        raise Refusal(Code.BAD_FILE, f"cannot write to {folder}: {error.strerror}") from None
