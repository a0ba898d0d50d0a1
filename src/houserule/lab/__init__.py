"""Private. Experiments, statistics and workers."""
