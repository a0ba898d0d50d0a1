"""The mechanics of Warhammer 40,000, 9th edition."""
