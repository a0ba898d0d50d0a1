"""The patch's rolls. The comment on each group names the subject of its hooks."""

from houserule.engine.rolls import Roll

# Unit
LOCATION = Roll("location", "location-roll")
WIDTH = Roll("width", "engagement")
JOINING = Roll("joining", "joining")
WHICH_UNIT = Roll("which-unit", "joining")

# Model
WEAPONS_JAMMED = Roll("weapons-jammed", "too-wide", sides=3)
WHICH_WEAPON = Roll("which-weapon", "too-wide")
EXPLOSION_HITS = Roll("explosion-hits", "hive-blasts", dice=2)

# Strike
DEVIATION = Roll("deviation", "hive-blasts")
MARKER_HITS = Roll("marker-hits", "hive-blasts", dice=2)

ROLLS = tuple(roll for roll in list(globals().values()) if isinstance(roll, Roll))
