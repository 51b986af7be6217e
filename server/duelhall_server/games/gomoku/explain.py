"""The rules of `gomoku`, with pictures."""

from duelhall_server.games.gomoku.coordinates import middle
from duelhall_server.games.gomoku.view import forbidden_marks, in_a_row
from duelhall_server.kit.cells import cell_name, split_rows
from duelhall_server.kit.options import Options
from duelhall_shared.scene import Board, Mark, Passage

COVER = Board(
    ("..O...X", ".XOO.X.", "..OXX..", ".OOXXXO", "..XO.O.", ".O.X...", "......."),
    "stones",
    last=("1,7",),
    line=("1,7", "2,6", "3,5", "4,4", "5,3"),
)

_TWO_THREES = "".join(("......O", ".O..X..", "....X..", "..XX...", ".O.....", "..O....", "......."))


def _strip(size: int, stones: int, wins: bool = False, open_ends: bool = False) -> Board:
    """Three rows of the board, with X's stones along the middle one."""
    width = min(size, max(stones + 2, 7))
    start = (width - stones) // 2
    above = "".join(
        "O" if start <= column < start + stones and column % 2 else "." for column in range(width)
    )
    below = "".join(
        "O" if start < column < start + stones and not column % 2 else "." for column in range(width)
    )
    line = tuple(cell_name(2, start + n + 1) for n in range(stones)) if wins else ()
    ends = (start, start + stones + 1) if open_ends else ()
    marks = tuple(Mark(cell_name(2, column), ghost="X") for column in ends)
    return Board(
        (above, ("." * start + "X" * stones).ljust(width, "."), below), "stones", line=line, marks=marks
    )


def explain(options: Options) -> tuple[Passage, ...]:
    size, k = options["size"], options["k"]
    exact, renju = options["exact"] and k < size, options.get("renju")
    longer = "A longer line wins for O alone. " if renju else "A longer line wins too. "
    passages = [
        Passage(
            "Goal",
            f"Take turns to put a stone on the {size}×{size} board. The first with "
            f"{'exactly ' * exact}{in_a_row(k)} wins: across, down or diagonally. "
            f"{longer * (k < size and not exact)}A full board is a draw.",
            board=_strip(size, k, wins=True),
        )
    ]
    if exact:
        text = f"{in_a_row(k + 1).capitalize()} or more does not win, and play goes on."
        passages.append(Passage("Too long", text, board=_strip(size, k + 1)))
    if renju:
        passages.append(
            Passage(
                "Renju",
                "X starts, and in return has forbidden points, marked (!). Unless it makes exactly five, "
                "no stone of X's may make:",
                (
                    "Six or more in a row.",
                    "Two fours, even on one line. A four is one stone short of five.",
                    "Two threes. A three counts if X could legally make it an open four.",
                ),
                Board(split_rows(_TWO_THREES, 7), "stones", marks=forbidden_marks(_TWO_THREES, 7)),
            )
        )
        text = "O may play anywhere, and wins with a four that X could block only on a forbidden point."
        passages.append(Passage("Traps", text))
    if k < size:
        text = (
            f"{in_a_row(k - 1).capitalize()} with both ends free cannot be stopped, so block such a line "
            "one stone sooner. To win, make two threats with one stone."
        )
        passages.append(Passage("Threats", text, board=_strip(size, k - 1, open_ends=True)))
    typing = f"a1 is at the bottom left, and {middle(size)} in the middle."
    if options["opening"] == "swap2":
        passages.append(
            Passage(
                "Swap2",
                "One player sets up three stones, X, O and X, as evenly as they can. The other chooses:",
                (
                    "Take X, and the first player moves as O.",
                    "Take O, and move.",
                    "Add two, an O and an X, and let the first player choose a side. O then moves.",
                ),
                Board(("X..", ".O.", ".X."), "stones"),
            )
        )
        typing += " The choices are take X, take O and add two."
    return (*passages, Passage("Typing", typing, typed=True))
