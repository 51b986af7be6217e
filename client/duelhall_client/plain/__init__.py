"""The line-by-line client, for pipes, scripts and screen readers."""
