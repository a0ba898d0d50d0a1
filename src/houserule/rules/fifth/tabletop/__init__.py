"""The table as the space of a 5th edition battle, and the rules that only a table has."""
