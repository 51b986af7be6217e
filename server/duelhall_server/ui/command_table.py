"""The one table of commands. Each is entered by the file that does its work, and /help is made from it."""

from collections.abc import Awaitable, Callable
from typing import Any, Literal, TypeVar, get_args

from msgspec import Struct

from duelhall_server.table.state import Table
from duelhall_server.ui.intents import Intent, Run, Slash
from duelhall_server.ui.needs import ANYWHERE, PLAYING, Need
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.replies import Article
from duelhall_shared.scene import Control
from duelhall_shared.text import fold, quoted

Topic = Literal["game", "people", "records", "learning", "settings", "leaving"]  # in the order of /help
Work = TypeVar("Work", bound=Callable[[Any, str], Awaitable[Intent | None]])  # of a `Session`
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


COMMANDS: dict[str, Command] = {}  # by each name and alias
_CONTROLS: list[tuple[Control, Need]] = []


def add_control(control: Control, when: Need = ANYWHERE) -> None:
    """Shows a button at a table, for as long as its command is usable and `when` is met too."""
    command = COMMANDS.get(control.command.removeprefix("/").partition(" ")[0])
    if command is not None:
        usable, also = command.need.met, when.met
        when = Need(lambda table, seat: usable(table, seat) and also(table, seat))
    _CONTROLS.append((control, when))


def controls_at(table: Table, seat: int | None) -> tuple[Control, ...]:
    return tuple(control for control, when in _CONTROLS if when.met(table, seat))


def command_names() -> tuple[str, ...]:
    return tuple(sorted({command.name for command in COMMANDS.values() if command.help} | {"help"}))


def add_commands(*commands: Command) -> None:
    for command in commands:
        for name in (command.name, *command.aliases):
            assert name not in COMMANDS, f"/{name} is taken"
            COMMANDS[name] = command


def command(
    name: str, help: str, topic: Topic, need: Need = ANYWHERE, aliases: tuple[str, ...] = ()
) -> Callable[[Work], Work]:
    """Enters a function of the session and the argument, for a command that needs the hall."""

    def enter(work: Work) -> Work:
        add_commands(Command(name, help, topic, lambda use: Run(work, (use.argument,)), need, aliases))
        return work

    return enter


def read_command(text: str) -> Slash | None:
    if not text.startswith("/") and fold(text) not in _WITHOUT_SLASH:
        return None
    word, _, argument = text.removeprefix("/").strip().partition(" ")
    if fold(word) in _POWERS:
        raise Refusal(Code.NOT_ALLOWED, "That is a powerful command. Play 49;3 on your turn to reach it.")
    if fold(word) not in COMMANDS:
        raise Refusal(Code.NOT_UNDERSTOOD, f"There is no command {quoted('/' + word)}. /help lists them.")
    return Slash(fold(word), argument.strip())


def resolve(slash: Slash, table: Table | None, seat: int | None) -> Intent:
    found = COMMANDS[slash.name]
    if not found.need.met(table, seat):
        raise Refusal(Code.NOT_ALLOWED, f"/{found.name} {found.need.otherwise}.")
    return found.intent(Use(slash.argument, table, seat)) if callable(found.intent) else found.intent


def help_article(table: Table | None, seat: int | None) -> Article:
    usable = [c for name, c in COMMANDS.items() if name == c.name and c.help and c.need.met(table, seat)]
    usable.sort(key=lambda command: get_args(Topic).index(command.topic))
    hint = ("Some cells are off the board, and worth playing anyway: 99;99 and 49;3.",)
    return Article("Commands", hint * PLAYING.met(table, seat), tuple((f"/{c.name}", c.help) for c in usable))
