"""The rule set `hive`."""

from typing import TYPE_CHECKING

from houserule.engine.ruleset import RuleSet, Setup
from houserule.rules.fifth import ruleset as fifth
from houserule.rules.hive import (
    arrivals,
    blasts,
    encounters,
    equipment,
    journeys,
    melee,
    movement,
    restrictions,
    shooting,
    space,
    vehicles,
    victory,
    widths,
)
from houserule.rules.hive.claims import CLAIMS
from houserule.rules.hive.metrics import METRICS
from houserule.rules.hive.rolls import ROLLS

if TYPE_CHECKING:
    from houserule.engine.guide import Guide
    from houserule.engine.referee import Referee
    from houserule.engine.rulebook import Rulebook
    from houserule.rules.fifth.hooks import Battle


def _guide(game: "Battle") -> "Guide":
    from houserule.rules.hive.guide import HiveGuide

    return HiveGuide(game)


def _referee(rules: "Rulebook", setup: Setup) -> "Referee":
    from houserule.rules.fifth.refereeing.referee import TableReferee
    from houserule.rules.hive.referee import HiveReferee

    return (HiveReferee if space.HiveSetup in rules else TableReferee)(rules, setup)


RULE_SET = RuleSet(
    name="hive",
    title="Hive interior battles",
    blurb="The 5th edition indoors, with numbered locations and corridors for a table.",
    origin="author",
    base=fifth.RULE_SET,
    referees_ground=True,
    rules=(
        space.HiveSetup,
        restrictions.HiveRestrictions,
        movement.LocationRoll,
        journeys.FastAndSlow,
        arrivals.HiveReserves,
        arrivals.HiveDeepStrike,
        encounters.Engagement,
        widths.ModelWidth,
        widths.TooWide,
        encounters.Joining,
        vehicles.LeavingTankShock,
        shooting.PointBlank,
        blasts.HiveBlasts,
        vehicles.HiveFacing,
        movement.HiveFlight,
        movement.HiveRun,
        melee.FrontRank,
        victory.DeepVictory,
        equipment.DrillsAndBarricades,
        journeys.EvasiveAttacker,
    ),
    chapters={
        "The hive": (space.HiveSetup, restrictions.HiveRestrictions),
        "Movement": (movement.LocationRoll,),
        "Shooting": (shooting.PointBlank, blasts.HiveBlasts),
        "Assault": (melee.FrontRank,),
        "Vehicles": (vehicles.HiveFacing,),
        "Morale": (movement.HiveFlight,),
        "The game": (arrivals.HiveReserves, arrivals.HiveDeepStrike, victory.DeepVictory),
    },
    rolls=ROLLS,
    qualities=(restrictions.FROM_THE_SKY, restrictions.TELEPORTING, restrictions.TUNNELLING),
    metrics=METRICS,
    claims=CLAIMS,
    guide=_guide,
    referee=_referee,
    options={
        "seek-battle": "Shift into an enemy's location",
        "re-roll": "Re-roll a deep strike",
        "consolidate": "Consolidate to another location",
        "turn": "Turn a vehicle",
        "drill": "Use a drill",
    },
)
