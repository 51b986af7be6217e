"""What the server does, with no menus and no sockets: live tables, players, seats, matchmaking, results."""
