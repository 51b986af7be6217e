"""Small ways of making sprites, which the stages share."""

from functools import lru_cache

from duelhall_server.games.party.show import drawings
from duelhall_server.games.party.show.pictures import BOMB, LETTERS, SPARK, Art
from duelhall_shared.scene import Ink, Side, Sprite

Path = tuple[tuple[int, int, int], ...]
_CONFETTI_INKS: tuple[Ink, ...] = ("yellow", "green", "purple", "orange", "blue", "red")
_BURST = ((-9, -2), (-5, -3), (0, -4), (5, -3), (9, -2), (11, 0), (8, 2), (3, 3), (-3, 3), (-8, 2), (-11, 0))


def who(side: Side) -> str:
    """Stands for the side's nickname in a tell."""
    return f"{{{side}}}"


def still(art: Art, column: int, row: int, ink: Ink, since: int = 0, until: int | None = None) -> Sprite:
    return Sprite((art,), ((since, column, row),), ink, until=until)


def centred(text: str, middle: int, row: int, ink: Ink, since: int = 0, until: int | None = None) -> Sprite:
    return still((text,), middle - len(text) // 2, row, ink, since, until)


def shifted(path: Path, across: int, down: int) -> Path:
    return tuple((ms, column + across, row + down) for ms, column, row in path)


def letter(side: Side, path: Path) -> Sprite:
    return Sprite((LETTERS[side],), path, side, drawings=(drawings.LETTERS[side],))


def lit_bomb(path: Path) -> tuple[Sprite, ...]:
    spark = Sprite(SPARK, shifted(path, len(BOMB[0]) - 1, 0), "orange", frame_ms=90)
    return Sprite((BOMB,), path, "purple", drawings=(drawings.FLYING_BOMB,)), spark


@lru_cache(maxsize=256)
def confetti(column: int, row: int, since: int, ms: int = 600) -> tuple[Sprite, ...]:
    """Sparks that fly apart from one point."""
    return tuple(
        Sprite(
            SPARK,
            ((since, column, row), (since + ms * 2 // 3, column + across, row + down)),
            _CONFETTI_INKS[number % len(_CONFETTI_INKS)],
            frame_ms=80 + 10 * number,
            until=since + ms,
        )
        for number, (across, down) in enumerate(_BURST)
    )
