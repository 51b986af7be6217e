"""numba's compiler, with a cache that is safe to keep.

numba checks only a function's own file for changes, not the files of the functions that it calls. So the
cache's folder is named after a digest of all modules beside that file.
"""

import hashlib
import os
import shutil
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

from duelhall_shared.home import cache_home

F = TypeVar("F", bound=Callable[..., Any])


@cache
def _cache_folder(package: Path) -> Path:
    sources = b"".join(module.read_bytes() for module in sorted(package.glob("*.py")))
    if os.access(package, os.W_OK):
        parent = package / "__pycache__" / "engine"
    else:
        parent = cache_home() / "engines" / f"{package.parent.name}-{package.name}"
    folder = parent / hashlib.sha256(sources).hexdigest()[:16]
    for outdated in parent.glob("*"):
        if outdated != folder:
            shutil.rmtree(outdated, ignore_errors=True)
    return folder


def jit(**options: Any) -> Callable[[F], F]:
    """`numba.njit(**options)`, cached on disk, and typed as the function that it wraps."""

    def decorate(function: F) -> F:
        numba.config.CACHE_DIR = str(_cache_folder(Path(function.__code__.co_filename).parent))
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
