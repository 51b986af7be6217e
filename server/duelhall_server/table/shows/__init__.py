"""The animations that a table tells in its notes."""
