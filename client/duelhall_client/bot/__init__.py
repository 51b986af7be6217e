"""`duel bot`: somebody's own program as a player on a server. It goes by ids and fields, never by words."""
