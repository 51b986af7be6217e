"""The nine objects of the minigame, and the other pictures that stages share."""

from typing import NamedTuple

from duelhall_server.games.party.state import MATERIALS, SHAPES, Material, Thing
from duelhall_shared.scene import Ink, Side

Art = tuple[str, ...]
WIDTH, HEIGHT = 13, 5


class Picture(NamedTuple):
    material: str  # the caption's first half, which misleads
    shape: str  # its second half, which tells
    art: Art

    @property
    def caption(self) -> str:
        return f"{self.material} {self.shape}"


INKS: dict[Material, Ink] = {"stone": "grey", "paper": "yellow", "steel": "blue"}
UNDISGUISED = {shape: Thing(shape, material) for shape, material in zip(SHAPES, MATERIALS, strict=True)}

# fmt: off
PICTURES = {
    Thing("rock", "stone"): Picture("stone worn", "into a rock", (
        "    ▄▄▓▓▄    ",
        "  ▄▓▓▒▓▓▓▓▄  ",
        " ▓▓▒▓▓▓▒▓▓▓▄ ",
        " ▓▓▓▓▒▓▓▓▒▓▓ ",
        "  ▀▀▓▓▓▓▓▀▀  ",
    )),
    Thing("rock", "paper"): Picture("paper wadded", "into a rock", (
        r"    .-^-.    ",
        r"  /\ ~/ \`.  ",
        r" ( ~\/~~/_ ) ",
        r" (_/~ \/ ~\) ",
        r"  `-._/\_.'  ",
    )),
    Thing("rock", "steel"): Picture("steel melted", "into a rock", (
        "    ▄▄▄▄▄  + ",
        "  ▄█▀▄████▄  ",
        " ██ ████████ ",
        " ███████████ ",
        "  ▀▀█████▀▀  ",
    )),
    Thing("paper", "stone"): Picture("stone sliced", "into a sheet", (
        "  ┌───────┐  ",
        "  │▓▒▓▓▓▒▓│  ",
        "  │▓▓▓▒▓▓▓│  ",
        "  │▒▓▓▓▓▒▓│  ",
        "  └───────┘  ",
    )),
    Thing("paper", "paper"): Picture("paper cut", "into a sheet", (
        "  ┌───────┐  ",
        "  │ ~~~ ~ │  ",
        "  │ ~ ~~~ │  ",
        "  │ ~~~   │  ",
        "  └───────┘  ",
    )),
    Thing("paper", "steel"): Picture("steel rolled", "into a sheet", (
        "  ╔═══════╗+ ",
        "  ║o  // o║  ",
        "  ║  //   ║  ",
        "  ║o//   o║  ",
        "  ╚═══════╝  ",
    )),
    Thing("scissors", "stone"): Picture("stone carved", "into scissors", (
        "  ▓▄     ▄▓  ",
        "   ▀▓▄ ▄▓▀   ",
        "     ▒▓▒     ",
        " ▄▀▀▓▀ ▀▓▀▀▄ ",
        " ▀▄▄▀   ▀▄▄▀ ",
    )),
    Thing("scissors", "paper"): Picture("paper folded", "into scissors", (
        r"  |\     /|  ",
        r"   \~\ /~/   ",
        r"     >X<     ",
        r"  /~\/ \/~\  ",
        r"  \_/   \_/  ",
    )),
    Thing("scissors", "steel"): Picture("steel forged", "into scissors", (
        r"  \\     //+ ",
        r"    \\ //    ",
        r"     (o)     ",
        r"  ╭─╮/ \╭─╮  ",
        r"  ╰─╯   ╰─╯  ",
    )),
}

EMPTY_HAND = (
    "    .---.    ",
    "    '   |    ",
    "      .-'    ",
    "      |      ",
    "      o      ",
)
BOMB = (
    "    ╭─ ",
    " ▄▄█▄▄ ",
    "█▀█████",
    "▀█████▀",
)
SPARK = (("*",), ("+",), ("x",))
LETTERS: dict[Side, Art] = {
    "X": (
        "▀▄ ▄▀",
        "  █  ",
        "▄▀ ▀▄",
    ),
    "O": (
        "▄▀▀▀▄",
        "█   █",
        "▀▄▄▄▀",
    ),
}
# fmt: on
