"""Reading what older releases stored. The log rows of schema 0001 were flat JSON objects."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from duelhall_server.kit.referee import ENDINGS
from duelhall_server.kit.rulings import Ending, Ruling
from duelhall_server.table.exercises import coached
from duelhall_server.table.forfeits import made_binding
from duelhall_server.table.one_screen import at_one_screen
from duelhall_server.table.spec import TableSpec, with_decks
from duelhall_server.table.state import KEPT_CHAT, KEPT_NOTES, Table

_GROWING = ("moves", "chance", "notes", "chat")
_RULINGS = {ruling.value: ruling for ruling in Ruling}  # no action of that release was spelled like one
_WISHES = {"": None, "replay": {}, "reset": {"reset_score": True}}


def is_old(body: str) -> bool:
    return body.startswith("{")


def read(bodies: Sequence[str]) -> Table:
    """The first row holds a whole table, and each later one its changes."""
    old: dict[str, Any] = {name: [] for name in _GROWING}
    for body in bodies:
        for name, value in msgspec.json.decode(body).items():
            old[name] = old[name] + value if name in _GROWING else value
    table = _some(old, "code", "bot_seed", "stage", "seq", "last_ids", "heard", "expires_at") | {
        "spec": _spec(old),
        "seats": [*old["seats"], {}][:2],
        "score": _some(old, "wins", "draws", "last_loser"),
        "round": _round(old),
        "talk": {
            "count": old.get("said", 0),
            "notes": old["notes"][-KEPT_NOTES:],
            "chat": old["chat"][-KEPT_CHAT:],
        },
        "patient_until": old.get("bot_offer_at"),
        "nobody_came": old.get("bot_offered", False),
    }
    return msgspec.convert(table, Table)


def _some(old: dict[str, Any], *names: str, **renamed: str) -> dict[str, Any]:
    sources = {name: name for name in names} | renamed
    return {name: old[source] for name, source in sources.items() if source in old}


def _spec(old: dict[str, Any]) -> dict[str, Any]:
    spec = _some(old, "game", "options", "cards") | _some(
        old["asked"], "first", "clock", "cheats", "hack", listed="public"
    )
    return spec | (
        {"kind": "quick", "clock": "5+3", "rated": True, "listed": True} if old.get("quick") else {}
    )


def _round(old: dict[str, Any]) -> dict[str, Any]:
    kept = ("version", "lineup", "open_start", "x_seat", "chance", "deadline", "cues_until", "bot_due")
    current = _some(old, *kept, number="round", draw_offer="offer") | {
        "seal": _some(old, "terms", "terms_hash", "commitment", "seed", "entropy", "key"),
        "moves": list(map(_played, old["moves"])),
        "used": _some(
            old,
            offer_turns="offered_turns",
            powers="powers_used",
            pranks="pranks_used",
            hack_turn="hacked_turn",
        ),
        "rematches": list(map(_rematch, old.get("wishes", ("", "")))),
    }
    if old.get("clocks"):
        current["clocks"] = [old["clocks"], old.get("clock_since", 0)]
    if old.get("position"):
        state, passed, result = old["position"]
        last = _RULINGS.get(old["moves"][-1][2]) if result else None
        ending = Ending.PASSES if last is Ruling.PASS and not result["winner"] else Ending.RULES
        current["position"] = [
            state,
            passed,
            result and result | {"ending": (ENDINGS.get(last, ending) if last else ending).value},
        ]
    if (earlier := old.get("earlier_moves")) and old.get("stage") in ("sealing", "playing"):
        seq, _, wish = earlier[-1][:3]
        current["previous"] = [seq, _rematch(wish), [_played(move) for move in earlier if move[3]]]
    return current


def _played(move: list[Any]) -> list[Any]:
    seq, seat, action, entry, told = move
    named = None if entry == action else entry[0]
    return [seq, seat, "", told, named, action] if action in _RULINGS else [seq, seat, action, told, named]


def _rematch(wish: str) -> dict[str, Any] | None:
    word, _, argument = wish.partition(" ")
    return {"game" if word == "game" else "bot": argument.lower()} if argument else _WISHES.get(word)


def brought_up_to_date(spec: TableSpec) -> TableSpec:
    """Before schema 0003, a spec named no seek of its own, and forbade nothing."""
    if spec.forbids or spec.seeks:
        return spec
    if spec.kind == "quick":
        return replace(spec, seeks=((spec.game, spec.clock),))
    if spec.binding:
        return made_binding(spec, spec.forfeit_seconds)
    if spec.exercise:
        return coached(spec, spec.exercise)
    if spec.decks:
        return with_decks(spec, spec.decks)
    return at_one_screen(spec, spec.one_screen) if spec.one_screen else spec
