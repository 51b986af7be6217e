"""The pieces, drawn for Duel: for each, its solid parts from back to front, and the lines upon them."""

from duelhall_kit import Piece, Side, svg

LIGHT, DARK = "#ecd9b4", "#b08860"
_FOOT = "M25 90q-3 0-3-3v-3q0-6 7-6h42q7 0 7 6v3q0 3-3 3z"


def _ball(x: float, y: float, radius: float) -> str:
    arc = f"a{radius} {radius} 0 1 0"
    return f"M{x - radius} {y}{arc} {2 * radius} 0{arc} {-2 * radius} 0z"


_SHAPES = {
    ("king", "♚", "K"): (
        (
            "M46.5 6h7v7h7v7h-7v14h-7V20h-7v-7h7z",
            "M31 70C27 60 14 54 14 43c0-14 22-17 36-2 14-15 36-12 36 2 0 11-13 17-17 27z",
            "M50 28c13 0 12 14 0 36-12-22-13-36 0-36z",
            "M30 68q20-6 40 0l-1 10H31z",
            _FOOT,
        ),
        "",
    ),
    ("queen", "♛", "Q"): (
        (
            "M30 70 13 30l20 22-3-32 14 29 6-34 6 34 14-29-3 32 20-22-17 40z",
            *(_ball(x, y, 5.5) for x, y in ((12, 28), (30, 18), (50, 13), (70, 18), (88, 28))),
            "M30 68q20-6 40 0l-1 10H31z",
            _FOOT,
        ),
        "",
    ),
    ("rook", "♜", "R"): (
        (
            "M35 38h30l3 33H32z",
            "M26 15h11v9h7.5v-9h11v9H63v-9h11v17l-8 8H34l-8-8z",
            "M32 69h36l3 9H29z",
            _FOOT,
        ),
        "",
    ),
    ("bishop", "♝", "B"): (
        (
            "M41 64h18q1 9 9 14H32q8-5 9-14z",
            "M50 18c12 9 20 19 20 29 0 7-4 11-8 14H38c-4-3-8-7-8-14 0-10 8-20 20-29z",
            "M36 60h28q4 3.5 0 7H36q-4-3.5 0-7z",
            _ball(50, 13.5, 5.5),
            _FOOT,
        ),
        "M59 31 48 46",
    ),
    ("knight", "♞", "N"): (
        (
            "M31 78c0-14 14-19 17-32-5 4-10 4-14 7-3 3-5 8-10 7-6-2-11-6-9-12 4-8 10-13 13-20 2-4 5-6 8-7"
            "l1-11 9 8 5-8 3 9c19 4 26 28 22 59z",
            _FOOT,
        ),
        f"M57 28c9 7 12 22 11 40M21.5 51l1-1.5{_ball(36, 33, 1.2)}",
    ),
    ("pawn", "♟", "P"): (
        (
            "M43 50h14c0 14 4 22 11 28H32c7-6 11-14 11-28z",
            _ball(50, 32, 13),
            "M38 44h24q5 4 0 8H38q-5-4 0-8z",
            "M30 90q-3 0-3-3v-3q0-6 7-6h32q7 0 7 6v3q0 3-3 3z",
        ),
        "",
    ),
}


def _piece(side: Side, name: str, glyph: str, letter: str, solids: tuple[str, ...], lines: str) -> Piece:
    is_white = side == "X"
    fill, edge, detail = ("#fffdf7", "#26211c", "#26211c") if is_white else ("#3b3733", "#0d0b09", "#d8d2c8")
    paths = "".join(f'<path d="{solid}" fill="{fill}" stroke="{edge}"/>' for solid in solids)
    paths += f'<path d="{lines}" fill="none" stroke="{detail}"/>' if lines else ""
    picture = svg(f'<svg viewBox="0 0 100 100"><g stroke-width="3.2">{paths}</g></svg>')
    if is_white:
        return Piece(f"white {name}", glyph, letter, picture, side, "#ffffff")
    return Piece(f"black {name}", glyph, letter.lower(), picture, side, "#000000")


PIECES = tuple(_piece(side, *names, *shape) for side in ("X", "O") for names, shape in _SHAPES.items())
