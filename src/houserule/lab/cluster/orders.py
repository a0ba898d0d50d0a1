"""What passes between the user's machine and a cluster's game processes."""

from enum import Enum, auto
from typing import NamedTuple

from houserule.lab.keys import Keys
from houserule.lab.plan import Fixture, Plan, Steward
from houserule.lab.worker import Outcome


class Briefing(NamedTuple):
    plan: Plan
    rule_keys: list[str]
    """As they are on the user's machine."""


class Order(NamedTuple):
    run: str
    hand: str
    briefing: bytes | None
    """Pickled, so that only the hand opens it. None if the hand has it."""
    fixtures: list[Fixture]
    seconds: float
    """No game is begun after so long."""
    patience: float
    """The seconds that one game may take."""


class Trouble(Enum):
    REFUSED = auto()
    """The hand cannot play this plan as the user's machine would."""
    UNBRIEFED = auto()
    """The process that had the plan has gone, between games."""
    DIED = auto()
    STALLED = auto()
    """Both of these befell the game after the last outcome."""


class Report(NamedTuple):
    outcomes: list[Outcome]
    """Of the order's first fixtures."""
    seconds: float = 0.0
    trouble: Trouble | None = None
    why: str = ""


def rule_keys(steward: Steward) -> list[str]:
    """For each arm. They cover the code of the product and of every plugin that the arm uses."""
    keys, arms = Keys(steward), range(len(steward.plan.arms))
    return [keys.setting(Fixture(arm, 0, (0, 0), ("", ""), None, None)).rules.key for arm in arms]
