"""How each character plays `tactics`."""

STYLES = {
    "beginner": "Clément huddles, and forgets to block.",
    "amateur": "Yacine plans his turn, and forgets your cards.",
    "pro": "Kates and Douglas guard against your combos.",
    "hacker": "The Hacker works out your whole reply.",
    "legend": "The GOAT plans up to six turns ahead.",
}
