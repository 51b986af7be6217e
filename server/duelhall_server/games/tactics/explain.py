"""The rules of `tactics`, with pictures."""

from duelhall_server.games.tactics.drawings import DRAWINGS
from duelhall_server.games.tactics.grid import NAMES
from duelhall_server.games.tactics.numbers import HAND_SIZE, LAST_TURN, POWERS, Numbers
from duelhall_shared.scene import Board, Item, Mark, Passage

COVER = Board(
    ("...O..", ".XO.#.", ".OXX..", "#XXOO.", ".XO.X.", ".O...."),
    "stones",
    marks=(
        *(Mark(cell, words="a wall", drawing=DRAWINGS["wall"]) for cell in ("2,5", "4,1")),
        *(Mark(cell, guarded=True, words="shielded") for cell in ("3,3", "4,4")),
    ),
)


def _turn(numbers: Numbers) -> Passage:
    gain = f"You gain 1 energy (up to {numbers.most_energy}) and draw up to {HAND_SIZE} hidden cards."
    if numbers.actions == 1:
        return Passage("Your turn", f"{gain} Then take one action: a free stone, a card or Shield.")
    return Passage(
        "Your turn",
        f"{gain} Then take up to {numbers.actions} actions: one free stone, cards, Shield. "
        "End turn stops early. Combine them: remove a blocker, then play where it stood.",
        board=Board((".......", "OXXOXX.", "..O...."), "stones", marks=(Mark("2,4", hinted=True),)),
    )


def _powers(numbers: Numbers) -> Passage:
    does = {
        "wall": f"Closes an empty cell to both sides for {numbers.wall_turns} of your turns.",
        "push": "Moves any stone to an empty cell next to it, or diagonally.",
        "remove": "Takes an opposing stone off the board.",
        "double": "Places a stone more, but you cannot win in that turn.",
        "shield": f"No card: keeps your stone from Push and Remove for {numbers.shield_turns} turns, "
        f"and is ready again after {numbers.cooldown}.",
    }
    items = (Item(f"{p.title()} ({numbers.cost(p)})", does[p], drawing=DRAWINGS[p]) for p in POWERS)
    return Passage("Cards", "Each costs the energy shown.", items=tuple(items))


def explain(numbers: Numbers) -> tuple[Passage, ...]:
    bonus = numbers.bonus
    extra = "extra energy" + ("" if bonus.stone is None else f" and a stone on {NAMES[bonus.stone]}")
    goal = Passage(
        "Goal",
        f"Five or more in a row, in any direction. A full board or turn {LAST_TURN} is a draw. "
        f"O moves second, and gets {extra}.",
        board=Board(("..O.O..", ".XXXXX.", "...OO.."), "stones", line=("2,2", "2,3", "2,4", "2,5", "2,6")),
    )
    typing = "5,5 (row, column) is a stone. Also wall 5,5, push 5,5 5,6" + ", end" * (numbers.actions > 1)
    return goal, _turn(numbers), _powers(numbers), Passage("Typing", f"{typing}.", typed=True)
