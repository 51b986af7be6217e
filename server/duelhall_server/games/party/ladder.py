"""How each character plays `party`."""

STYLES = {
    "beginner": "Clément drops marks and bombs anywhere.",
    "amateur": "Yacine blocks, mostly, and never aims a bomb.",
    "pro": "Kates and Douglas aim bombs, and ignore events.",
    "hacker": "The Hacker never slips, and sees most events.",
    "legend": "The GOAT knows the odds of every event.",
}
