"""The games: whatever installed packages declare as entry points of the group `duelhall.games`.

Nothing is scanned or imported until it is asked for, so that start-up does not wait.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from importlib import import_module
from pkgutil import resolve_name
from typing import Any

from duelhall_server.kit.brain import Brain
from duelhall_server.kit.game import Game
from duelhall_server.kit.optional_modules import optional_module
from duelhall_server.kit.sides import BySide
from duelhall_server.kit.variants import Variant, variant_of, variants_of
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.text import fold, quoted

GROUP = "duelhall.games"
NAME_RULE = "a letter, then at most 23 more letters, digits, - or _, in lower case"
_NAME = re.compile(r"[a-z][a-z0-9_-]{0,23}")
_MENU_WORDS = ("b", "j", "back", "join", "text", "quit", "exit", "help", "rules")
_MENU_ORDER = ("classic", "party", "gomoku", "tactics", "triad")  # scripts type their numbers
_BUILT_IN = f"{__package__}."


def is_game_name(name: str) -> bool:
    return bool(_NAME.fullmatch(name)) and name not in _MENU_WORDS


@cache
def _declared() -> dict[str, list[str]]:
    """By name, each "module:object" that claims it. The first counts, and a built-in game is first."""
    from importlib.metadata import entry_points

    found = {(entry.name, entry.value) for entry in entry_points(group=GROUP)}
    declared: dict[str, list[str]] = {}
    for name, target in sorted(found, key=lambda entry: (not entry[1].startswith(_BUILT_IN), entry)):
        declared.setdefault(name, []).append(target)
    return declared


_LOADED: dict[str, Game[Any] | BaseException] = {}


def _loaded(name: str) -> Game[Any] | BaseException:
    if name not in _LOADED:
        try:
            _LOADED.setdefault(name, import_game(name))
        except (Exception, SystemExit) as error:
            _LOADED[name] = error
    return _LOADED[name]


def import_game(name: str) -> Game[Any]:
    return _checked(name, resolve_name(_declared()[name][0]))


def module_of(name: str) -> str:
    return _declared()[name][0].partition(":")[0]


def replace_game(name: str, game: Game[Any]) -> None:
    """With a version that has just been imported."""
    _LOADED[name] = game
    for cached in (_names, is_installed, load_game, load_brain):
        cached.cache_clear()


def _checked(name: str, found: object) -> Game[Any]:
    game = found() if isinstance(found, type) and issubclass(found, Game) else found
    if not isinstance(game, Game):
        raise TypeError(f"its entry point leads to a {type(game).__name__}, not to a Game")
    if getattr(game, "name", None) != name:
        raise ValueError(f'its class must have name = "{name}", like its entry point')
    if not is_game_name(name):
        raise ValueError(f"a game's name is {NAME_RULE}, and no word of the menus")
    if not hasattr(game, "state_type"):
        raise TypeError("its class must name its state, as in Game[State]")
    if not isinstance(game.sides, BySide):
        raise TypeError(f'its sides are {game.sides!r}, not like BySide("White", "Black")')
    if not isinstance(game.options, tuple):
        raise TypeError("its options must be a tuple: a single one needs a comma after it")
    return game


@cache
def _names() -> tuple[str, ...]:
    plug_ins = sorted(_declared().keys() - _MENU_ORDER)
    return tuple(filter(is_installed, (*_MENU_ORDER, *plug_ins)))


class _GameNames(Sequence[str]):
    def __getitem__(self, index: Any) -> Any:
        return _names()[index]

    def __len__(self) -> int:
        return len(_names())


GAME_NAMES: Sequence[str] = _GameNames()  # of the games that work, in the order of the menus


@lru_cache
def is_installed(name: str) -> bool:
    """Whatever is stored may name a game that is not, or no longer."""
    return name in _declared() and isinstance(_loaded(name), Game)


def game_title(name: str) -> str:
    """For lists of what is stored, which must show a missing game too."""
    return load_game(name).title if is_installed(name) else f"{name} (not installed)"


def load_failure(name: str) -> BaseException | None:
    loaded = _loaded(name) if name in _declared() else None
    return loaded if isinstance(loaded, BaseException) else None


def skipped_plug_ins() -> Iterator[tuple[str, str]]:
    """Each one's name, and why."""
    for name, (first, *others) in _declared().items():
        if error := load_failure(name):
            yield name, f"{type(error).__name__}: {error}"
        for target in others:
            yield name, f"{target} has the same name as {first}"


@cache
def load_game(name: str) -> Game[Any]:
    loaded = _loaded(name) if name in _declared() else None
    if isinstance(loaded, Game):
        return loaded
    why = "is not installed here" if loaded is None else f"cannot be loaded (duel check-game {name} says why)"
    raise Refusal(
        Code.UNKNOWN_GAME, f"The game {quoted(name)} {why}. Its tables and records are kept until it is back."
    )


@cache
def load_brain(name: str) -> Brain[Any]:
    """The game's own, from its `bots` module, or else the generic search. The rules never import either."""
    game = load_game(name)
    own: Brain[Any] | None = getattr(optional_module(game, "bots"), "BRAIN", None)
    return own or import_module("duelhall_server.kit.generic_brain").GenericBrain(game)


def is_declared(name: str) -> bool:
    """Whether it works or not."""
    return name in _declared()


def find_game(text: str) -> Game[Any]:
    """By its name or its title, as a person typed it."""
    wanted = fold(text)
    if wanted in _declared():
        return load_game(wanted)
    for game in map(load_game, GAME_NAMES):
        if wanted == fold(game.title):
            return game
    if variant := _variant_called(text):
        settings = " ".join(map("=".join, variant.settings.items()))
        raise Refusal(
            Code.UNKNOWN_GAME, f"For {variant.title}, choose {variant.game.name} and set {settings}."
        )
    raise Refusal(Code.UNKNOWN_GAME, f"There is no game {quoted(text)}. The games: {', '.join(GAME_NAMES)}.")


def all_variants() -> list[Variant]:
    """The usual ones first, so that they have the numbers of their games in a menu."""
    every = (variant for name in GAME_NAMES for variant in variants_of(load_game(name)))
    return sorted(every, key=lambda variant: bool(variant.options))


def game_of(variant: str) -> str:
    """From one name to the other, installed or not."""
    return variant.partition(":")[0]


def variant_name(game: str, options: Mapping[str, object]) -> str:
    """What the lists of tables, finished games and tournaments store as their `game`."""
    return variant_of(load_game(game), options).name if is_installed(game) else game


def stored_variant(name: str) -> Variant | None:
    """Whatever is stored may name one that is no longer installed."""
    game = game_of(name)
    known = variants_of(load_game(game)) if is_installed(game) else ()
    return next((variant for variant in known if variant.name == name), None)


def variant_title(name: str) -> str:
    variant = stored_variant(name)
    return variant.title if variant else game_title(name)


def find_variant(text: str) -> Variant:
    """By its name or its title, as a person typed it."""
    try:
        return variants_of(find_game(text))[0]
    except Refusal:
        if variant := _variant_called(text):
            return variant
        raise


def _variant_called(text: str) -> Variant | None:
    return next((one for one in all_variants() if fold(text) in (one.name, fold(one.title))), None)
