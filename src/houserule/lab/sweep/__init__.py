"""One or two settings over a range: what they move, and the values that meet a goal."""
