"""The built-in games, and the registry of all games. Each imports only the kit and the protocol."""
