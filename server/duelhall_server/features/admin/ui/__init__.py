"""The host's pages, and the command that does all that they do."""
