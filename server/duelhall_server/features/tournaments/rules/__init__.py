"""What a tournament is, and how it changes. All of it is pure."""
