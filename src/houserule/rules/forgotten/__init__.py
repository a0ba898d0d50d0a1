"""The Forgotten: a d10 skirmish between fire teams, in the corridors of a dark station."""
