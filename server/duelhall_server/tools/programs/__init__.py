"""Running somebody's own program as a player. Only the command line does: the server never runs one."""
