"""Private. A folder for each rule set."""
