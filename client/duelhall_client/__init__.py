"""Thin clients: they draw what the server pushes and know no rules."""
