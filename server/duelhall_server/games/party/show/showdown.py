"""The stages before and after the minigame's window: its call, and the two objects meeting."""

from functools import cache

from msgspec import Struct

from duelhall_server.games.party.show.drawings import thing_drawing
from duelhall_server.games.party.show.pictures import INKS, PICTURES, UNDISGUISED, WIDTH, Art
from duelhall_server.games.party.show.sprites import Path, centred, confetti, letter, lit_bomb, still
from duelhall_server.games.party.state import SHAPES, Shape, Thing
from duelhall_server.kit.sides import SIDES, BySide
from duelhall_shared.scene import Side, Sprite, Stage

CURTAIN_MS, REVEAL_MS = 1600, 3900
_WIDTH, _HEIGHT, _ROW = 72, 12, 4
_ARRIVED, _UNMASKED, _CHARGE, _CLASH = 500, 1300, 2000, 2300
_HOME = BySide(11, _WIDTH - 11 - WIDTH)
_FORWARD = BySide(1, -1)


class Entrant(Struct, frozen=True, array_like=True, gc=False):
    """What a side plays. It is part of the recipe of a cue."""

    thing: Thing
    kind: Shape
    caption: str


def curtain() -> Stage:
    """The three plain objects drop in, one on each beat."""
    sprites: list[Sprite] = []
    for number, shape in enumerate(SHAPES):
        thing, column, beat = UNDISGUISED[shape], 9 + 20 * number, 400 * number
        drop = ((beat, column, 0), (beat + 130, column, 4), (beat + 210, column, 2), (beat + 290, column, 3))
        ink, middle = INKS[thing.material], column + WIDTH // 2
        sprites += confetti(middle, 5, 1150, 450)[number::2]
        sprites.append(_moving(thing, drop))
        sprites.append(centred(" ".join(shape.upper()) + " !", middle, 9, ink, beat + 130))
    return Stage(_WIDTH, _HEIGHT, tuple(sprites), ((0, "Rock, paper, scissors, for a bomb!"),))


def reveal(entrants: BySide[Entrant], winner: Side | None, outcome: str) -> Stage:
    """Both objects come on in disguise, drop it, and charge. The loser falls to dust."""
    middle = _WIDTH // 2
    sprites = [centred("VS", middle, _ROW + 2, "red", _ARRIVED, _CHARGE)]
    for side in SIDES:
        sprites += _entrance(side, entrants[side])
    if winner is None:
        sprites.append(centred("B O N K !", middle, 2, "orange", _CLASH))
    else:
        sprites += confetti(middle, _ROW + 1, _CLASH)
    for side in SIDES:
        sprites += _clash(side, entrants[side].kind, winner)
    if winner is not None:
        column = _HOME[winner] + 3
        sprites += lit_bomb(((_CLASH + 300, middle - 3, 0), (_CLASH + 900, column, 0)))
    captions = ((0, "X against O..."), (_UNMASKED, "Masks off!"), (_CLASH, outcome))
    return Stage(_WIDTH, _HEIGHT, tuple(sprites), captions)


def _moving(thing: Thing, path: Path, until: int | None = None) -> Sprite:
    return Sprite(
        (PICTURES[thing].art,), path, INKS[thing.material], until=until, drawings=(thing_drawing(thing),)
    )


def _entrance(side: Side, entrant: Entrant) -> tuple[Sprite, ...]:
    home, ink = _HOME[side], INKS[entrant.thing.material]
    middle = home + WIDTH // 2
    walk = ((0, home - 11 * _FORWARD[side], _ROW), (_ARRIVED, home, _ROW))
    return (
        letter(side, ((0, 1 if side == "X" else _WIDTH - 6, 0),)),
        _moving(entrant.thing, walk, _UNMASKED),
        centred(entrant.caption, middle, 10, ink, _ARRIVED),
        centred(f"= {entrant.kind.upper()}", middle, 11, side, _UNMASKED),
    )


@cache
def _clash(side: Side, kind: Shape, winner: Side | None) -> tuple[Sprite, ...]:
    plain = UNDISGUISED[kind]
    art, ink, home = PICTURES[plain].art, INKS[plain.material], _HOME[side]
    front = home + 13 * _FORWARD[side]
    windup = home - 3 * _FORWARD[side]
    charge: Path = (
        (_UNMASKED, home, _ROW),
        (1800, home, _ROW),
        (_CHARGE, windup, _ROW),
        (_CLASH, front, _ROW),
    )
    if winner in (None, side):
        return (_moving(plain, (*charge, (_CLASH + 500, home, _ROW))),)
    back = home + 4 * _FORWARD[side]
    return (
        _moving(plain, (*charge, (_CLASH + 250, back, _ROW)), _CLASH + 250),
        still(_dust(art, ":", 2), back, _ROW, ink, _CLASH + 250, _CLASH + 500),
        still(_dust(art, ".", 3)[1:], back, _ROW + 1, ink, _CLASH + 500, _CLASH + 750),
        still(("    .:.      ", " ..:::::.. . "), back, _ROW + 3, ink, _CLASH + 750),
    )


def _dust(art: Art, grain: str, sparseness: int) -> Art:
    return tuple(
        "".join(
            " " if ink == " " or (row + column) % sparseness else grain for column, ink in enumerate(line)
        )
        for row, line in enumerate(art)
    )
