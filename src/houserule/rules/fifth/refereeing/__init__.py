"""5th edition at a real table: the players say what it shows, and the rules do the rest."""
