"""Tic-tac-toe with random events."""
