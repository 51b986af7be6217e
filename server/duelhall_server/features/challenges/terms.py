"""A challenge's terms: read from what was typed after /challenge, and put into words."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from duelhall_server.games.registry import (
    GAME_NAMES,
    all_variants,
    find_variant,
    game_title,
    is_installed,
    load_game,
)
from duelhall_server.store import opponents
from duelhall_server.table.spec import TableSpec, make_spec, terms_in_words
from duelhall_server.ui.option_form import changes_in_words, read_options
from duelhall_server.ui.person_names import is_called, look_up, the_one
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.text import fold, quoted

MOST_WORDS_IN_NAME = 12
MOST_WORDS = 30
_RATED = {"rated": True, "unrated": False, "casual": False}
_QUOTED = re.compile(r'["“](.+?)["”](?: (.*))?')


def make_terms(session: Session, game: str, options: Mapping[str, object], rated: bool) -> TableSpec:
    variant = find_variant(game)
    spec = make_spec(variant.game, {**variant.options, **options}, session.hall.cards_for(variant.game.name))
    if rated and (spec.cheats or spec.first in ("me", "opponent")):
        raise Refusal(Code.BAD_OPTION, "A rated game has no cheats, and nobody chooses who starts.")
    return replace(spec, rated=True, first="alternate") if rated else spec


def last_terms(session: Session, played: Any) -> TableSpec:
    """Of the last game against an opponent. Only its game, where the rest is not known or no longer valid."""
    try:
        last = msgspec.json.decode(played.terms, type=TableSpec)
        return make_terms(session, last.game, {**last.options, "clock": last.clock}, last.rated)
    except (msgspec.DecodeError, Refusal):
        return make_terms(session, played.game, {}, False)


def in_words(spec: TableSpec, challenger: str = "", challenged: str = "") -> str:
    """With the players' names it is whole. Without them, it is short enough for a list."""
    if not is_installed(spec.game):
        return game_title(spec.game)
    game, pace = load_game(spec.game), terms_in_words(spec)
    words = [spec.variant.title, pace[0].lower() + pace[1:]]
    changes = changes_in_words(
        (one for one in game.options if one.key not in spec.variant.options), spec.options
    )
    if spec.first in ("me", "opponent"):
        changes.append(f"{challenger if spec.first == 'me' else challenged} to start")
    if spec.cheats is not None and not spec.rated:
        changes.append(f"cheats {'on' if spec.cheats else 'off'}")
    changes += ["public"] * spec.listed
    return ", ".join(words + (changes if challenger else ["special options"] * bool(changes)))


async def usual_game(session: Session, other: int) -> str:
    """The one that the player has before them, or else the last that the two played."""
    if session.game:
        return session.game
    played = await session.hall.database.read(opponents.against, session.player.person.id, other)
    return played.game if played and is_installed(played.game) else GAME_NAMES[0]


async def read_challenge(session: Session, text: str) -> tuple[Any, TableSpec]:
    """NAME [GAME] [CLOCK] [rated] [OPTION=VALUE…]. Where a name ends is found by who exists."""
    words = text.split()
    if len(words) > MOST_WORDS:
        raise Refusal(Code.TOO_LONG, f"The limit for a challenge is {MOST_WORDS} words.")
    ends = range(1, min(len(words), MOST_WORDS_IN_NAME) + 1)
    readings = {" ".join(words[:end]): words[end:] for end in ends}
    if in_quotes := _QUOTED.fullmatch(" ".join(words)):
        readings = {in_quotes[1]: (in_quotes[2] or "").split()}
    found = await look_up(session, list(readings))
    known = [name for name in readings if any(is_called(row, name) for row in found[name])]
    sound = [name for name, rest in readings.items() if _sorted_out(rest) is not None]
    names = [name for name in known if name in sound]
    names = [name for name in names if any(row.is_near for row in found[name])] or names
    if len(names) > 1:
        either = " or ".join(map(quoted, names))
        raise Refusal(Code.NOT_UNDERSTOOD, f'That could be {either}. Put the name in "quotes".')
    name = (names or known[::-1] or sound or list(readings))[0]
    other = the_one(session, name, found[name])
    if (terms := _sorted_out(readings[name])) is None:
        find_variant(" ".join(word for word in readings[name] if _may_name_game(word)))
        raise Refusal(
            Code.NOT_UNDERSTOOD, "Type /challenge NAME GAME CLOCK, such as /challenge Ada gomoku 5+3."
        )
    game, options, rated = terms
    return other, make_terms(session, game or await usual_game(session, other.id), options, rated)


def _may_name_game(word: str) -> bool:
    return "=" not in word and not word[0].isdigit() and fold(word) not in _RATED


def _sorted_out(words: Sequence[str]) -> tuple[str | None, dict[str, str], bool] | None:
    """The game, the options and whether it is rated. None for words that are no terms."""
    options = read_options(word for word in words if "=" in word)
    words = [fold(word).rstrip(",") for word in words if "=" not in word]
    rated = [_RATED[word] for word in words if word in _RATED]
    rest, game = " ".join(word for word in words if word not in _RATED), None
    titles = {spelt: one.name for one in all_variants() for spelt in (one.name, fold(one.title))}
    for spelt in sorted(titles, key=len, reverse=True):
        if f" {spelt} " in f" {rest} ":
            rest, game = f" {rest} ".replace(f" {spelt} ", " ", 1).strip(), titles[spelt]
            break
    if rest and not (rest[0].isdigit() or rest == "none"):
        return None
    return game, options | ({"clock": rest} if rest else {}), any(rated[-1:])


def terms_of(challenge: Any) -> TableSpec:
    """Without the card list, which is the host's own on the day that it is accepted."""
    return msgspec.json.decode(challenge.terms, type=TableSpec)
