"""The table as the space of a 9th edition battle, and the rules that only a table has."""
