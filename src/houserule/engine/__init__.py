"""Private. Dice, rolls, decisions, events, rule composition and the game. Knows no rule set and no positions."""
