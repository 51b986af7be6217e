"""The lessons of `triad`, with both hands open."""

from collections.abc import Callable

from duelhall_server.games.triad.captures import place
from duelhall_server.games.triad.card_list import own_cards
from duelhall_server.games.triad.state import CELL_NAMES, EMPTY, State, action_name, holder
from duelhall_server.kit.lessons import Lesson, Task
from duelhall_server.kit.puzzles import Turn


def _position(x: str, o: str, *rules: str) -> State:
    """Each hand is five names, and one that is followed by @ and a cell lies on the board."""
    by_name = {card.name: card for card in own_cards()}
    entries = [entry.partition("@") for entry in f"{x}; {o}".split("; ")]
    placed = {cell: number for number, (_, _, cell) in enumerate(entries)}
    board = tuple(placed.get(cell, EMPTY) for cell in CELL_NAMES)
    return State(
        ("all_open", *rules),
        tuple(by_name[name] for name, _, _ in entries),
        tuple(range(len(entries))),
        board=board,
        owners="".join("." if number == EMPTY else holder(number) for number in board),
    )


def _took_all(state: State) -> bool:
    return state.mover not in state.owners


def _capture(state: State) -> Turn:
    return tuple(action_name(move) for move in state.moves() if place(state, move)[1])[:1]


def _lesson(
    name: str, title: str, state: State, goal: str, example: str, wrong: str, moral: str,
    is_right: Callable[[State], bool] = _took_all,
) -> Lesson[State]:  # fmt: skip
    task = Task(goal, (example,), wrong, is_right, punish=_capture)
    return Lesson(name, title, state, (task,), moral, {"rules": list(state.rules)})


LESSONS = (
    _lesson(
        "capture",
        "Take a card",
        _position(
            "Attic Bat@2,2; Cinder Moth; Lost Lamb; Turnip Lad; Wick Sprite",
            "Barn Mouse; Ditch Frog; Button Crab; Moss Snail; Sock Thief",
        ),
        "Choose a card, and then a cell beside Coach's. Where the two touch, your number must be the higher.",
        "1@3,2",
        "Only the two numbers that touch count, and a tie takes nothing. Try your 6 under Coach's 2.",
        "It is yours now. Own more cards when the board is full, and you win. One left in a hand counts.",
    ),
    _lesson(
        "corner",
        "Hide your weak sides",
        _position(
            "Attic Bat; Fog Gnat; Cinder Moth; Turnip Lad; Sock Thief",
            "Acorn Squire; Barn Mouse; Paper Crane; Windup Hound; Dune Skink",
        ),
        "Now you are X. In a corner, a card shows only two sides. Place one that none of Coach's can take.",
        "2@1,1",
        "Coach had a higher number for an open side. Find a card with two 6s, and a corner that suits it.",
        "Turn weak sides to the edge, or to cards that are already there. On a card, A means 10.",
        lambda state: not _capture(state),
    ),
    _lesson(
        "same",
        "A special rule: Same",
        _position(
            "Cog Surgeon@1,2; Tower Owl@2,1; Lost Lamb; Turnip Lad; Wick Sprite",
            "Ditch Frog@3,3; Cinder Moth; Bell Ringer; Loose Screw; Paper Crane",
            "same",
        ),
        "With the rule Same, a card that equals two touching numbers takes both cards. Take both.",
        "3@1,1",
        "The top left corner touches two 6s. Which card has a 6 on the right and at the bottom?",
        "With Same, weak cards can take strong ones. The table names the special rules that are in force.",
    ),
    _lesson(
        "plus",
        "Plus, and a combo",
        _position(
            "Coal Stag@1,2; Kiln Keeper@2,1; Attic Bat@1,3; Turnip Lad; Wick Sprite",
            "Ditch Frog@3,3; Barn Mouse@3,2; Cinder Moth; Pantry Ghost; Tin Beetle",
            "plus",
        ),
        "With Plus, add each of your numbers to the one that it touches. "
        "Two equal sums take both cards. Try the top left corner.",
        "4@1,1",
        "The corner touches an 8 and a 7. Your right side + 8 must equal your bottom + 7.",
        "Cards taken by Same or Plus attack their own neighbours: that combo took the third.",
    ),
)
