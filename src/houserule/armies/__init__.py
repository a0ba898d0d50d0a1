"""Private. Army lists and their readers. A rule set hands it its schema."""
