"""All that a player does away from the board: the menus, and the commands that need the store."""
