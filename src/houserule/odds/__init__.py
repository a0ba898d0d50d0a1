"""Private. Exact distributions, from running a rule set's own code under enumerated dice."""
