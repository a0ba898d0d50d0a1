"""What a unit or a model can be, or have done. The clock ticks once for each player turn."""

from houserule.engine.state import Status

UNTIL_LIFTED = 10**6

SUPPRESSED = Status("suppressed")
"""Of a unit."""
BUTTONED = "buttoned"
"""What players call a suppressed vehicle."""
LYING_DOWN = Status("lying-down")

# What a model has done in this player turn.
MOVED = Status("moved")
FIRED = Status("fired")
PRE_ASSAULT = Status("fired-pre-assault")
LAY_DOWN = Status("lay-down")

ALL = (SUPPRESSED, LYING_DOWN, MOVED, FIRED, PRE_ASSAULT, LAY_DOWN)
