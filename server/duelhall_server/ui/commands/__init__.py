"""The commands that belong to no page. A file here is found by itself."""
