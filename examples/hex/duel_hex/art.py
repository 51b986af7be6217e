"""The colours, and a glossy stone for each side."""

from duelhall_kit import Piece, svg

RED, BLUE, BOARD = "#d6372f", "#2467d6", "#efe6d0"
_STONE = """<svg viewBox="0 0 100 100">
  <circle cx="50" cy="50" r="42" fill="{}" stroke="{}" stroke-width="4"/>
  <path d="M25 44a26 26 0 0 1 21-20" fill="none" stroke="#fff" stroke-width="7" opacity=".45"/>
</svg>"""
STONES = (
    Piece("red stone", "●", "R", svg(_STONE.format(RED, "#8c1a15")), "X", RED),
    Piece("blue stone", "◆", "B", svg(_STONE.format(BLUE, "#123c85")), "O", BLUE),
)
