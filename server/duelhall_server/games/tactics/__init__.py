"""Five in a row with energy, cards and a skill."""
