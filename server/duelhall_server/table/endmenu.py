"""After a game: what each player wishes, and going on once they agree."""

from functools import cache
from typing import NamedTuple

from duelhall_server.games.registry import find_game, load_game
from duelhall_server.kit.levels import find_level
from duelhall_server.kit.options import parse_options
from duelhall_server.table import rounds, seating
from duelhall_server.table.draft import Draft, put
from duelhall_server.table.menus import Entry, as_choices
from duelhall_server.table.state import PLAYERS, Move, Table
from duelhall_shared.errors import invalid_move
from duelhall_shared.scene import Choice
from duelhall_shared.text import quoted

REVIEW = Entry("review", "Review the game", key="r")
_QUIT = Entry("quit", "Quit")
_MAIN_MENU = Entry("menu", "Main menu")


class EndMenu(NamedTuple):
    entries: tuple[Entry, ...]
    legal: tuple[str, ...]
    choices: tuple[Choice, ...]


def end_menu(table: Table, seat: int) -> EndMenu:
    opponent = table.seats[1 - seat]
    return _menu(opponent.bot is not None, opponent.left, table.wishes[seat], table.wishes[1 - seat])


@cache
def _menu(solo: bool, alone: bool, mine: str, theirs: str) -> EndMenu:
    entries = (_MAIN_MENU, _QUIT) if alone else _entries(solo, mine, theirs)
    return EndMenu((*entries, REVIEW), tuple(entry.word for entry in entries), as_choices((*entries, REVIEW)))


def _entries(solo: bool, mine: str, theirs: str) -> tuple[Entry, ...]:
    def wish(word: str, label: str, key: str = "", aliases: tuple[str, ...] = ()) -> Entry:
        return Entry(word, label, "their choice" * (word == theirs), key, aliases, word == mine)

    entries = [
        wish("replay", "Replay", aliases=("again", "rematch")),
        wish("reset", "Replay, reset score"),
        _QUIT,
    ]
    if solo:
        entries.append(Entry("difficulty", "Change difficulty", aliases=("level",)))
    entries += [Entry("game", "Change game", chosen=mine.startswith("game ")), _MAIN_MENU]
    if theirs.startswith("game "):
        entries.append(wish(theirs, f"Play {load_game(theirs[5:]).title}", "y", ("yes", "oui")))
    return tuple(entries)


def describe_wish(wish: str) -> str:
    if wish.startswith("game "):
        return f"play {load_game(wish[5:]).title}"
    return "replay" if wish == "replay" else "replay and reset the score"


def choose(draft: Draft, seat: int, action: str) -> None:
    """`action` is a word of the menu, or "game NAME" or "difficulty LEVEL" from the menus behind it."""
    table = draft.table
    word, _, argument = action.partition(" ")
    offered = end_menu(table, seat).legal
    if (word not in offered and word != REVIEW.word) or (argument and word not in ("game", "difficulty")):
        raise invalid_move(f"The game is over, and {quoted(action)} is none of {', '.join(offered)}")
    if table.seats[seat].dialog:
        draft.change_seat(seat, dialog="")
    if word in ("quit", "menu", "review"):
        if word != "review":
            seating.leave(draft, seat)
        draft.service = (word, "")
    elif word in ("game", "difficulty") and not argument:
        draft.change_seat(seat, dialog=word)
    else:
        _wish(draft, seat, f"game {find_game(argument).name}" if word == "game" else action)


def _wish(draft: Draft, seat: int, wish: str) -> None:
    table = draft.table
    if table.wishes[seat] == wish:
        return
    table.wishes = put(table.wishes, seat, wish)
    table.earlier_moves = (*table.earlier_moves[-9:], Move(table.seq, seat, wish, "", True))
    if not table.bot and table.wishes[1 - seat] != wish:
        draft.say(f"{draft.name(seat)} wants to {describe_wish(wish)}.", to=PLAYERS)
        return
    word, _, argument = wish.partition(" ")
    table.notes = ()
    if word == "difficulty":
        seating.seat_bot(draft, find_level(argument))
    if word in ("reset", "difficulty"):
        table.wins, table.draws = (0, 0), 0
    if word == "game" and argument != table.game:
        draft.game, table.game, table.cards = load_game(argument), argument, draft.world.cards_for(argument)
        table.options = parse_options(draft.game.options, {})
        table.last_loser = None
    rounds.seal(draft)
