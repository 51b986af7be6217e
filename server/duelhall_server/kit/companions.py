"""The optional modules that lie beside a game's own, such as its `lessons`."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any

from duelhall_server.kit.game import Game


@cache
def companion(game: Game[Any], name: str) -> ModuleType | None:
    package = type(game).__module__.rpartition(".")[0]
    return import_module(f"{package}.{name}") if package and find_spec(f"{package}.{name}") else None
