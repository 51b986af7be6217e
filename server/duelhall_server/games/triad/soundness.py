"""Whether a position from a file is one that the rules and the engine can work with."""

from duelhall_server.games.triad.cards import ACE, HAND, LONGEST_TEXT, MOST_STARS, Card
from duelhall_server.games.triad.decks import DECK_RULES
from duelhall_server.games.triad.options import RULES, conflict
from duelhall_server.games.triad.state import CELLS, EMPTY, MOST_ROUNDS, State
from duelhall_shared.text import first_unsafe

_NUMBERS = range(2 * HAND)


def is_sound(state: State) -> bool:
    placed = [number for number in state.board if number != EMPTY]
    return (
        set(state.rules) <= set(RULES)
        and not conflict(state.rules)
        and state.deck_rule in DECK_RULES
        and len(state.cards) == len(state.origins) == 2 * HAND
        and all(map(_is_sound_card, state.cards))
        and len(state.board) == len(state.owners) == CELLS
        and len(set(placed)) == len(placed)
        and all(number in _NUMBERS for number in (*placed, *state.face_up))
        and all(
            owner in ("." if at == EMPTY else "XO")
            for at, owner in zip(state.board, state.owners, strict=True)
        )
        and 1 <= state.round <= MOST_ROUNDS
        and len(state.hand(state.opener)) == HAND - (len(placed) + 1) // 2
        and state.forced in (None, *state.hand(state.mover))
        and state.last in (None, *range(CELLS))
        and all(0 <= points <= 4 * HAND for points in (state.points.x, state.points.o))
    )


def _is_sound_card(card: Card) -> bool:
    return (
        len(card.values) == 4
        and all(1 <= value <= ACE for value in card.values)
        and 1 <= card.stars <= MOST_STARS
        and all(len(text) <= LONGEST_TEXT and not first_unsafe(text) for text in (card.name, card.kind))
    )
