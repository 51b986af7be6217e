"""Othello, a game for Duel."""
