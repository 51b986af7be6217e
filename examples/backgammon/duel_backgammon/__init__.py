"""Backgammon, a game for Duel."""
