"""Tournaments. `state`, `changes`, `standings` and the pairings are pure; the rest stores and runs them."""
