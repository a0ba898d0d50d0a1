"""The subjects and deeds of `ninth` and its patches."""

from houserule.rules.ninth import cues, qualities, rolls, statuses
from houserule.rules.ninth.advice import fire_worth, weigh_charge
from houserule.rules.ninth.casualties import destroy, inflict_mortal_wounds, pick_casualties, remove, settle_fallen
from houserule.rules.ninth.charges import charge, charge_targets, consider_charge
from houserule.rules.ninth.command import Stratagem, can_use, offer, price, use
from houserule.rules.ninth.fights import fight_together
from houserule.rules.ninth.hooks import Actions, Battle, Phases
from houserule.rules.ninth.morale import flee, take_test
from houserule.rules.ninth.profiles import Aura, Bracket, Profile, Weapon
from houserule.rules.ninth.psychic import cast_once, psyker_of
from houserule.rules.ninth.shooting import declare_fire, find_targets, fire, shoot
from houserule.rules.ninth.state import Model, Unit
from houserule.rules.ninth.subjects import (
    Blow,
    Bout,
    Charge,
    Clash,
    Rout,
    Setback,
    Shot,
    Strike,
    Targeting,
    Victim,
    Wreck,
)
from houserule.rules.ninth.turns import acting_units, begin_phase, owner_picks

__all__ = [
    "Actions",
    "Aura",
    "Battle",
    "Blow",
    "Bout",
    "Bracket",
    "Charge",
    "Clash",
    "Model",
    "Phases",
    "Profile",
    "Rout",
    "Setback",
    "Shot",
    "Stratagem",
    "Strike",
    "Targeting",
    "Unit",
    "Victim",
    "Weapon",
    "Wreck",
    "acting_units",
    "begin_phase",
    "can_use",
    "cast_once",
    "charge",
    "charge_targets",
    "consider_charge",
    "cues",
    "declare_fire",
    "destroy",
    "fight_together",
    "find_targets",
    "fire",
    "fire_worth",
    "flee",
    "inflict_mortal_wounds",
    "offer",
    "owner_picks",
    "pick_casualties",
    "price",
    "psyker_of",
    "qualities",
    "remove",
    "rolls",
    "settle_fallen",
    "shoot",
    "statuses",
    "take_test",
    "use",
    "weigh_charge",
]
