"""The Duel server: it owns every rule, secret and dice roll."""
