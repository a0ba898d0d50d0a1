"""Games that people played and reviewed: their file, and what they add up to."""
