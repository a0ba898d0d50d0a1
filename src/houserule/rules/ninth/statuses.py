"""The statuses of units. All last until the end of the turn, unless a house rule gives one."""

from houserule.engine.state import Status

MOVED = Status("moved")
ADVANCED = Status("advanced")
FELL_BACK = Status("fell-back")
SPENT = Status("spent")
"""It can do nothing else this turn."""
BOARDED = Status("boarded")
"""It got into or out of a transport this turn."""
STAYED_ABOARD = Status("stayed-aboard")
STAYED_PUT = Status("stayed-put")
"""It got out after its transport had moved, and goes no further."""
ARRIVED = Status("arrived")
CANNOT_CHARGE = Status("cannot-charge")
TRIED_TO_CHARGE = Status("tried-to-charge")
CHARGED = Status("charged")
INTERVENED = Status("intervened")
SET_TO_DEFEND = Status("set-to-defend")
FOUGHT = Status("fought")
FOUGHT_TWICE = Status("fought-twice")

THIS_PHASE = -1
"""In place of a tick, for a status that lasts until the next phase begins."""

STATUSES = (
    *(MOVED, ADVANCED, FELL_BACK, SPENT, BOARDED, STAYED_ABOARD, STAYED_PUT, ARRIVED, CANNOT_CHARGE, TRIED_TO_CHARGE),
    *(CHARGED, INTERVENED, SET_TO_DEFEND, FOUGHT, FOUGHT_TWICE),
)
