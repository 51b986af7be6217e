"""Where a feature joins the core. Each point is a plain list: those of the hall are in `hall/hooks.py`.

`Any`, as a function's first parameter, is the `Session`.
"""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from itertools import chain
from typing import Any, Literal, get_args

from msgspec import Struct
from sqlalchemy import Connection

from duelhall_server.hall.hall import Hall
from duelhall_server.hall.hooks import Hooks
from duelhall_server.hall.player import Quota
from duelhall_server.kit.game import Game
from duelhall_server.kit.variants import Variant
from duelhall_server.table.state import Table
from duelhall_server.ui.commands import Command, Commands, TableControl
from duelhall_server.ui.intents import Intent
from duelhall_server.ui.lists import LobbyList, ShortList
from duelhall_server.ui.menu import Action, Menu, Screen
from duelhall_server.ui.pages import Route
from duelhall_shared.pages import AnySection
from duelhall_shared.replies import View
from duelhall_shared.requests import Hello
from duelhall_shared.scene import Control

# Pages and menus that list other features' entries. At a "table" they are offered to those who sit there.
Where = Literal["home", "lobby", "me", "duo", "table", "game over", "change game", "invitation"]
GameSection = Literal["first", "bots", "people", "practice", "more"]  # of a game's page, in its order


class Invitation(Struct, frozen=True):
    """What a code stands for, where that is no table."""

    code: str
    join: Intent
    watch: Intent
    draw: Callable[[], Awaitable[Screen]]


class GameChoice(Struct, frozen=True):
    """What a game's page is about."""

    game: Game[Any]
    settings: Sequence[str]  # its options, as KEY=VALUE
    address: str
    variant: Variant  # that they make


class TableKind(Struct, frozen=True):
    """How a kind of table differs in what its players see."""

    name: str  # as `TableSpec.kind` has it
    dress: Callable[[View, Table, int | None], View] | None = None  # with the viewer's seat
    terms: Callable[[Table], str] | None = None  # in place of the clock in words
    controls: Callable[[Table, tuple[Control, ...]], Iterable[Control]] | None = None
    end_menu: Callable[[Table, int], Menu] | None = None  # its entries are `legal` too
    waiting_menu: Callable[[Table, int], Menu] | None = None


ORDINARY = TableKind("")


class Feature(Hooks, frozen=True, kw_only=True):
    pages: tuple[Route, ...] = ()
    commands: tuple[Command, ...] = ()
    controls: tuple[TableControl, ...] = ()
    kinds: tuple[TableKind, ...] = ()
    entries: tuple[tuple[Where, Action | Callable[[Any], Iterable[Action]]], ...] = ()
    game_entries: tuple[
        Callable[[Any, GameChoice], Awaitable[Iterable[tuple[GameSection, Action]]]], ...
    ] = ()
    set_ups: tuple[tuple[str, Intent], ...] = ()  # by game: where its positions are set up, if not by stones
    home_lists: tuple[Callable[[Connection, int], ShortList], ...] = ()  # of what is the player's own
    own_doors: tuple[Callable[[Any], Awaitable[Iterable[Action]]], ...] = ()  # on Home, and not for everybody
    at_home: tuple[Callable[[Any], Awaitable[None]], ...] = ()  # may tell a player who comes there something
    named: tuple[Callable[[Any], Awaitable[None]], ...] = ()  # and one who is new, or has a new nickname
    me_parts: tuple[Callable[[Any, Menu], Awaitable[Iterable[AnySection]]], ...] = ()  # of their own page
    is_host: tuple[Callable[[Any], Awaitable[bool]], ...] = ()  # and so not bound by the host's switches
    lobby_lists: tuple[LobbyList, ...] = ()
    handlers: tuple[
        tuple[type, Callable[[Any, Any], Awaitable[Intent | None]]], ...
    ] = ()  # by a message's type
    invitations: tuple[Callable[[Any, str], Awaitable[Invitation | None]], ...] = ()
    taken_over: tuple[Callable[[Hall, str], Awaitable[object]], ...] = ()  # so that its page says so at once
    hellos: tuple[Callable[[Hall, Hello, Quota], Awaitable[Hello]], ...] = ()  # may say who somebody is
    routes: tuple[str, ...] = ()  # modules with `add_routes(site, hall, let_in)`, imported with FastAPI
    services: tuple[Callable[[Hall], object], ...] = ()  # made for each node, and found by `hall.service`
    due: tuple[tuple[float, Callable[[Hall], Awaitable[None]]], ...] = ()  # every so many seconds
    on_start: tuple[Callable[[Hall], Awaitable[None]], ...] = ()
    on_stop: tuple[Callable[[Hall], Awaitable[None]], ...] = ()


class Features:
    """Several as one, made quick to look things up in."""

    def __init__(self, *features: Feature) -> None:
        joined: dict[str, Any] = {
            point: tuple(chain.from_iterable(getattr(one, point) for one in features))
            for point in Feature.__struct_fields__
        }
        self.all = Feature(**joined)
        self.commands = Commands(self.all.commands, self.all.controls)
        self.handlers = dict(self.all.handlers)
        self._kinds = {kind.name: kind for kind in self.all.kinds}
        self._entries = {
            where: [entry for at, entry in self.all.entries if at == where] for where in get_args(Where)
        }

    def kind_of(self, table: Table) -> TableKind:
        return self._kinds.get(table.spec.kind, ORDINARY)

    def entries(self, where: Where, session: Any = None) -> tuple[Action, ...]:
        """Without a session, only those that are the same for everybody."""
        found: list[Action] = []
        for entry in self._entries[where]:
            if isinstance(entry, Action):
                found.append(entry)
            elif session is not None:
                found += entry(session)
        return tuple(found)
