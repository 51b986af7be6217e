"""The animations that belong to no game, as data for the clients."""
