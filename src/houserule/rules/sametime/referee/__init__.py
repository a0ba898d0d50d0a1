"""SameTime on a real table: wounds, and who goes next in each phase."""
