"""The compiled search. Only Hacker, Legend, the review and training import it."""
