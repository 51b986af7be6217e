"""The swap2 opening: its choices, and what is said about them."""

from msgspec.structs import replace

from duelhall_server.games.gomoku.coordinates import label
from duelhall_server.games.gomoku.rules import Stage, State
from duelhall_server.kit.game import Step, Tell
from duelhall_server.kit.sides import other

TAKE_X, TAKE_O, ADD_TWO = "take X", "take O", "add two"
CHOICES: dict[Stage, tuple[str, ...]] = {"offer": (TAKE_X, TAKE_O, ADD_TWO), "choice": (TAKE_X, TAKE_O)}
STONES_AT = {"three": (0, 1, 2), "offer": (3,), "two": (3, 4), "choice": (5,)}  # by stage
SPELLINGS = {
    **dict.fromkeys(("take x", "takex", "x"), TAKE_X),
    **dict.fromkeys(("take o", "takeo", "take 0", "o"), TAKE_O),
    **dict.fromkeys(("add two", "add 2", "add", "place two", "place 2"), ADD_TWO),
}
ANNOUNCEMENT = Tell("Swap2: {X} places three stones (X, O, X), and then {O} chooses a side.")


def after_stone(before: State, after: State, index: int) -> Step[State]:
    """One of the opening's stones, which `after` already has on its board."""
    text = f"{{{before.mover}}} places an {before.next_stone} on {label(index, before.size)}."
    if after.stones in (3, 5) and not after.line:
        stage: Stage = "offer" if after.stones == 3 else "choice"
        after = replace(after, stage=stage, mover=other(before.mover), turn=before.turn + 1)
    return Step(after, (Tell(text),))


def choose(state: State, action: str) -> Step[State]:
    chooser, opponent = f"{{{state.mover}}}", f"{{{other(state.mover)}}}"
    if action == ADD_TWO:
        text = f"{chooser} adds an O and an X, and then {opponent} chooses a side."
        return Step(replace(state, stage="two"), (Tell(text),))
    if action == TAKE_X:
        text, turn = f"{chooser} takes X, so {opponent} is O and moves.", state.turn + 1
    else:
        text, turn = f"{chooser} takes O and moves. {opponent} is X.", state.turn
    return Step(replace(state, stage="play", mover="O", turn=turn), (Tell(text),), action[-1] != state.mover)
