"""Every roll of the game, before the rules shape it."""

from houserule.engine.rolls import Roll

HIT = Roll("hit", "shooting")
MELEE_HIT = Roll("melee-hit", "melee")
WOUND = Roll("wound", "casualties", needs=1, certain=True)
NERVE = Roll("nerve", "suppression")
RECOVERY = Roll("recovery", "suppression")
ROLL_OFF = Roll("roll-off", "set-up")

ALL = (HIT, MELEE_HIT, WOUND, NERVE, RECOVERY, ROLL_OFF)
