"""`duel bench`: real matches of classic over real sockets."""
