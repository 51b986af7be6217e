"""Matches between programs, for every game. docs/arena.md is the manual."""
