"""The rule set `biomorph`."""

from typing import Any

from houserule.engine.game import Game
from houserule.engine.guide import Guide
from houserule.engine.ruleset import Metric, RuleSet
from houserule.rules.biomorph import appendix, firepower, general, nerve, reserves, terrain, vehicles
from houserule.rules.biomorph.claims import CLAIMS
from houserule.rules.fifth import ruleset as fifth
from houserule.rules.fifth.glossary.afflictions import of_squad
from houserule.rules.fifth.metrics import times_gained


def _guide(game: Game[Any, Any]) -> Guide:
    from houserule.rules.biomorph.guide import BiomorphGuide

    return BiomorphGuide(game)


RULE_SET = RuleSet(
    name="biomorph",
    title="Project Biomorph, playtest patch 1.1",
    blurb="A fan's changes to the 5th edition, with suppression and massive trauma.",
    origin="author",
    base=fifth.RULE_SET,
    rules=(
        general.DefensiveAction,
        general.ScoringHq,
        general.MassiveTrauma,
        terrain.NoDangerousTerrain,
        terrain.FlatDifficultTerrain,
        terrain.TerrainContact,
        terrain.SteadyRun,
        terrain.CoverThreeQuarters,
        terrain.BigTargetCover,
        terrain.HiddenFacing,
        firepower.MobileRapidFire,
        firepower.NoGetsHot,
        firepower.Suppression,
        firepower.TwoStepPinning,
        appendix.SuppressingWeapons,
        terrain.CoverKeepsInitiative,
        reserves.HardLock,
        reserves.LooseDeepStrike,
        nerve.EasyRally,
        nerve.EarlyDeathOrGlory,
        vehicles.Entanglement,
        vehicles.VehicleMelee,
        vehicles.Overrun,
    ),
    chapters={
        "Suppression": (firepower.Suppression, firepower.TwoStepPinning, vehicles.Entanglement),
        "Vehicles": (vehicles.VehicleMelee,),
        "The game": (general.DefensiveAction,),
    },
    rolls=(firepower.SUPPRESSION,),
    statuses=(firepower.SUPPRESSED, firepower.ENTANGLED),
    afflictions={
        status: of_squad(
            "It is at -1 BS and slowed. Vehicles never are.", status, lambda unit: not unit.is_vehicle, 0.07
        )
        for status in (firepower.SUPPRESSED, firepower.ENTANGLED)
    },
    qualities=(appendix.SUPPRESSING, appendix.FIRE_FRENZY),
    metrics=(
        Metric(
            "units_suppressed",
            "Times that a unit was suppressed",
            lambda game: times_gained(game, firepower.SUPPRESSED),
        ),
    ),
    claims=CLAIMS,
    guide=_guide,
    options={
        "defensive-speed": "Defensive action: count as having moved",
        "defensive-smoke": "Defensive action: smoke",
        "hard-lock": "Hard lock",
        "overrun": "Overrun",
    },
)
