"""What a BattleScribe catalogue means in 5th edition. It is put into the keys of an army file, and read as those."""
