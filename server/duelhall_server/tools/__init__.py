"""Tools that work on games and records, without a server."""
