"""The straws: drifting between two tufts of grass that hide their ends, then drawn out and measured."""

from functools import cache

from duelhall_server.games.base import Scene, Tell
from duelhall_server.games.party.show import tunes
from duelhall_server.games.party.show.sprites import confetti, still, who
from duelhall_server.games.sides import BySide, other
from duelhall_shared.cues import Cue
from duelhall_shared.scene import Board, Ink, Item, Side, Sprite, Stage, Window

_WIDTH, _HEIGHT = 72, 8
_SHADES = ("pale", "dark")
_INKS: tuple[Ink, Ink] = ("yellow", "brown")
_GRAIN = ("██████▓", "▒▒▒▒▒▒▒▒░")
_ROWS = (2, 4)
_COLUMNS_PER_CM = 2
_TUFT = (
    r"\ |/ \|/ |",
    r"\\|\|/|//|",
    r"|\\|||//|/",
    r"\|\\|/|/||",
    r"||\|||/|//",
    r"\\||\|||/|",
    r"▀▀▀▀▀▀▀▀▀▀",
)
_TUFT_FRAMES = (_TUFT, (r"| \| /\| /", *_TUFT[1:]))
_RIGHT = _WIDTH - len(_TUFT[0])


def _straw(number: int, columns: int) -> tuple[str]:
    return ((_GRAIN[number] * columns)[:columns],)


def _tuft(*path: tuple[int, int, int]) -> Sprite:
    return Sprite(_TUFT_FRAMES, path, "green", frame_ms=500)


@cache
def _drifting() -> Stage:
    """Each straw sways by less than a tuft's width, so no end ever shows."""
    pale = ((0, 1, _ROWS[0]), (1100, 8, _ROWS[0]), (2200, 1, _ROWS[0]))
    dark = ((0, 8, _ROWS[1]), (1900, 1, _ROWS[1]), (3800, 8, _ROWS[1]))
    flight = ((0, 12, 0), (2500, 34, 1), (5000, 56, 0), (7500, 34, 0), (10_000, 12, 0))
    sprites = (
        Sprite((_straw(0, _RIGHT + 1),), pale, _INKS[0], loop=True),
        Sprite((_straw(1, _RIGHT + 1),), dark, _INKS[1], loop=True),
        Sprite(((">i<",), ("-i-",)), flight, "purple", loop=True),
        _tuft((0, 0, 0)),
        _tuft((0, _RIGHT, 0)),
    )
    return Stage(_WIDTH, _HEIGHT, sprites)


def straws_scene(board: Board, picker: Side, viewer: Side | None, names: BySide[str]) -> Scene:
    items = tuple(
        Item(f"{number}. The {shade} straw", action=f"pick {number}", ink=ink)
        for number, shade, ink in zip((1, 2), _SHADES, _INKS, strict=True)
    )
    lines = ("Two straws drift in the grass. The longer one starts the game.",)
    window = Window("Straws", lines, items if viewer == picker else (), _drifting())
    return Scene(board, "Your straw (1 or 2)", f"{names[picker]} picks a straw", window=window)


def offered(picker: Side) -> tuple[Tell, ...]:
    return (Tell(f"The straws decide who starts, and {who(picker)} picks.", Cue(sound=tunes.STRAWS_OFFERED)),)


def drawn(picker: Side, picked: int, lengths: tuple[int, int]) -> tuple[Tell, ...]:
    longer = int(lengths[1] > lengths[0])
    winner = picker if picked == longer else other(picker)
    choice = f"{who(picker)} picks the {_SHADES[picked]} straw"
    outcome = f"{who(winner)} has the longer straw and starts"
    verdict = "Well picked: it is the longer!" if picked == longer else "Bad luck: it is the shorter."
    captions = ((0, f"The {_SHADES[picked]} straw is picked..."), (2300, verdict))
    stage = Stage(_WIDTH, _HEIGHT, _drawing_out(lengths, longer, picked), captions)
    text = f"{choice}: {lengths[picked]} cm against {lengths[1 - picked]} cm. {outcome}, as X."
    return (Tell(text, Cue(3600, "Straws", stage, sound=tunes.STRAWS_DRAWN)),)


def _drawing_out(lengths: tuple[int, int], longer: int, picked: int) -> tuple[Sprite, ...]:
    """The tips leave the grass side by side, so the shorter straw is the one whose tail shows first."""
    zero, measured = 13, 2300
    ruler = ("".join("┬─────────" for _ in range(4)) + "┬───", "".join(f"{cm:<10}" for cm in range(0, 21, 5)))
    sprites = [still(ruler, zero, 6, "dim", 1700)]
    for number, cm in enumerate(lengths):
        columns, row = cm * _COLUMNS_PER_CM, _ROWS[number]
        start, out = 22 - columns, 58 - columns
        path = ((0, start, row), (300, start, row), (1700, out, row), (1850, out, row), (2200, zero, row))
        sprites.append(Sprite((_straw(number, columns),), path, _INKS[number]))
        if number == picked:
            sprites.append(still(("< picked",), 24, row, "plain", until=300))
        if number == longer:
            shine = (("█" * columns,), ("▓" * columns,))
            sprites += confetti(zero + columns, row, measured, 900)
            sprites.append(Sprite(shine, ((measured, zero, row),), "green", frame_ms=160))
            sprites.append(still((f"{cm} cm STARTS!",), zero + columns + 1, row, "green", measured))
        else:
            sprites.append(still((f"{cm} cm",), zero + columns + 1, row, "dim", measured))
    return (*sprites, _tuft((0, 0, 0)), _tuft((0, _RIGHT, 0), (400, _WIDTH, 0)))
