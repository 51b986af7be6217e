"""One file for each section."""
