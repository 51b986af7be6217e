"""The ladder's characters, and the pool of processes that they think in."""
