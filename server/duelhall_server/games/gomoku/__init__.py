"""Gomoku: k in a row on a board of any size."""
