"""The rules of `party`, with pictures."""

from duelhall_server.games.party import grid
from duelhall_server.games.party.show import captions
from duelhall_server.games.party.show.board import bomb_mark
from duelhall_server.games.party.show.minigame import pictured
from duelhall_server.games.party.state import CALM_FROM_TURN, Hand, Thing
from duelhall_server.kit.options import Options
from duelhall_shared.scene import Board, Passage

_EXAMPLE = Hand(
    (Thing("paper", "paper"), Thing("scissors", "paper"), Thing("scissors", "stone")), riddle=True
)
_BLAST = ("2,1", "2,2", "2,4", "1,3", "3,3", "4,3")
COVER = Board(("X.OX", "OO.X", ".XO.", "O..X"), last=("2,3",), marks=(bomb_mark("2,3"),))


def explain(options: Options) -> tuple[Passage, ...]:
    rate, seconds = options["event_rate"], options["pick_seconds"]
    goal = Passage(
        "Goal",
        "Fill a whole row, column or diagonal. A full board is a draw. "
        "The longer straw starts the first game, and the loser the next.",
        board=Board(("X.O", "OX.", "..X"), line=("1,1", "2,2", "3,3")),
    )
    if not rate:
        calm = Passage("Surprises", "There are none at this table, so the board stays 3×3.")
        return goal, calm, Passage("Typing", "2,3 is row 2, column 3. So is c2.", typed=True)
    often = "every mark sets" if rate == 1 else f"{rate * 100:.3g}% of marks set"
    surprises = Passage(
        "Surprises",
        f"Until turn {CALM_FROM_TURN}, {often} one off.",
        (
            f"The board grows (up to {grid.LARGEST}×{grid.LARGEST}), and the line that you need with it.",
            "It shrinks, and outer marks fall off. A line left whole wins at once.",
            "You dig up a bomb, and your opponent gets it.",
            "You both play rock, paper, scissors, for a bomb.",
        ),
        Board(("X.O.", "OX..", "....", "...."), last=("1,4", "2,4", "3,4", "4,1", "4,2", "4,3", "4,4")),
    )
    bomb = Passage(
        "Bombs",
        "Instead of marking, drop one on an empty cell. It clears that row and column, your own marks too.",
        board=Board(("X.O.", "OO.O", ".XX.", "...X"), last=_BLAST, marks=(bomb_mark("2,3"),)),
    )
    clock = f" You have {seconds} s." if seconds else ""
    minigame = Passage(
        "Rock, paper, scissors",
        "Your three objects are one of each kind, but some look like two. Work them out: "
        f"{captions.reasoning(_EXAMPLE, _EXAMPLE.things[2])}. "
        f"The object that you hold up is seen. Your pick is secret and final, so you can bluff.{clock}",
        items=tuple(pictured(captions.name(thing), "", thing) for thing in _EXAMPLE.things),
    )
    typing = Passage(
        "Typing", "2,3 (row, column) marks a cell. Also bomb 2,3, hold 1 and pick 1.", typed=True
    )
    return goal, surprises, bomb, minigame, typing
