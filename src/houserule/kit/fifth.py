"""The subjects and deeds of `fifth` and its patches."""

from houserule.rules.fifth import cues, qualities, rolls, statuses
from houserule.rules.fifth.advice import threat, turn_worth, weigh_charge, weigh_targets
from houserule.rules.fifth.casualties import afflict, destroy, hazard, heir_of, hurt, remove, suffer
from houserule.rules.fifth.charges import charge, charge_targets
from houserule.rules.fifth.combat import pile_in
from houserule.rules.fifth.hooks import Actions, Battle
from houserule.rules.fifth.metrics import times_gained
from houserule.rules.fifth.morale import fall_back, leadership_test, passes, take_pinning_test
from houserule.rules.fifth.profiles import NO_SAVE, Profile, UnitProfile, Weapon
from houserule.rules.fifth.shooting import shoot, take_shooting_phase, targets_of
from houserule.rules.fifth.special_rules import is_fearless, is_stubborn
from houserule.rules.fifth.state import Model, Unit
from houserule.rules.fifth.subjects import (
    Blow,
    Charge,
    Damage,
    Defeat,
    Encounter,
    Going,
    Gunner,
    Nerve,
    Outcome,
    Pace,
    Shelter,
    Shock,
    Shot,
    Slowing,
    Strike,
    Trip,
    Wreckage,
)
from houserule.rules.fifth.turns import next_squad

__all__ = [
    "NO_SAVE",
    "Actions",
    "Battle",
    "Blow",
    "Charge",
    "Damage",
    "Defeat",
    "Encounter",
    "Going",
    "Gunner",
    "Model",
    "Nerve",
    "Outcome",
    "Pace",
    "Profile",
    "Shelter",
    "Shock",
    "Shot",
    "Slowing",
    "Strike",
    "Trip",
    "Unit",
    "UnitProfile",
    "Weapon",
    "Wreckage",
    "afflict",
    "charge",
    "charge_targets",
    "cues",
    "destroy",
    "fall_back",
    "hazard",
    "heir_of",
    "hurt",
    "is_fearless",
    "is_stubborn",
    "leadership_test",
    "next_squad",
    "passes",
    "pile_in",
    "qualities",
    "remove",
    "rolls",
    "shoot",
    "statuses",
    "suffer",
    "take_pinning_test",
    "take_shooting_phase",
    "targets_of",
    "threat",
    "times_gained",
    "turn_worth",
    "weigh_charge",
    "weigh_targets",
]
