"""Chess, a game for Duel."""
