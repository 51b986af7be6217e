"""Triple Triad."""
