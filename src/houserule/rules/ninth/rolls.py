"""Every roll of the game, before the rules shape it. The comment on each group names the subject of its hooks."""

from houserule.engine.rolls import Roll

# Triggers
SIX = "six"
OVERHEATS = "overheats"
PERILS = "perils"

# Strike
SHOTS = Roll("shots", "profiles")
HIT = Roll("hit", "hit", cap=1, always_passes=(6,), always_fails=(1,))
WOUND = Roll("wound", "wound", cap=1, always_passes=(6,), always_fails=(1,))
DAMAGE = Roll("damage", "damage")

# Blow
SAVE = Roll("save", "save", always_fails=(1,))

# Victim
IGNORE = Roll("ignore", "ignore-wounds", certain=False)

# Unit
STAT = Roll("stat", "profiles")
MORTAL_WOUNDS = Roll("mortal-wounds", "mortal-wounds")
ADVANCE = Roll("advance", "advance")
CHARGE = Roll("charge", "charge", dice=2)
CAST = Roll("cast", "cast", dice=2)
DENY = Roll("deny", "deny", dice=2)
MORALE = Roll("morale", "morale", under=True, always_passes=(1,))
LEADERSHIP = Roll("leadership", "profiles", dice=2, under=True)
ATTRITION = Roll("attrition", "attrition", needs=2, certain=True)
EXPLODES = Roll("explodes", "explodes")
BAIL_OUT = Roll("bail-out", "bail-out", needs=2)
BREAKOUT = Roll("breakout", "desperate-breakout", needs=2)
CUT_DOWN = Roll("cut-down", "cut-them-down", needs=6)

# A seat
ROLL_OFF = Roll("roll-off", "roll-off")

ROLLS = tuple(roll for roll in list(globals().values()) if isinstance(roll, Roll))
