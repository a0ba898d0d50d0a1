"""The mechanics of Warhammer 40,000, 5th edition."""
