"""Connect Four, a game for Duel."""
