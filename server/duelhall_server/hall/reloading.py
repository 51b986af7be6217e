"""`duel play NAME --reload`: watching a game's files, and bringing its tables and bots up to date."""

from contextlib import suppress
from typing import Any

from duelhall_server.bots.jobs import UseSources
from duelhall_server.games.registry import import_game, load_game, module_of, replace_game
from duelhall_server.hall.hall import Hall
from duelhall_server.kit.game import Game
from duelhall_server.kit.optional_modules import OPTIONAL_MODULES, import_optional_module
from duelhall_server.kit.sources import Sources, files_of
from duelhall_server.kit.tracebacks import describe_error, package_of
from duelhall_server.logs import log
from duelhall_server.table.commands import Reload
from duelhall_shared.errors import DuelError, Refusal

LOOK_SECONDS = 0.15


class Reloader:
    def __init__(self, hall: Hall, name: str) -> None:
        """Refuses a game that is broken from the start, since no good version could be kept."""
        self._hall, self._name, self._package = hall, name, package_of(module_of(name))
        self._seen = self._tried = files_of(self._package)
        try:
            self._load()
        except (Exception, SystemExit) as error:
            raise DuelError(f"{name} cannot be loaded: {describe_error(error)}") from None
        folders = {part for path in self._seen for part in path.parts}
        if not folders.isdisjoint(("site-packages", "dist-packages")):
            raise DuelError(
                f"{name} is installed as a copy, so its files never change: install it --editable"
            )
        hall.reloads = True
        hall.tasks.repeat("reload", LOOK_SECONDS, self._look)

    def _load(self) -> list[str]:
        """Gives what the new version goes without. After an exception, the last one stays."""
        sources = Sources.read(self._package)
        with sources.in_place_of_the_last():
            game = import_game(self._name)
            lacks = [lack for module in OPTIONAL_MODULES if (lack := _lack(game, module))]
        replace_game(self._name, game)
        self._hall.pool.start_again(UseSources(self._name, sources))
        return lacks

    async def _look(self) -> None:
        """Once the files have stood still for one look, since an editor may save in steps."""
        before, self._seen = self._seen, files_of(self._package)
        if self._seen != before or self._seen == self._tried:
            return
        self._tried, hall = self._seen, self._hall
        try:
            lacks = self._load()
        except (Exception, SystemExit) as error:
            log.warning("reload failed", game=self._name, exc_info=error)
            hall.players.tell_authors(f"{describe_error(error, brief=True)}. The last good version stays.")
            return
        shown = hall.tables.in_memory.values()
        tables = [live for live in shown if live.table and live.table.spec.game == self._name]
        for live in tables:
            live.submit(Reload())
        for live in tables:  # or a move that answers the notes below would be refused as stale
            with suppress(Refusal):
                await hall.tables.ask(live.code)
        hall.players.tell_authors(f"{load_game(self._name).title} is reloaded.", unless_at=self._name)
        for lack in lacks:
            hall.players.tell_authors(lack)


def _lack(game: Game[Any], module: str) -> str:
    """Lessons play moves as they are imported, so a new rule may break them. It need not wait for them."""
    try:
        import_optional_module(game, module)
    except Exception as error:
        if module == "bots" or isinstance(error, SyntaxError):
            raise
        return f"{describe_error(error, brief=True)}. It goes without its {module}."
    return ""
