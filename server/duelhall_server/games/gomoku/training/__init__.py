"""Fits the engine's weights to its own games: `python -m duelhall_server.games.gomoku.training`."""
