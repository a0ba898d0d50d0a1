"""HTML and terminal output."""
