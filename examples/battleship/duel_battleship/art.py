"""The water, shots, and ships in three parts, each of which can lie two ways and be afloat or sunk."""

from duelhall_kit import Layout, Piece, Side, cell_name, place_pieces, replace, squares, svg

WATER = ("#2f7db8", "#2a73ab")
MISS, HIT = "o", "*"
# By whether the ship is sunk, and whether it lies down the board: its first square, any between, its last.
HULLS = {(False, False): "<=>", (False, True): "^Hv", (True, False): "(-)", (True, True): "n|u"}

_PARTS = (
    '<path d="M100 16H66Q26 18 6 50q20 32 60 34h34z" fill="{hull}"/>'
    '<path d="M100 26H67Q36 28 20 50q16 22 47 24h33z" fill="{deck}"/>'
    '<path d="M42 47h28v6H42z" fill="{steel}"/><circle cx="74" cy="50" r="12" fill="{steel}"/>',
    '<path d="M0 16h100v68H0z" fill="{hull}"/><path d="M0 26h100v48H0z" fill="{deck}"/>'
    '<rect x="22" y="35" width="56" height="30" rx="9" fill="{steel}"/>'
    '<circle cx="39" cy="50" r="6" fill="{deck}"/><circle cx="61" cy="50" r="6" fill="{deck}"/>',
    '<path d="M0 16h60q32 4 32 34T60 84H0z" fill="{hull}"/>'
    '<path d="M0 26h59q23 3 23 24T59 74H0z" fill="{deck}"/>'
    '<path d="M36 47h30v6H36z" fill="{steel}"/><circle cx="32" cy="50" r="12" fill="{steel}"/>',
)
_AFLOAT = {"hull": "#39444d", "deck": "#c3ccd3", "steel": "#5b6873"}
_SUNK = {"hull": "#2a1715", "deck": "#8f3a30", "steel": "#2a1715"}
_BLAST = (
    '<path d="m50 5 10 23 22-11-7 24 21 10-23 9 9 24-23-10-10 22-9-23-23 9 10-23-23-11 23-8-9-24 23 11z"'
    ' fill="#e5392b" stroke="#7d130b" stroke-width="3"/><circle cx="50" cy="50" r="14" fill="#ffd24a"/>'
)
_SPLASH = (
    '<circle cx="50" cy="50" r="11" fill="#ffffff"/>'
    '<circle cx="50" cy="50" r="25" fill="none" stroke="#ffffff" stroke-width="5" opacity=".5"/>'
)


def _piece(name: str, glyph: str, letter: str, shapes: str, colour: str) -> Piece:
    return Piece(name, glyph, letter, svg(f'<svg viewBox="0 0 100 100">{shapes}</svg>'), colour=colour)


def _flag(side: Side, name: str, colour: str) -> Piece:
    """It stands beside a player's name, and never on the board."""
    shapes = f'<path d="M26 12l62 24-62 26z" fill="{colour}"/><path d="M18 8h8v86h-8z" fill="#7b8791"/>'
    return replace(_piece(f"{name} flag", "⚑", name[0].upper(), shapes, colour), side=side)


PIECES = (
    _flag("X", "red", "#d6372f"),
    _flag("O", "blue", "#2467d6"),
    _piece("miss", "•", MISS, _SPLASH, "#ffffff"),
    _piece("hit", "✖", HIT, _BLAST, "#ffd24a"),
    *(
        _piece(
            "sunk ship" if is_sunk else "ship",
            glyph,
            letter,
            f'<g transform="rotate({90 * is_down} 50 50)">{part.format(**_SUNK if is_sunk else _AFLOAT)}</g>',
            "#3d0a05" if is_sunk else "#eef2f5",
        )
        for (is_sunk, is_down), letters in HULLS.items()
        for letter, glyph, part in zip(letters, "▲■▼" if is_down else "◀■▶", _PARTS, strict=True)
    ),
)

_COVER = (" <=*> ", "o     ", "   o ^", " n   H", " u o v", "  o   ")
COVER = place_pieces(
    Layout(squares(6, 6, WATER), PIECES),
    {cell_name(y, x): letter.strip() for y, row in enumerate(_COVER, 1) for x, letter in enumerate(row, 1)},
)
