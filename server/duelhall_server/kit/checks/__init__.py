"""The checks that every game must pass, made on seeded random games. `run.check_game` is the way in."""
