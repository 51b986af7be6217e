"""The Game interface, what games share, and a folder per game."""
