"""Typed commands, and the buttons that send them at a table. /help is made from these."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Literal, get_args

from msgspec import Struct

from duelhall_server.table.state import Table
from duelhall_server.ui.intents import Intent, Run, Slash
from duelhall_server.ui.needs import ANYWHERE, PLAYING, Need
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.replies import Article
from duelhall_shared.scene import Control
from duelhall_shared.text import fold, quoted

Topic = Literal["game", "people", "records", "learning", "settings", "leaving"]  # in the order of /help
_WITHOUT_SLASH = ("quit", "exit", "help", "?", "rules", "pass", "passe", "resign")
_POWERS = ("jegagnesijeveux", "inverser")


class Use(Struct, frozen=True):
    """A command being used: its argument, and where the player is."""

    argument: str
    table: Table | None
    seat: int | None


class Command(Struct, frozen=True):
    name: str
    help: str  # empty for those that are found, not listed
    topic: Topic
    intent: Intent | Callable[[Use], Intent]
    need: Need = ANYWHERE
    aliases: tuple[str, ...] = ()
    useful: Need = ANYWHERE  # elsewhere it is not listed, and gets the table's own refusal


def command(
    name: str, help: str, topic: Topic, need: Need = ANYWHERE, aliases: tuple[str, ...] = ()
) -> Callable[[Callable[[Any, str], Awaitable[Intent | None]]], Command]:
    """Makes a command of a function of the session and the argument."""
    return lambda work: Command(name, help, topic, lambda use: Run(work, (use.argument,)), need, aliases)


class TableControl(Struct, frozen=True):
    """A button at a table, for as long as its command is usable and `when` is met too.

    The answers are remembered, so both may ask of the table only what `table_memo.py` keeps them by.
    """

    control: Control
    when: Need = ANYWHERE


class Commands:
    def __init__(self, commands: Sequence[Command], controls: Sequence[TableControl]) -> None:
        self.by_name = {name: one for one in commands for name in (one.name, *one.aliases)}
        assert len(self.by_name) == sum(1 + len(one.aliases) for one in commands), "a name is taken twice"
        self.names = tuple(sorted({one.name for one in commands if one.help} | {"help"}))
        self._listed = sorted(
            (one for one in commands if one.help), key=lambda c: get_args(Topic).index(c.topic)
        )
        self._controls = [(one.control, self._need_of(one.control).met, one.when.met) for one in controls]

    def _need_of(self, control: Control) -> Need:
        found = self.by_name.get(control.command.removeprefix("/").partition(" ")[0])
        return found.need if found else ANYWHERE

    def controls_at(self, table: Table, seat: int | None) -> tuple[Control, ...]:
        return tuple(
            control for control, usable, when in self._controls if usable(table, seat) and when(table, seat)
        )

    def read(self, text: str) -> Slash | None:
        if not text.startswith("/") and fold(text) not in _WITHOUT_SLASH:
            return None
        word, _, argument = text.removeprefix("/").strip().partition(" ")
        if fold(word) in _POWERS:
            raise Refusal(Code.NOT_ALLOWED, "That is a powerful command. Play 49;3 on your turn to reach it.")
        return Slash(self._find(word).name, argument.strip())

    def _find(self, word: str) -> Command:
        if found := self.by_name.get(fold(word)):
            return found
        raise Refusal(Code.NOT_UNDERSTOOD, f"There is no command {quoted('/' + word)}. /help lists them.")

    def resolve(self, slash: Slash, table: Table | None, seat: int | None) -> Intent:
        found = self._find(slash.name)
        if not found.need.met(table, seat):
            raise Refusal(Code.NOT_ALLOWED, f"/{found.name} {found.need.otherwise}.")
        return found.intent(Use(slash.argument, table, seat)) if callable(found.intent) else found.intent

    def help(self, table: Table | None, seat: int | None) -> Article:
        usable = (one for one in self._listed if one.need.met(table, seat) and one.useful.met(table, seat))
        hint = ("Some cells are off the board, and worth playing anyway: 99;99 and 49;3.",)
        return Article(
            "Commands", hint * PLAYING.met(table, seat), tuple((f"/{c.name}", c.help) for c in usable)
        )
