"""How each character plays `triad`."""

STYLES = {
    "beginner": "Clément puts any card anywhere.",
    "amateur": "Yacine grabs what he can, and guards nothing.",
    "pro": "Kates and Douglas hide their weak sides.",
    "hacker": "The Hacker guesses your hand, five moves deep.",
    "legend": "The GOAT solves the hands that you may hold.",
}
