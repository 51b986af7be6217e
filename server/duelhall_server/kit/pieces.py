"""Pieces that many games share: dice and playing cards."""

from duelhall_server.kit.paths import OUTLINE, WHITE, box, dots
from duelhall_shared.drawings import Drawing, Shape
from duelhall_shared.layouts import Piece

_PIPS = ("5", "37", "357", "1379", "13579", "134679")  # as on a keypad
_SUITS = {"spades": "♠", "hearts": "♥", "diamonds": "♦", "clubs": "♣"}
_RANKS = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}
_RED, _BLUE = "#c62828", "#35508f"


def _die(number: int) -> Piece:
    pips = ((29 + 21 * ((int(key) - 1) % 3), 29 + 21 * ((int(key) - 1) // 3)) for key in _PIPS[number - 1])
    face = Shape("M24 8h52q16 0 16 16v52q0 16-16 16H24Q8 92 8 76V24Q8 8 24 8z", WHITE, OUTLINE, 4)
    picture = Drawing((face, dots(OUTLINE, 16, *pips)))
    return Piece(f"die showing {number}", str(number), str(number), picture, colour=OUTLINE, ground=WHITE)


DICE = tuple(map(_die, range(1, 7)))
_BACK = Drawing(
    (
        Shape(box(14, 3, 72, 94), WHITE, OUTLINE),
        Shape(box(20, 9, 60, 82), _BLUE),
        Shape("M50 18 72 50 50 82 28 50zM50 36l10 14-10 14-10-14z", stroke=WHITE, width=3),
    )
)
CARD_BACK = Piece("card face down", "▒▒", "??", _BACK, colour=WHITE, ground=_BLUE)


def playing_card(rank: str, suit: str) -> Piece:
    """Its letter is the rank and the suit's initial: "10H"."""
    name, colour = f"{_RANKS.get(rank, rank)} of {suit}", _RED if suit in ("hearts", "diamonds") else OUTLINE
    return Piece(name, rank + _SUITS[suit], rank + suit[0].upper(), colour=colour, ground=WHITE)
