"""The compiled engine, for lines of up to five. docs/games/gomoku.md explains the method."""
