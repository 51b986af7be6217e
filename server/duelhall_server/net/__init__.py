"""One running server: sockets, limits, and tables in memory."""
