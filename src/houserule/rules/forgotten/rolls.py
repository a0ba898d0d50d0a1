"""Every roll of the game. All are of one d10, and high is good. The comment on a group names its hooks' subject."""

from houserule.engine.rolls import Roll


def _d10(name: str, rule: str) -> Roll:
    return Roll(name, rule, sides=10)


# A seat
INITIATIVE = _d10("initiative", "initiative")
ARC = _d10("arc", "vision-arc")

# Team
ACTIVATION = _d10("activation", "activation")
REACTION = _d10("reaction", "held-action")
COHERENCE = _d10("coherence", "coherence")

# Model
CLIMB = _d10("climb", "climbing")
DROP = _d10("drop", "dropping")
JUMP = _d10("jump", "jumping")
GET_UP = _d10("get-up", "damage")

# Attack
HIT = _d10("hit", "shooting")
THROW = _d10("throw", "grenades")
SCATTER = _d10("scatter", "grenade-scatter")
SCATTER_BEARING = _d10("scatter-bearing", "grenade-scatter")
STRIKE = _d10("strike", "close-quarters")
PARRY = _d10("parry", "close-quarters")
DAMAGE = _d10("damage", "damage")

# Nerve
SHOCK = _d10("shock", "will")

ROLLS = (
    *(INITIATIVE, ACTIVATION, REACTION, COHERENCE, ARC, CLIMB, DROP, JUMP),
    *(HIT, THROW, SCATTER, SCATTER_BEARING, STRIKE, PARRY, DAMAGE, GET_UP, SHOCK),
)
