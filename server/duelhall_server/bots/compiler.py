"""Compiling the engines in the background, from the moment that a new installation first starts."""

import asyncio
import contextlib
import hashlib
import os
import sys
from collections.abc import Callable
from importlib.util import find_spec
from inspect import getfile
from pathlib import Path

import filelock

from duelhall_server.bots.jobs import Job
from duelhall_server.bots.worker_process import WARM_SECONDS, Worker, WorkerFailed
from duelhall_server.games.registry import GAME_NAMES, load_brain, load_game
from duelhall_server.kit.brain import Budget
from duelhall_server.kit.engine_cache import cached_files, processor
from duelhall_server.kit.levels import LEVELS
from duelhall_shared.home import cache_home

LOOK_AFTER_SECONDS = 1  # the first menu goes first


def _package(game: str) -> Path:
    return Path(getfile(type(load_game(game)))).parent


def _stamp(game: str) -> Path:
    """A file that is there once the engine is compiled for this processor. It lists the compiled files."""
    package, numba = _package(game), find_spec("numba")
    sources = [
        *sorted(package.glob("*.py")),
        *sorted(package.glob("*/*.py")),
        Path((numba and numba.origin) or ""),
    ]
    place = str(package)  # numba finds its files by it, so a moved installation compiles anew
    made_of = [sys.version, processor(), place, *(path.stat().st_mtime_ns for path in sources)]
    folder = package / "__pycache__" if os.access(package, os.W_OK) else cache_home() / "engines"
    return folder / f"{game}-{hashlib.sha256(repr(made_of).encode()).hexdigest()[:16]}.compiled"


def _needs_compiling(game: str) -> bool:
    if not 0 < len(load_game(game).light_levels) < len(LEVELS):
        return False
    stamp = _stamp(game)
    try:
        return not all((stamp.parent / name).exists() for name in stamp.read_text("utf-8").splitlines())
    except FileNotFoundError:
        return True


def compile_engine(game: str) -> None:
    if not _needs_compiling(game):
        load_brain(game).warm()
        return
    stamp = _stamp(game)
    stamp.parent.mkdir(parents=True, exist_ok=True)
    with filelock.FileLock(stamp.with_name(f"{game}.lock")):  # another Duel may be at it
        load_brain(game).warm()
        for outdated in {*stamp.parent.glob(f"{game}-*.compiled")} - {stamp}:
            outdated.unlink()
        files = cached_files(_package(game))
        stamp.write_text("\n".join(os.path.relpath(file, stamp.parent) for file in files), "utf-8")


class Compile(Job, frozen=True):
    def run(self, budget: Budget) -> None:
        if hasattr(os, "nice"):
            os.nice(10)  # below the workers, which are below the server
        compile_engine(self.game)


class Compiler:
    """In a process of its own, so that the workers stay free for the light levels."""

    def __init__(self, on_compiled: Callable[[], None], on_failure: Callable[[str, str], None]) -> None:
        self._on_compiled = on_compiled
        self._on_failure = on_failure
        self._checked: set[str] = set()
        self._pending: list[str] = []  # the first is being compiled
        self._wanted: set[str] = set()  # somebody waits for these
        self._task: asyncio.Task[None] | None = None

    def is_pending(self, game: str) -> bool:
        if game not in self._checked:
            self._checked.add(game)
            if _needs_compiling(game):
                self._pending.append(game)
                self._task = self._task or asyncio.create_task(self._work())
        return game in self._pending

    async def look_at_all_games(self) -> None:
        await asyncio.sleep(LOOK_AFTER_SECONDS)
        for game in await asyncio.to_thread(list, GAME_NAMES):
            self.is_pending(game)
            await asyncio.sleep(0)

    def put_first(self, game: str) -> None:
        """It breaks off an engine that nobody waits for. numba keeps each function that was finished."""
        if game in self._wanted or not self.is_pending(game):
            return
        place = sum(other in self._wanted for other in self._pending)
        self._wanted.add(game)
        if self._pending[place] != game:
            self._pending.remove(game)
            self._pending.insert(place, game)
            if place == 0 and self._task is not None:
                self._task.cancel()
                self._task = asyncio.create_task(self._work())

    async def _work(self) -> None:
        while self._pending:
            game, worker = self._pending[0], Worker()
            try:
                await worker.run(Compile(game), Budget(), WARM_SECONDS)
            except WorkerFailed as failure:  # a worker will try for itself
                self._on_failure(game, str(failure))
            finally:
                worker.stop()
            self._pending.remove(game)
            self._on_compiled()
        self._task = None

    async def close(self) -> None:
        if self._task is not None:
            self._task.cancel()
            with contextlib.suppress(asyncio.CancelledError):
                await self._task
