"""Private. HTML and terminal output."""
