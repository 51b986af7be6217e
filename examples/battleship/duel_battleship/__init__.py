"""Battleship, a game for Duel."""
