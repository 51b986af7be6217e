"""A tournament's pages and commands."""
