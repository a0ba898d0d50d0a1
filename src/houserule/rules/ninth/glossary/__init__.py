"""The words in which users' own rules speak of 9th edition."""
