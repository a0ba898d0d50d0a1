"""The rules of Firefight, in the order in which they act."""

from typing import TYPE_CHECKING

from houserule.engine.ruleset import RuleSet, Setup
from houserule.rules.firefight import rolls, statuses
from houserule.rules.firefight.attack import Casualties
from houserule.rules.firefight.charges import ChargeEligibility
from houserule.rules.firefight.claims import CLAIMS
from houserule.rules.firefight.deployment import SetUp
from houserule.rules.firefight.fire import Firefight, LyingDown, Shooting
from houserule.rules.firefight.ground import Battlefield
from houserule.rules.firefight.melee import LockedInMelee, Melee
from houserule.rules.firefight.metrics import METRICS
from houserule.rules.firefight.movement import Movement
from houserule.rules.firefight.profiles import VEHICLE, Stats
from houserule.rules.firefight.rates import HalfRate, OldHitPenalties, PreAssaultShooting, RateOfFire
from houserule.rules.firefight.scenarios import ArmyBreak, MeetingVictory, Scenarios
from houserule.rules.firefight.suppression import Suppression
from houserule.rules.firefight.system import FirefightSystem
from houserule.rules.firefight.turns import TurnSequence
from houserule.rules.firefight.wounding import OldWounding, Wounding

if TYPE_CHECKING:
    from houserule.engine.guide import Guide
    from houserule.engine.referee import Referee
    from houserule.engine.rulebook import Rulebook
    from houserule.rules.firefight.hooks import Battle


def _guide(game: "Battle") -> "Guide":
    from houserule.rules.firefight.guide import FirefightGuide

    return FirefightGuide(game)


def _referee(rules: "Rulebook", setup: Setup) -> "Referee":
    from houserule.rules.firefight.refereeing.referee import FirefightReferee

    return FirefightReferee(rules, setup)


RULE_SET = RuleSet(
    name="firefight",
    title="Firefight, a platoon game of rates of fire, suppression and charges",
    blurb="Pin the enemy down with fire, and then go in. Five units a side.",
    origin="ours",
    system=FirefightSystem(),
    rules=(
        TurnSequence,
        Battlefield,
        Movement,
        Shooting,
        Firefight,
        LyingDown,
        Suppression,
        Melee,
        LockedInMelee,
        Casualties,
        RateOfFire,
        HalfRate,
        Wounding,
        PreAssaultShooting,
        ChargeEligibility,
        OldWounding,
        OldHitPenalties,
        Scenarios,
        SetUp,
        MeetingVictory,
        ArmyBreak,
    ),
    chapters={
        "The turn": (TurnSequence, Battlefield, Movement),
        "Shooting": (Shooting, Firefight, LyingDown, RateOfFire, HalfRate),
        "Wounds and nerve": (Suppression, Casualties, Wounding),
        "Melee": (Melee, LockedInMelee, PreAssaultShooting, ChargeEligibility),
        "The game": (Scenarios, SetUp, MeetingVictory, ArmyBreak),
    },
    rolls=rolls.ALL,
    stats=Stats._fields,
    statuses=statuses.ALL,
    qualities=(VEHICLE,),
    metrics=METRICS,
    claims=CLAIMS,
    guide=_guide,
    referee=_referee,
    options={
        "stay": "Standing still",
        "fire": "Firing",
        "lie-down": "Lying down",
        "start-down": "Starting the game lying down",
        "pre-assault": "Pre-assault shooting",
        "charge": "Charging",
    },
)
