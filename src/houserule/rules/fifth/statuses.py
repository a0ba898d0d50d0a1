"""The statuses of units and models. A unit's statuses are held by the unit that its characters have joined."""

from houserule.engine.state import Status

FOR_GOOD = 1_000_000
"""The expiry of a status that lasts until a rule lifts it."""

# Of units
MOVED = Status("moved")
RAN = Status("ran")
SHOT = Status("shot")
CANNOT_MOVE = Status("cannot-move")
CANNOT_SHOOT = Status("cannot-shoot")
CANNOT_RUN = Status("cannot-run")
CANNOT_CHARGE = Status("cannot-charge")
GONE_TO_GROUND = Status("gone-to-ground")
FALLING_BACK = Status("falling-back")
REGROUPED = Status("regrouped")
CHARGED = Status("charged")
CHARGED_THROUGH_COVER = Status("charged-through-cover")
CHARGE_BLUNTED = Status("charge-blunted")
ASSAULTED = Status("assaulted")
COUNTER_ATTACKING = Status("counter-attacking")
FOUGHT = Status("fought")
BOARDED = Status("boarded")
"""It got into or out of a transport this turn or, of a transport, someone got in or out."""
DEEP_STRUCK = Status("deep-struck")
OBSCURED = Status("obscured")
FLAT_OUT = Status("flat-out")
TURBO_BOOSTING = Status("turbo-boosting")
SMOKE_SPENT = Status("smoke-spent")

# Of models
SHAKEN = Status("shaken")
STUNNED = Status("stunned")
DAZED = Status("dazed")
HAS_CAST = Status("has-cast")

STATUSES = (
    *(MOVED, RAN, SHOT, CANNOT_MOVE, CANNOT_SHOOT, CANNOT_RUN, CANNOT_CHARGE, GONE_TO_GROUND, FALLING_BACK, REGROUPED),
    *(
        CHARGED,
        CHARGED_THROUGH_COVER,
        CHARGE_BLUNTED,
        ASSAULTED,
        COUNTER_ATTACKING,
        FOUGHT,
        BOARDED,
        DEEP_STRUCK,
        OBSCURED,
    ),
    *(FLAT_OUT, TURBO_BOOSTING, SMOKE_SPENT, SHAKEN, STUNNED, DAZED, HAS_CAST),
)
BOOKKEEPING = frozenset(STATUSES) - {GONE_TO_GROUND, FALLING_BACK, OBSCURED, TURBO_BOOSTING, SHAKEN, STUNNED}
"""Those that players would not mark with a token."""
