"""The pure table: a spec, seats, a score and a round, and `decide`, which takes typed commands."""
