"""Battles inside a hive city: a patch of 5th edition that has numbered locations in place of a table."""
