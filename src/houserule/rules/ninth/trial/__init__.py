"""One attack, set up for `odds`."""
