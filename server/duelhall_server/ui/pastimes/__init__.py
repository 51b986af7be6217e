"""What there is to watch in the waiting room."""
