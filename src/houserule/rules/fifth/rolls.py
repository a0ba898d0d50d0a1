"""Every roll of the game, before the rules shape it. The comment on each group names the subject of its hooks."""

from houserule.engine.rolls import Roll

# Triggers
OVERHEATS = "overheats"
RENDS = "rends"
GLANCES = "glances"
PERILS = "perils"

# Strike
HIT = Roll("hit", "to-hit", always_fails=(1,))
MELEE_HIT = Roll("melee-hit", "melee-to-hit", always_fails=(1,))
WOUND = Roll("wound", "to-wound", always_fails=(1,))
PENETRATION = Roll("penetration", "penetration", on_tie=GLANCES)
HITS_GUN = Roll("hits-gun", "artillery", needs=4, under=True)
OVERHEAT = Roll("overheat", "gets-hot", needs=2, certain=True)
SCATTER = Roll("scatter", "blast", needs=5)
SCATTER_DISTANCE = Roll("scatter-distance", "blast", dice=2)
WEAPON_STAT = Roll("weapon-stat", "profiles")

# Blow
SAVE = Roll("save", "saves", always_fails=(1,))
FEEL_NO_PAIN = Roll("feel-no-pain", "feel-no-pain", needs=4, certain=False)
DAMAGE = Roll("damage", "vehicle-damage")

# Nerve
MORALE = Roll("morale", "morale", dice=2, under=True, always_passes=(2,))
PINNING = Roll("pinning", "pinning", dice=2, under=True)
REGROUP = Roll("regroup", "regroup", dice=2, under=True, always_passes=(2,), certain=False)
COUNTER_ATTACK = Roll("counter-attack", "counter-attack", dice=2, under=True)

# Unit, in a test that a house rule calls for
LEADERSHIP = Roll("leadership", "profiles", dice=2, under=True)
CHARACTERISTIC = Roll("characteristic", "profiles", under=True, always_fails=(6,))

# Model
PSYCHIC = Roll("psychic", "psychic-tests", dice=2, under=True, triggers=((2, PERILS), (12, PERILS)))
EXPLOSION = Roll("explosion", "vehicle-damage")
DODGE = Roll("dodge", "ramming", needs=3)

# Going
DIFFICULT_TERRAIN = Roll("difficult-terrain", "difficult-terrain", dice=2, keep=1)
DANGEROUS_TERRAIN = Roll("dangerous-terrain", "dangerous-terrain", needs=2)

# Unit
RUN = Roll("run", "run")
FALL_BACK = Roll("fall-back", "fall-back", dice=2)
SWEEP = Roll("sweep", "sweeping-advance")
CONSOLIDATE = Roll("consolidate", "consolidation")
HIT_AND_RUN = Roll("hit-and-run", "hit-and-run", under=True, always_fails=(6,))
BREAK_OFF = Roll("break-off", "hit-and-run", dice=3)
NIGHT = Roll("night", "night-fighting", dice=2, certain=True)
RESERVES = Roll("reserves", "reserves")
OUTFLANK = Roll("outflank", "outflank")
DEEP_STRIKE = Roll("deep-strike", "deep-strike", needs=5)
DEEP_STRIKE_DISTANCE = Roll("deep-strike-distance", "deep-strike", dice=2)
MISHAP = Roll("mishap", "mishap")
DIRECTION = Roll("direction", "blast", sides=360)

# A seat, or None
MISSION = Roll("mission", "setup")
DEPLOYMENT = Roll("deployment", "setup")
ROLL_OFF = Roll("roll-off", "setup")
OBJECTIVES = Roll("objectives", "seize-ground", sides=3, modifier=2)
SEIZE = Roll("seize", "seize-the-initiative", needs=6)
GAME_LENGTH = Roll("game-length", "game-length")

ROLLS = tuple(roll for roll in list(globals().values()) if isinstance(roll, Roll))
