"""How the engine is compiled."""

from collections.abc import Callable
from typing import Any, TypeVar

import numba

from duelhall_server.games.gomoku.engine.layout import ENGINE, Engine
from duelhall_server.kit import jit

F = TypeVar("F", bound=Callable[..., Any])

_TYPES = {Engine: numba.from_dtype(ENGINE), int: numba.int64, bool: numba.boolean, None: numba.void}


def entry(function: F) -> F:
    """It lets go of the GIL, so that a timer can stop it."""
    return jit.entry(function, signature_or_function=_signature(function), nogil=True)


def inner(function: F) -> F:
    return jit.inner(function, signature_or_function=_signature(function))


def inlined(function: F) -> F:
    return jit.inlined(function, signature_or_function=_signature(function))


def _signature(function: Callable[..., Any]) -> Any:
    """From the annotations: left to infer, numba compiles again for each constant argument."""
    *arguments, result = (_TYPES[annotation] for annotation in function.__annotations__.values())
    return result(*arguments)
