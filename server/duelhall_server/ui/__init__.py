"""One router: typed lines and choices in, pages and table views out."""
