"""The five built-in games, and the list of them. Each imports only the kit and the protocol."""
