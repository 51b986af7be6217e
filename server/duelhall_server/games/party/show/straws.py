"""The straws: drifting between tufts of grass that hide their ends, then drawn out and measured."""

from functools import cache

from duelhall_server.games.party.show import drawings, tunes
from duelhall_server.games.party.show.sprites import Path, confetti, still, who
from duelhall_server.kit.cue_recipes import cue_recipe
from duelhall_server.kit.game import Scene, Tell
from duelhall_server.kit.sides import BySide, other
from duelhall_shared.cues import Cue
from duelhall_shared.scene import Board, Ink, Item, Side, Sprite, Stage, Window

_WIDTH, _HEIGHT = 72, 13
SHADES = ("pale", "dark")
_INKS: tuple[Ink, Ink] = ("yellow", "brown")
_GRAIN = ("██████▓", "▒▒▒▒▒▒▒▒░")
_ROWS = (3, 11)  # above and below the two choices, which clients put in the middle
_RULER_ROW, _RULER_COLUMN, _COLUMNS_PER_CM = 8, 13, 2
_MEASURED_MS = 2300
_TUFT = (r"\\|\|/|//|", r"|\\|||//|/", "▀▀▀▀▀▀▀▀▀▀")
_TUFT_FRAMES = ((r"\ |/ \|/ |", *_TUFT), (r"| \| /\| /", *_TUFT))
_RIGHT = _WIDTH - len(_TUFT[0])


def _straw(number: int, columns: int) -> tuple[str]:
    return ((_GRAIN[number] * columns)[:columns],)


def _moving(number: int, columns: int, path: Path, loop: bool = False) -> Sprite:
    art, drawing = _straw(number, columns), drawings.straw(number, columns)
    return Sprite((art,), path, _INKS[number], loop=loop, drawings=(drawing,))


def _tufts(*path: tuple[int, int]) -> list[Sprite]:
    """One for each straw, following (milliseconds, column)."""
    return [
        Sprite(
            _TUFT_FRAMES,
            tuple((ms, column, row - 2) for ms, column in path),
            "green",
            400 + 20 * row,
            drawings=drawings.TUFTS,
        )
        for row in _ROWS
    ]


@cache
def _drifting() -> Stage:
    """Each straw sways by less than a tuft's width, so no end ever shows."""
    pale = ((0, 1, _ROWS[0]), (1100, 8, _ROWS[0]), (2200, 1, _ROWS[0]))
    dark = ((0, 8, _ROWS[1]), (1900, 1, _ROWS[1]), (3800, 8, _ROWS[1]))
    flight = ((0, 12, 1), (2500, 34, 2), (5000, 56, 1), (7500, 35, 5), (9000, 33, 9), (12_000, 12, 1))
    sprites = (
        _moving(0, _RIGHT + 1, pale, loop=True),
        _moving(1, _RIGHT + 1, dark, loop=True),
        Sprite(((">i<",), ("-i-",)), flight, "purple", loop=True, drawings=drawings.BUTTERFLIES),
        *_tufts((0, 0)),
        *_tufts((0, _RIGHT)),
    )
    return Stage(_WIDTH, _HEIGHT, sprites)


@cache
def _straws_to_pick() -> tuple[Item, ...]:
    return tuple(
        Item(
            f"{number + 1}. {shade} straw",
            action=f"pick {number + 1}",
            art=_straw(number, 11),
            ink=ink,
            drawing=drawings.straw_to_pick(number),
        )
        for number, (shade, ink) in enumerate(zip(SHADES, _INKS, strict=True))
    )


def straws_scene(board: Board, picker: Side, viewer: Side | None, names: BySide[str]) -> Scene:
    items = _straws_to_pick() if viewer == picker else ()
    lines = ("Two straws drift in the grass. The longer one starts the game.",)
    window = Window("Straws", lines, items, _drifting())
    status = "Pick a straw" if viewer == picker else f"{names[picker]} is picking a straw"
    return Scene(
        board, "Your straw (1 or 2)", status, window=window, tap_prompt="Tap a straw: the longer one starts"
    )


def offered(picker: Side) -> tuple[Tell, ...]:
    return (Tell(f"The straws decide who starts, and {who(picker)} picks.", Cue(sound=tunes.STRAWS_OFFERED)),)


def drawn(picker: Side, picked: int, lengths: tuple[int, int]) -> tuple[Tell, ...]:
    """The outcome is a tell of its own, so that the log does not give it away during the animation."""
    winner = picker if lengths[picked] > lengths[1 - picked] else other(picker)
    measure = f"It is {lengths[picked]} cm against {lengths[1 - picked]} cm"
    return (
        _measuring.tell(f"{who(picker)} picks the {SHADES[picked]} straw.", picked, lengths),
        Tell(f"{measure}: {who(winner)} has the longer straw, and starts as X."),
    )


@cue_recipe("party.measuring", kept=256)  # there are 196
def _measuring(picked: int, lengths: tuple[int, int]) -> Cue:
    longer = int(lengths[1] > lengths[0])
    verdict = "Well picked: it is the longer!" if picked == longer else "Bad luck: it is the shorter."
    captions = ((0, "Out they come..."), (_MEASURED_MS, verdict))
    stage = Stage(_WIDTH, _HEIGHT, _drawing_out(lengths, longer, picked), captions)
    return Cue(3600, "Straws", stage, sound=tunes.STRAWS_DRAWN)


def _drawing_out(lengths: tuple[int, int], longer: int, picked: int) -> tuple[Sprite, ...]:
    """The tips leave the grass side by side, so the shorter straw is the one whose tail shows first."""
    ruler = ("┬─────────" * 4 + "┬───", "".join(f"{cm:<10}" for cm in range(0, 21, 5)))
    sprites = [still(ruler, _RULER_COLUMN, _RULER_ROW, "dim", 2100)]
    for number, cm in enumerate(lengths):
        columns, row, laid = cm * _COLUMNS_PER_CM, _ROWS[number], _RULER_ROW - 4 + 2 * number
        start, out, tip = 18 - columns, 56 - columns, _RULER_COLUMN + columns
        path = ((0, start, row), (300, start, row), (1700, out, row), (1850, out, row))
        sprites.append(_moving(number, columns, (*path, (2150, _RULER_COLUMN, laid))))
        if number == picked:
            alongside = (0, 19, row), (300, 19, row), (1700, 57, row)
            sprites.append(Sprite((("< picked",),), alongside, until=1850))
            sprites.append(still(("picked >",), _RULER_COLUMN - 9, laid, "plain", 2150))
        if number == longer:
            shine = (("█" * columns,), ("▓" * columns,))
            glow = (drawings.straw_glow(columns, 1), drawings.straw_glow(columns, 0.4))
            sprites += confetti(tip, laid, _MEASURED_MS, 900)
            sprites.append(
                Sprite(shine, ((_MEASURED_MS, _RULER_COLUMN, laid),), "green", frame_ms=160, drawings=glow)
            )
            sprites.append(still((f"{cm} cm STARTS!",), tip + 1, laid, "green", _MEASURED_MS))
        else:
            sprites.append(still((f"{cm} cm",), tip + 1, laid, "dim", _MEASURED_MS))
    return (*sprites, *_tufts((0, 0), (1850, 0), (2100, -10)), *_tufts((0, _RIGHT), (300, _WIDTH)))
