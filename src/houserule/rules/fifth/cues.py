"""What the game tells rules that wait for something to happen. The comment on each group names its subject."""

# Unit
MOVES = "moves"
RUNS = "runs"
ARRIVES = "arrives"

# Encounter
SHOOTS = "shoots"
CHARGES = "charges"
FIGHTS = "fights"

# Shot
FIRES = "fires"
