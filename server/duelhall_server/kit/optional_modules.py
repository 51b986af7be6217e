"""The optional modules that lie beside a game's own, such as its `bots` or its `lessons`."""

import warnings
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from inspect import getmodule
from types import ModuleType
from typing import Any

from duelhall_server.kit.game import Game

OPTIONAL_MODULES = ("bots", "puzzles", "lessons", "formats")


@cache
def optional_module(game: Game[Any], name: str) -> ModuleType | None:
    """One that cannot be imported counts as absent, so that it breaks nothing else."""
    try:
        return import_optional_module(game, name)
    except Exception as error:
        warnings.warn(f"{game.name} goes without its {name}: {error!r}", RuntimeWarning, stacklevel=2)
        return None


def import_optional_module(game: Game[Any], name: str) -> ModuleType | None:
    """From the package that holds the game's class, be that in its `__init__` or in a module."""
    package = getattr(getmodule(type(game)), "__package__", "")
    module = import_module(package) if package else None
    for part in name.split("."):
        if module is None or not hasattr(module, "__path__") or not find_spec(f"{module.__name__}.{part}"):
            return None
        module = import_module(f"{module.__name__}.{part}")
    return module
