"""The subjects and deeds of `firefight` and its patches."""

from houserule.rules.firefight import rolls, statuses
from houserule.rules.firefight.attack import carry_out, declare
from houserule.rules.firefight.hooks import Battle, Phases
from houserule.rules.firefight.movement import take_move
from houserule.rules.firefight.profiles import Profile, Stats, Weapon
from houserule.rules.firefight.state import Figure, Model, Unit
from houserule.rules.firefight.subjects import Aim, Battery, Journey, NerveTest, Situation, Strike, Victim, Wielded
from houserule.rules.firefight.suppression import suppress

__all__ = [
    "Aim",
    "Battery",
    "Battle",
    "Figure",
    "Journey",
    "Model",
    "NerveTest",
    "Phases",
    "Profile",
    "Situation",
    "Stats",
    "Strike",
    "Unit",
    "Victim",
    "Weapon",
    "Wielded",
    "carry_out",
    "declare",
    "rolls",
    "statuses",
    "suppress",
    "take_move",
]
