"""The lessons of `tactics`."""

from collections.abc import Callable

from duelhall_server.games.tactics.actions import END
from duelhall_server.games.tactics.game import DEFAULT_ACTIONS, GAME
from duelhall_server.games.tactics.grid import NAMES
from duelhall_server.games.tactics.numbers import CARDS, VERSIONS, Card
from duelhall_server.games.tactics.puzzles.search import own_win
from duelhall_server.games.tactics.state import Kit, State
from duelhall_server.kit.lessons import Lesson, Task, first_legal
from duelhall_server.kit.puzzles import Turn
from duelhall_server.kit.sides import BySide

_NUMBERS = VERSIONS[GAME.version][DEFAULT_ACTIONS]


def _kit(energy: int, *hand: Card) -> Kit:
    deck = tuple(card for card in CARDS for _ in range(_NUMBERS.copies - hand.count(card)))
    return Kit(energy, deck, hand)


def _position(x: str, o: str, own: Kit, coach: Kit | None = None) -> State:
    holders = dict.fromkeys(x.split(), "X") | dict.fromkeys(o.split(), "O")
    kits = BySide(own, coach or _kit(0, "push", "remove", "double"))
    return State(_NUMBERS, kits, "".join(holders.get(name, ".") for name in NAMES), turn=9)


def _holds(state: State, *cells: str) -> bool:
    return any(state.cells[NAMES.index(cell)] == "X" for cell in cells)


def _stone(*cells: str) -> Callable[[State], Turn]:
    choose = first_legal(GAME, *cells)
    return lambda state: (*choose(state), END) if choose(state) else ()


def _win(state: State) -> Turn:
    plan = own_win(state)
    return tuple(map(str, plan.actions)) if plan else ()


def _is_safe(state: State) -> bool:
    return not _win(state)


LESSONS: tuple[Lesson[State], ...] = (
    Lesson(
        "turn",
        "A turn",
        _position("5,4 5,5 5,6", "4,4 6,6 3,7", _kit(0, "push", "remove", "remove")),
        (
            Task(
                "A turn has up to two actions, and one may be a free stone. "
                "Put it on 5,7 (row 5, column 7), and then end your turn.",
                ("5,7", END),
                "Put the stone right at one end of your three, to make four in a row.",
                lambda state: _holds(state, "5,3", "5,7"),
                _stone("5,3", "5,7"),
            ),
            Task(
                "Five in a row win, and O could block only one end. Finish.",
                ("5,8",),
                "The other end was open.",
            ),
        ),
        "Each turn also brings 1 energy, which pays for cards.",
    ),
    Lesson(
        "remove",
        "Remove, then place",
        _position("5,3 5,4 5,5 5,6", "5,2 5,7 4,4 6,5", _kit(3, "remove", "wall", "wall")),
        (
            Task(
                "Your four is blocked, but you have 3 energy. Play Remove on a blocker, "
                "and then your free stone where it stood.",
                ("remove 5,7", "5,7"),
                "First Remove, on 5,2 or 5,7. Then the stone, on that same cell.",
            ),
        ),
        "With 3 energy, even a blocked four is a threat. So watch their energy.",
    ),
    Lesson(
        "push",
        "Push, then place",
        _position("5,3 5,4 5,5 4,7", "5,2 4,4 6,5 7,7", _kit(3, "push", "wall", "wall")),
        (
            Task(
                "Push moves any stone by one cell. Your row lacks two: push your stray stone into it, "
                "and place the fifth.",
                ("push 4,7 5,7", "5,6"),
                "Push the stone from 4,7 to 5,6 or 5,7. Then put your free stone on the other.",
            ),
        ),
        "Push can also shove a blocker out of the way.",
    ),
    Lesson(
        "wall",
        "Block twice",
        _position("4,4 6,5 3,7 7,3", "5,3 5,4 5,5 5,6", _kit(2, "wall", "double", "remove")),
        (
            Task(
                "O's four is open at both ends. Close one with your stone, the other with Wall or Double.",
                ("5,2", "wall 5,7"),
                "One end was still open. Both 5,2 and 5,7 must be closed in this turn.",
                _is_safe,
                punish=_win,
            ),
        ),
        "A wall falls after some turns. Double gives a second stone, but never in a turn that wins.",
    ),
    Lesson(
        "shield",
        "Shield",
        _position(
            "4,2 4,4 6,5 3,7",
            "5,1 5,2 5,3 5,4",
            _kit(0, "push", "remove", "remove"),
            _kit(2, "remove", "wall", "wall"),
        ),
        (
            Task(
                "Block O's four. But O will have 3 energy, enough to Remove your blocker. "
                "Shield is free: guard your new stone with it.",
                ("5,5", "shield 5,5"),
                "Put your stone on 5,5 first. Then play Shield on it.",
                _is_safe,
                punish=_win,
            ),
        ),
        "Nobody can push or remove a shielded stone. Shield is ready again two turns later.",
    ),
)
