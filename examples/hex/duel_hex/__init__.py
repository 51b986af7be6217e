"""Hex, a game for Duel."""
