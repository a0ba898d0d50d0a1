"""The subjects and deeds of `forgotten` and its patches."""

from houserule.rules.forgotten import rolls
from houserule.rules.forgotten.attack import declare, make
from houserule.rules.forgotten.damage import hurt, shock
from houserule.rules.forgotten.hooks import Battle
from houserule.rules.forgotten.state import Model, Pace, Team
from houserule.rules.forgotten.subjects import (
    Attack,
    Exchange,
    Intent,
    Nerve,
    Pair,
    Sighting,
    Situation,
    Stance,
    Wielding,
)
from houserule.table.station.facts import Limits

__all__ = [
    "Attack",
    "Battle",
    "Exchange",
    "Intent",
    "Limits",
    "Model",
    "Nerve",
    "Pace",
    "Pair",
    "Sighting",
    "Situation",
    "Stance",
    "Team",
    "Wielding",
    "declare",
    "hurt",
    "make",
    "rolls",
    "shock",
]
