"""The keywords and abilities that the rules test. Keywords are upper case, as on a datasheet."""

INFANTRY = "INFANTRY"
BEAST = "BEAST"
SWARM = "SWARM"
VEHICLE = "VEHICLE"
MONSTER = "MONSTER"
BUILDING = "BUILDING"
CHARACTER = "CHARACTER"
PSYKER = "PSYKER"
FLY = "FLY"
AIRCRAFT = "AIRCRAFT"
TRANSPORT = "TRANSPORT"
TITANIC = "TITANIC"
CORE = "CORE"
KEYWORDS = (
    INFANTRY,
    BEAST,
    SWARM,
    VEHICLE,
    MONSTER,
    BUILDING,
    CHARACTER,
    PSYKER,
    FLY,
    AIRCRAFT,
    TRANSPORT,
    TITANIC,
    CORE,
)
FOOT = frozenset((INFANTRY, BEAST, SWARM))
BIG = frozenset((VEHICLE, MONSTER, BUILDING))

# Of models
REDUCE_DAMAGE = "reduce-damage"
DEEP_STRIKE = "deep-strike"
FIGHT_TWICE = "fight-twice"
FIGHTS_FIRST = "fights-first"
FIGHTS_LAST = "fights-last"
OBJECTIVE_SECURED = "objective-secured"
"""Troops have it by rule. This is for other units."""
EXITS_AFTER_MOVE = "exits-after-move"
"""Of a transport: its passengers may get out after it has moved, and then cannot charge."""
MODEL_QUALITIES = (
    REDUCE_DAMAGE,
    DEEP_STRIKE,
    FIGHT_TWICE,
    FIGHTS_FIRST,
    FIGHTS_LAST,
    OBJECTIVE_SECURED,
    EXITS_AFTER_MOVE,
)

# Of weapons
BLAST = "blast"
INDIRECT = "indirect"
AUTO_HIT = "auto-hit"
OVERHEAT = "overheat"
MELTA = "melta"
"""+2 damage within half range."""
OLD_MELTA = "old-melta"
"""The better of two damage rolls within half range."""
SIXES_WOUND = "sixes-wound"
"""A natural 6 to hit wounds at once."""
ONE_SHOT = "one-shot"
EXTRA_ONLY = "extra-attacks-only"
"""A melee weapon that makes its extra attacks, and none of the bearer's own."""
WEAPON_QUALITIES = (BLAST, INDIRECT, AUTO_HIT, OVERHEAT, MELTA, OLD_MELTA, SIXES_WOUND, ONE_SHOT, EXTRA_ONLY)

QUALITIES = (*MODEL_QUALITIES, *WEAPON_QUALITIES)
