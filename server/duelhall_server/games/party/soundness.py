"""Whether a position from a file is one that the rules and the bots can work with."""

from duelhall_server.games.party.state import Hand, State


def is_sound(state: State) -> bool:
    return (
        len(state.cells) in (9, 16, 25)
        and set(state.cells) <= set("XO.")
        and (state.last is None or 0 <= state.last < len(state.cells))
        and 0 <= state.event_rate <= 1
        and min(state.bombs.x, state.bombs.o, state.pick_seconds) >= 0
        and (state.hands is None or (_is_sound_hand(state.hands.x) and _is_sound_hand(state.hands.o)))
    )


def _is_sound_hand(hand: Hand) -> bool:
    return len(hand.things) == 3 and {hand.held, hand.pick} <= {None, *hand.things}
