"""The commands: their names, when each is usable, and what /help says of it."""

from collections.abc import Callable

from msgspec import Struct

from duelhall_server.games.registry import load_game
from duelhall_server.table.state import Table
from duelhall_server.table.terms import cheats_allowed
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.replies import Page
from duelhall_shared.text import fold, quoted


class Need(Struct, frozen=True):
    """`met` gets the table that the player sits at or watches, if any, and whether they sit."""

    met: Callable[[Table | None, bool], bool]
    otherwise: str = ""


def _seated(also: Callable[[Table], bool], otherwise: str) -> Need:
    return Need(lambda table, seated: table is not None and seated and also(table), otherwise)


ANYWHERE = Need(lambda table, seated: True)
SEATED = _seated(lambda table: True, "is for the players at a table")
PLAYING = _seated(lambda table: table.stage == "playing", "is for the players of a game under way")
WITH_PERSON = _seated(lambda table: len(table.seats) == 2 and not table.bot, "needs a person opposite you")
CHEATS_ON = _seated(cheats_allowed, "is for tables where cheats are on")
GAME_OVER = Need(
    lambda table, seated: table is not None and table.stage == "over", "is for when a game is over"
)
HAS_PLAYED = Need(
    lambda table, seated: table is not None and table.round > table.in_game, "needs a finished game"
)
NOT_PLAYING = Need(lambda table, seated: not (table and seated and table.in_game), "is for between games")
AWAY_TOO_LONG = _seated(
    lambda table: table.stage == "playing" and any(seat.forfeitable for seat in table.seats),
    "is for when your opponent has been away for a while",
)
HAS_WORKSHOP = Need(
    lambda table, seated: table is None or (not table.in_game and bool(load_game(table.game).workshop)),
    "is for between games that are played with decks",
)


class Command(Struct, frozen=True):
    name: str
    help: str  # empty for those that are found, not listed
    need: Need = ANYWHERE
    aliases: tuple[str, ...] = ()


COMMANDS = (
    Command("msg", "send a message", SEATED, ("say", "chat")),
    Command("draw", "offer a draw", PLAYING, ("matchnul",)),
    Command("pass", "skip your turn", PLAYING, ("passe",)),
    Command("resign", "give up this game", PLAYING),
    Command("claim", "claim the win", AWAY_TOO_LONG),
    Command("mute", "hide their messages", SEATED, ("unmute",)),
    Command("fairplay", "switch cheats off", CHEATS_ON),
    Command("report", "tell the host", WITH_PERSON),
    Command("block", "never meet them again", WITH_PERSON),
    Command("review", "find the losing move", GAME_OVER),
    Command("save", "save the last game", HAS_PLAYED),
    Command("deck", "build your deck", HAS_WORKSHOP),
    Command("rules", "learn the game"),
    Command("stats", "your results"),
    Command("top", "the best players"),
    Command("history", "your past games", NOT_PLAYING),
    Command("games", "games to watch", NOT_PLAYING),
    Command("identity", "play on another device"),
    Command("sound", "sound on or off"),
    Command("motion", "animation on or off"),
    Command("menu", "the main menu", NOT_PLAYING),
    Command("quit", "leave; resigns a game", aliases=("exit",)),
    Command("help", "", aliases=("?", "aide")),
    Command("share", ""),
    Command("unblock", ""),
    Command("maisquefaitclement", ""),
)
_BY_NAME = {name: command for command in COMMANDS for name in (command.name, *command.aliases)}
_WITHOUT_SLASH = ("quit", "exit", "help", "?", "rules", "pass", "passe", "resign")
_POWERS = ("jegagnesijeveux", "inverser")


def read_command(text: str, table: Table | None, seated: bool) -> tuple[str, str] | None:
    """(name, argument), or None where the line is no command."""
    if not text.startswith("/") and fold(text) not in _WITHOUT_SLASH:
        return None
    word, _, argument = text.removeprefix("/").strip().partition(" ")
    if fold(word) in _POWERS:
        raise Refusal(Code.NOT_ALLOWED, "That is a powerful command. Play 49;3 on your turn to reach it.")
    command = _BY_NAME.get(fold(word))
    if command is None:
        raise Refusal(Code.NOT_UNDERSTOOD, f"There is no command {quoted('/' + word)}. /help lists them.")
    if not command.need.met(table, seated):
        raise Refusal(Code.NOT_ALLOWED, f"/{command.name} {command.need.otherwise}.")
    return ("unmute" if fold(word) == "unmute" else command.name), argument.strip()


def help_page(table: Table | None, seated: bool) -> Page:
    usable = tuple((f"/{c.name}", c.help) for c in COMMANDS if c.help and c.need.met(table, seated))
    hint = ("Some cells are off the board, and worth playing anyway: 99;99 and 49;3.",)
    return Page("Commands", hint if PLAYING.met(table, seated) else (), usable)
