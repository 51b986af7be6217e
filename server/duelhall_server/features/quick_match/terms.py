"""What a player seeks: read from a message or a typed line, and put into words."""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from duelhall_server.games.registry import GAME_NAMES, all_variants, find_variant, variant_title
from duelhall_server.kit.variants import Variant
from duelhall_server.table.seeks import Seek, read_seek_clock
from duelhall_server.table.spec import TableSpec, clock_in_words, make_spec
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.text import fold

QUICK = "quick"  # the kind of its tables
USUAL_CLOCK = "5+3"
OFFERED_CLOCKS = ("1+0", "3+2", USUAL_CLOCK, "10+5", "3d")
MOST_CLOCKS = len(OFFERED_CLOCKS)
_TYPED_CLOCK = re.compile(r"(?<![\w.])\d+(?:\.\d+)?(?: ?[+|/] ?\d+| ?(?:days?|d|jours?|j))?(?![\w.])")


def quick_match(variant: Variant, cards: str, patience: float, clock: str = USUAL_CLOCK) -> TableSpec:
    spec = make_spec(variant.game, {**variant.options, "clock": clock, "first": "alternate"}, cards)
    return replace(
        spec, kind=QUICK, rated=True, listed=True, patience=patience, seeks=((variant.name, clock),)
    )


def make_seeks(games: Iterable[str], clocks: Iterable[str] = ()) -> tuple[Seek, ...]:
    """Each game with each clock."""
    names = dict.fromkeys(find_variant(game).name for game in games)
    paces = dict.fromkeys(map(read_seek_clock, clocks)) or {USUAL_CLOCK: None}
    if len(paces) > MOST_CLOCKS:
        raise Refusal(Code.BAD_OPTION, f"You can seek at most {MOST_CLOCKS} clocks at once.")
    return tuple(Seek(name, clock) for name in names for clock in paces)


def read_typed(text: str, usual_game: str) -> tuple[Seek, ...]:
    """Games and clocks in any order: "gomoku, Triple Triad 3+2 3 days"."""
    rest = fold(text)
    for variant in all_variants():  # `make_seeks` finds a title of one word
        rest = rest.replace(fold(variant.title), variant.name) if " " in variant.title else rest
    words = re.findall(r"[^\s,;]+", _TYPED_CLOCK.sub(" ", rest))
    games = list(GAME_NAMES) if words in (["all"], ["any"]) else [w for w in words if w not in ("or", "and")]
    return make_seeks(games or [usual_game], _TYPED_CLOCK.findall(rest))


def _either(words: Iterable[str]) -> str:
    *others, last = dict.fromkeys(words)
    return f"{', '.join(others)} or {last}" if others else last


def games_in_words(seeks: Sequence[Seek]) -> str:
    return _either(variant_title(seek.variant) for seek in seeks)


def clocks_in_words(seeks: Sequence[Seek]) -> str:
    return _either(clock_in_words(seek.clock) for seek in seeks)
