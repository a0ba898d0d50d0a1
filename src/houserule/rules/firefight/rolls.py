"""Every roll of the game, before the rules shape it. The comment on each group names the subject of its hooks."""

from houserule.engine.rolls import Roll

# Strike
HIT = Roll("hit", "shooting")
MELEE_HIT = Roll("melee-hit", "melee")
WOUND = Roll("wound", "casualties", needs=1, certain=True)

# NerveTest
NERVE = Roll("nerve", "suppression")
RECOVERY = Roll("recovery", "suppression")

# A seat
ROLL_OFF = Roll("roll-off", "set-up")

ALL = (HIT, MELEE_HIT, WOUND, NERVE, RECOVERY, ROLL_OFF)
