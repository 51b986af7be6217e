"""The `duel` command: the one place that knows both client and server."""
