"""Auction, a game for Duel."""
