"""numba's compiler, with a cache that is safe to keep."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

from duelhall_server.kit.engine_cache import cache_folder

F = TypeVar("F", bound=Callable[..., Any])


def jit(**options: Any) -> Callable[[F], F]:
    """`numba.njit(**options)`, cached on disk, and typed as the function that it wraps."""

    def decorate(function: F) -> F:
        numba.config.CACHE_DIR = str(cache_folder(Path(function.__code__.co_filename).parent))
        return cast(
            F, numba.njit(cache=True, no_cfunc_wrapper=True, error_model="numpy", **options)(function)
        )

    return decorate


def entry(function: F, **options: Any) -> F:
    """Compiles a function that makes no arrays. It counts no references, so it compiles and runs faster."""
    return jit(_nrt=False, **options)(function)


def inner(function: F, **options: Any) -> F:
    """An `entry` that only compiled code may call."""
    return entry(function, no_cpython_wrapper=True, **options)


def inlined(function: F, **options: Any) -> F:
    return inner(function, forceinline=True, **options)
