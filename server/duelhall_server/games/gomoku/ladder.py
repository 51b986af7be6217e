"""How each character plays `gomoku`."""

STYLES = {
    "beginner": "Clément builds his lines, and ignores threes.",
    "amateur": "Yacine blocks fours, and forgets diagonals.",
    "pro": "Kates and Douglas stop threes, but not chains.",
    "hacker": "The Hacker reads five moves ahead.",
    "legend": "The GOAT finds the longest forced wins.",
}
