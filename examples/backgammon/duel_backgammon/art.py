"""The board's colours, and a turned wooden checker for each side."""

from duelhall_kit import Piece, svg

FRAME, TRAY, FELT, POINTS = "#7a5230", "#96704a", "#56799a", ("#b5523f", "#bfa06a")
_CHECKER = """<svg viewBox="0 0 100 100">
  <circle cx="50" cy="50" r="46" fill="{0}" stroke="{1}" stroke-width="4"/>
  <circle cx="50" cy="50" r="32" fill="none" stroke="{2}" stroke-width="4"/>
</svg>"""
CHECKERS = (
    Piece("white checker", "●", "w", svg(_CHECKER.format("#fbf6ea", "#4a4034", "#d6cab0")), "X", "#ffffff"),
    Piece("black checker", "●", "b", svg(_CHECKER.format("#2b2826", "#000000", "#57514c")), "O", "#000000"),
)
