"""How each character plays `classic`."""

STYLES = {
    "beginner": "Clément plays beside your last move.",
    "amateur": "Yacine plays anywhere at all.",
    "pro": "Kates and Douglas block, but walk into forks.",
    "hacker": "The Hacker rarely slips, and may break in.",
    "legend": "The GOAT never loses: a draw clears this rung.",
}
UNBEATABLE = ("legend",)
